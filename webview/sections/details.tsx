// What stays behind its row on the first screen.
import type { JSX } from 'preact';
import { BLIND_SPOTS } from '../../src/present/explain';
import {
  haircutsTable,
  honestRange,
  keyFacts,
  moreFacts,
  readAsLine,
  remarks,
  sourcesTable,
  trialsLine,
  waterfallTable,
} from '../../src/present/facts';
import { provenanceTable } from '../../src/present/markdown';
import type { Audit } from '../../src/present/view';
import { sharpeBars } from '../charts/checks';
import { dataNeededChart, luckyWinnersChart, timelineCharts } from '../charts/hurdle';
import { Facts, Plots, Section, Table } from './parts';
import { TrialTable } from './trial-table';

export function Details({ audit: { report, timeline } }: { audit: Audit }): JSX.Element {
  return (
    <section class="sections" aria-label="Details">
      <Section id="waterfall" summary="What is left of the Sharpe ratio">
        {() => (
          <>
            <Plots charts={[sharpeBars(honestRange(report), 'Estimate', report.waterfall, true)]} />
            <Table table={waterfallTable(report)} />
            <div>
              <Table table={haircutsTable(report)} />
              <p class="meaning">
                A haircut is the share of the Sharpe ratio that is lost. These four methods raise its p-value for the
                number of trials, and give the Sharpe ratio that would have that p-value alone.
              </p>
            </div>
          </>
        )}
      </Section>
      <Section id="luck" summary="What luck produces">
        {() => <Plots charts={[luckyWinnersChart(report), dataNeededChart(report)]} />}
      </Section>
      {report.trialTable.length > 1 && (
        <Section id="trials" summary="All trials">
          {() => <TrialTable report={report} />}
        </Section>
      )}
      <Section id="count" summary="The trial count">
        {() => (
          <>
            <div>
              <p>
                Trials: {trialsLine(report)}. It is a lower bound: tries that left no file are missing unless you log or
                declare them.
              </p>
              <Table table={sourcesTable(report.sources, 20)} />
            </div>
            {timeline.length > 1 && <Plots charts={timelineCharts(timeline)} />}
          </>
        )}
      </Section>
      <Section id="figures" summary="Every figure, explained">
        {() => <Facts facts={[...keyFacts(report), ...moreFacts(report)]} />}
      </Section>
      <Section id="reading" summary="How it was read">
        {() => (
          <>
            <ul>
              {[`Read as ${readAsLine(report)}.`, ...remarks(report), BLIND_SPOTS].map((remark) => (
                <li>{remark}</li>
              ))}
            </ul>
            <Table table={provenanceTable(report)} />
          </>
        )}
      </Section>
    </section>
  );
}
