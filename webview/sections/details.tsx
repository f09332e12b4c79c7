// What stays behind its row on the first screen.
import type { JSX } from 'preact';
import { haircutsTable, honestRange, keyFacts, moreFacts, waterfallTable } from '../../src/present/facts';
import type { Audit } from '../../src/present/view';
import { sharpeBars } from '../charts/checks';
import { dataNeededChart, luckyWinnersChart } from '../charts/hurdle';
import { CountSection } from './count';
import { Facts, Plots, Section, Table } from './parts';
import { ReadingSection } from './reading';
import { TrialTable } from './trial-table';

export function Details({ audit }: { audit: Audit }): JSX.Element {
  const { report } = audit;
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
      <CountSection audit={audit} />
      <Section id="figures" summary="Every figure, explained">
        {() => <Facts facts={[...keyFacts(report), ...moreFacts(report)]} />}
      </Section>
      <ReadingSection audit={audit} />
    </section>
  );
}
