// The hurdle chart and its slider, which moves along figures that the report already holds.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Report } from '../../src/audit/report';
import { VERDICTS } from '../../src/present/explain';
import { count, plural, share, sharpe } from '../../src/present/format';
import { Plot } from '../charts/chart';
import { hurdleChart } from '../charts/hurdle';
import { act, inEditor } from '../host';

export function WhatIf({ report }: { report: Report }): JSX.Element {
  const { total, recorded } = report.trials;
  const steps = report.whatIf.filter(({ trials }) => trials >= recorded);
  const now = steps.findIndex(({ trials }) => trials === total);
  const [step, setStep] = useState(now);
  const at = steps[step] ?? steps[now];
  const outcome =
    at.outcome &&
    `${VERDICTS[at.outcome.verdict].word.toLowerCase()}; luck ${share(at.outcome.luck)}, hurdle ${sharpe(at.hurdle)}, DSR ${share(at.dsr)}`;
  return (
    <>
      <Plot chart={hurdleChart(report, at)} quiet />
      <div class="line">
        <span class="label">Trials</span>
        <span
          data-trials={total}
          title="A lower bound: tries that left no file are missing unless you log or declare them."
        >
          at least {count(total)}, {total > recorded ? 'declared' : 'on record'}
        </span>
        {inEditor && (
          <span>
            <button class="link" onClick={act('showTrials')}>
              see where
            </button>{' '}
            ·{' '}
            <button class="link" onClick={act('setTrialCount')}>
              set
            </button>
          </span>
        )}
      </div>
      <input
        class="on-screen"
        type="range"
        aria-label="What if the trial count were different?"
        aria-valuetext={plural(at.trials, 'trial')}
        min={0}
        max={steps.length - 1}
        value={step}
        onInput={(event) => setStep(event.currentTarget.valueAsNumber)}
      />
      <output class="meaning on-screen" data-what-if={at.trials}>
        {step === now ? 'What if there were more? Move the slider.' : `With ${plural(at.trials, 'trial')}: ${outcome}.`}
      </output>
    </>
  );
}
