import type { ComponentChildren, JSX } from 'preact';
import { STATUSES } from '../../src/present/explain';
import { excessTable, regimesTable } from '../../src/present/facts';
import { figure } from '../../src/present/format';
import type { Audit } from '../../src/present/view';
import { pboCharts, purgedCvCharts, walkForwardCharts } from '../charts/checks';
import { dsrChart } from '../charts/hurdle';
import { Button } from '../controls';
import { act, correct } from '../host';
import { Facts, Plots, Section, Table } from './parts';

function Offers({
  audit,
  correction,
  offers,
}: {
  audit: Audit;
  correction: 'regimes' | 'benchmark';
  offers: string[];
}): JSX.Element | null {
  const chosen = audit.corrections[correction];
  if (audit.report.reading.kind === 'claim') return null;
  return (
    <div class="actions">
      {offers
        .filter((name) => name !== chosen)
        .slice(0, 6)
        .map((name) => (
          <Button onClick={() => correct(correction, name)}>Use {name}</Button>
        ))}
      <Button onClick={act(correction === 'regimes' ? 'chooseRegimes' : 'chooseBenchmark')}>Choose a File…</Button>
      {chosen !== undefined && <Button onClick={() => correct(correction, null)}>Remove</Button>}
    </div>
  );
}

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
      <Offers audit={audit} correction="regimes" offers={audit.choices.regimes} />
    </>
  ),
  benchmark: (audit) => (
    <>
      <Table table={excessTable(audit.report)} />
      <Offers audit={audit} correction="benchmark" offers={audit.choices.benchmarks} />
    </>
  ),
};

export function Scorecard({ audit }: { audit: Audit }): JSX.Element {
  return (
    <section class="sections" aria-label="Checks">
      {audit.report.checks.map(({ id, title, status, about, finding, figures }) => (
        <Section
          key={id}
          id={id}
          summary={
            <>
              <span class={`mark ${status}`} aria-hidden="true">
                {STATUSES[status].mark}
              </span>
              <span class="name">{title}</span>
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
