import type { ComponentChildren, JSX } from 'preact';
import { STATUSES } from '../../src/present/explain';
import { checkTitle, regimesTable } from '../../src/present/facts';
import { figure } from '../../src/present/format';
import type { Audit } from '../../src/present/view';
import { pboCharts, purgedCvCharts, walkForwardCharts } from '../charts/checks';
import { dsrChart } from '../charts/hurdle';
import { Button } from '../controls';
import { act } from '../host';
import { Facts, Plots, Section, Table } from './parts';
import { BenchmarkAnswers, RegimeAnswers } from './references';

const OFFERED_BENCHMARKS = 5;

/** What a check shows beyond its sentence and its figures, which every check gets. */
const EXTRAS: Record<string, ((audit: Audit) => ComponentChildren) | undefined> = {
  dsr: ({ report }) => <Plots charts={[dsrChart(report)]} />,
  pbo: ({ report }) => <Plots charts={pboCharts(report)} />,
  walkForward: ({ report }) => <Plots charts={walkForwardCharts(report)} />,
  purgedCv: ({ report }) => (
    <>
      <Plots charts={purgedCvCharts(report)} />
      {report.purgedCv && (
        <div class="actions">
          <Button onClick={act('exportSplits')}>Export Splits</Button>
        </div>
      )}
    </>
  ),
  regimes: (audit) => (
    <>
      <Table table={regimesTable(audit.report)} />
      <RegimeAnswers audit={audit} />
    </>
  ),
  benchmark: (audit) => <BenchmarkAnswers audit={audit} mostOffered={OFFERED_BENCHMARKS} />,
};

export function Scorecard({ audit }: { audit: Audit }): JSX.Element {
  return (
    <section class="sections" aria-label="Checks">
      {audit.report.checks.map(({ id, status, about, finding, figures, ...check }) => (
        <Section
          key={id}
          id={id}
          summary={
            <>
              <span class={`mark ${status}`} aria-hidden="true">
                {STATUSES[status].mark}
              </span>
              <span class="name">{checkTitle(check, audit.report)}</span>
              <span class="meaning">{STATUSES[status].word}</span>
            </>
          }
        >
          {() => (
            <>
              <div>
                <p>{finding}</p>
                <p class="meaning">{about}</p>
                {figures.length > 0 && (
                  <Facts facts={figures.map((each) => ({ label: each.label, value: figure(each), meaning: '' }))} />
                )}
              </div>
              {EXTRAS[id]?.(audit)}
            </>
          )}
        </Section>
      ))}
    </section>
  );
}
