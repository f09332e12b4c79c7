import type { ComponentChildren, JSX } from 'preact';
import type { CheckResult } from '../../src/audit/report';
import { checksNotRun, checksThatRan, checkTitle, notRunLine, notRunTable } from '../../src/present/checks';
import { STATUSES } from '../../src/present/explain';
import { regimesTable } from '../../src/present/facts';
import { figure } from '../../src/present/format';
import { QUESTIONS } from '../../src/present/questions';
import type { Audit } from '../../src/present/view';
import { pboCharts, purgedCvCharts, walkForwardCharts } from '../charts/checks';
import { dsrChart } from '../charts/hurdle';
import { Button } from '../controls';
import { act } from '../host';
import { CostsSection } from './decision/costs';
import { MapSection } from './decision/map';
import { Facts, Plots, Question, Section, Table } from './parts';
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

function CheckRow({ audit, check }: { audit: Audit; check: CheckResult }): JSX.Element {
  const { id, status, about, finding, figures } = check;
  const summary = (
    <>
      <span class={`mark ${status}`} aria-hidden="true">
        {STATUSES[status].mark}
      </span>
      <span class="name">{checkTitle(check, audit.report)}</span>
      <span class="meaning">{STATUSES[status].word}</span>
    </>
  );
  return (
    <Section id={id} summary={summary}>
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
  );
}

function NotRun({ audit }: { audit: Audit }): JSX.Element | null {
  const checks = checksNotRun(audit.report);
  if (!checks.length) return null;
  return (
    <Section id="not-run" summary={notRunLine(audit.report)}>
      {() => (
        <>
          <Table table={notRunTable(audit.report)} />
          {checks.map(({ id }) => EXTRAS[id]?.(audit))}
        </>
      )}
    </Section>
  );
}

/** "What could break it?" */
export function Scorecard({ audit }: { audit: Audit }): JSX.Element {
  return (
    <Question title={QUESTIONS.risks}>
      <div class="sections">
        {checksThatRan(audit.report).map((check) => (
          <CheckRow key={check.id} audit={audit} check={check} />
        ))}
        <NotRun audit={audit} />
        <CostsSection audit={audit} />
        <MapSection report={audit.report} />
      </div>
    </Question>
  );
}
