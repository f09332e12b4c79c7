// What the returns are set against: the benchmark and the regimes, with the ways to choose and to remove them.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { NO_BENCHMARK } from '../../src/core/benchmarks';
import { basisLines } from '../../src/present/exposure';
import type { Reach } from '../../src/present/messages';
import type { Audit, ReferenceProblem } from '../../src/present/view';
import { Button, Select } from '../controls';
import { act, correct, inEditor, send } from '../host';

const REACHES: [Reach, string][] = [
  ['file', 'Remember for this file'],
  ['folder', 'Remember for its folder'],
  ['study', 'Remember for its study'],
];

function TakeBack({ correction, children }: { correction: string; children: string }): JSX.Element | null {
  if (!inEditor) return null;
  return (
    <button class="link" onClick={() => correct(correction, null)}>
      {children}
    </button>
  );
}

/** `mostOffered` limits the columns and files that get a button of their own. */
export function BenchmarkAnswers({ audit, mostOffered }: { audit: Audit; mostOffered: number }): JSX.Element | null {
  const [reach, setReach] = useState<Reach>('file');
  const { report, corrections, choices } = audit;
  if (!inEditor || !report.references || report.references.benchmarkFrom === 'itself') return null;
  const hasReturns = report.reading.kind !== 'claim';
  const offers = choices.benchmarks.filter((name) => name !== corrections.benchmark && name !== report.exposure?.name);
  return (
    <div data-question="benchmark">
      <div class="actions">
        {offers.slice(0, mostOffered).map((name) => (
          <Button onClick={() => correct('benchmark', name, reach)}>Use {name}</Button>
        ))}
        {hasReturns && <Button onClick={act('chooseBenchmark', reach)}>A Price File…</Button>}
        {hasReturns && !report.references.inMoney && (
          <Button onClick={act('chooseCash', reach)}>Cash at a Rate…</Button>
        )}
        {corrections.benchmark !== NO_BENCHMARK && (
          <Button onClick={() => correct('benchmark', NO_BENCHMARK, reach)}>None: It Is Market-Neutral</Button>
        )}
      </div>
      <div class="controls">
        <Select
          label="Where the answer holds"
          value={reach}
          options={REACHES}
          onChange={(to) => setReach(to as Reach)}
        />
      </div>
    </div>
  );
}

export function RegimeAnswers({ audit: { report, corrections, choices } }: { audit: Audit }): JSX.Element | null {
  if (report.reading.kind === 'claim') return null;
  const offers = choices.regimes.filter((name) => name !== corrections.regimes);
  return (
    <div class="actions">
      {offers.map((name) => (
        <Button onClick={() => correct('regimes', name)}>Use {name}</Button>
      ))}
      <Button onClick={act('chooseRegimes')}>Choose a File…</Button>
      {corrections.regimes !== undefined && <Button onClick={() => correct('regimes', null)}>Remove</Button>}
    </div>
  );
}

function Problem({ problem, isChosen }: { problem: ReferenceProblem; isChosen: boolean }): JSX.Element {
  const { role, message, question } = problem;
  return (
    <div class="notice" data-problem={role}>
      <p>
        {message} {isChosen && <TakeBack correction={role}>Remove it</TakeBack>}
      </p>
      <div class="actions">
        {question?.answers.map(({ label }, answer) => (
          <Button onClick={() => send({ type: 'answerReference', role, answer })}>{label}</Button>
        ))}
      </div>
    </div>
  );
}

export function ReferenceProblems({ audit: { report, corrections } }: { audit: Audit }): JSX.Element {
  return (
    <>
      {report.references?.problems.map((problem) => (
        <Problem problem={problem} isChosen={corrections[problem.role] !== undefined} />
      ))}
    </>
  );
}

/** The benchmark, the risk-free rate and the user's declarations, each of which can be taken back on its own. */
export function Basis({ audit: { report, corrections } }: { audit: Audit }): JSX.Element {
  return (
    <>
      {basisLines(report).map(({ label, text, correction }) => (
        <p class="basis" data-basis={correction}>
          <span class="label">{label}</span> {text}{' '}
          {correction && corrections[correction] !== undefined && <TakeBack correction={correction}>remove</TakeBack>}
        </p>
      ))}
    </>
  );
}
