// The verdict, its sentence, and the questions that stand between it and a pass.
import type { JSX } from 'preact';
import { costWarning } from '../../src/present/decision/costs';
import { VERDICTS } from '../../src/present/explain';
import { count } from '../../src/present/format';
import { explainSuspicion } from '../../src/present/suspicions';
import type { Audit } from '../../src/present/view';
import { deadEdgeChart } from '../charts/dead-edge';
import { Button } from '../controls';
import { act, correct, inEditor } from '../host';
import { Plots } from './parts';
import { BenchmarkAnswers } from './references';

const OFFERED_BESIDE_VERDICT = 2;

function Suspicions({ audit: { report } }: { audit: Audit }): JSX.Element {
  const open = report.suspicions.filter(({ answered }) => !answered);
  return (
    <>
      {open.slice(1).map((sign) => (
        <p class="meaning">Also: {explainSuspicion(sign).why}</p>
      ))}
      <Plots charts={open.flatMap((sign) => (sign.kind === 'dead' ? deadEdgeChart(sign) : []))} />
      {open.every(({ answerable }) => answerable) && (
        <Button onClick={() => correct('checked', true)}>I Have Checked This</Button>
      )}
    </>
  );
}

function BuiltQuestion({ audit: { report, corrections } }: { audit: Audit }): JSX.Element | null {
  const weights = report.references?.tunedWeights;
  if (!inEditor || !weights || report.built || corrections.combined !== undefined) return null;
  return (
    <div data-question="combined">
      <p>A log of this search tunes {count(weights)} weights. Was this result built by combining signals?</p>
      <div class="actions">
        <Button onClick={() => correct('combined', weights)}>Yes, from {count(weights)}</Button>
        <Button onClick={act('setCombined')}>From Another Number…</Button>
        <Button onClick={() => correct('combined', 1)}>No</Button>
      </div>
    </div>
  );
}

function Questions({ audit }: { audit: Audit }): JSX.Element {
  const { counted, benchmarked } = audit.report;
  return (
    <>
      {!counted && (
        <Button primary onClick={act('setTrialCount')}>
          Set Trial Count
        </Button>
      )}
      {!counted && !benchmarked && <p>And what should it beat? A coin flip that is long a rising market passes too.</p>}
      {!benchmarked && <BenchmarkAnswers audit={audit} mostOffered={OFFERED_BESIDE_VERDICT} />}
      <BuiltQuestion audit={audit} />
    </>
  );
}

/** A stale report carries no verdict, since its inputs have changed. */
export function VerdictCard({ audit, stale }: { audit: Audit; stale: boolean }): JSX.Element {
  const { verdict, explanation, costs } = audit.report;
  const warning = costWarning(costs);
  const passes = verdict !== 'too-short' && verdict !== 'luck' && verdict !== 'suspect';
  return (
    <div class={`verdict ${verdict}`} data-verdict={stale ? undefined : verdict}>
      <div role="status">
        <h1>
          <span class="mark" aria-hidden="true">
            {VERDICTS[verdict].mark}
          </span>{' '}
          {explanation.headline}
        </h1>
        <p>{explanation.why}</p>
        {warning && <p data-warning="costs">{warning}</p>}
      </div>
      {verdict === 'suspect' && <Suspicions audit={audit} />}
      {passes && <Questions audit={audit} />}
    </div>
  );
}
