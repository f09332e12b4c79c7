// The states that have no report, each with its next step.
import type { JSX } from 'preact';
import { MOST_PERIODS_PER_YEAR } from '../../src/core/periods';
import type { Screen } from '../../src/present/messages';
import { Button, NumberField, Spinner } from '../controls';
import { act, correct } from '../host';

type State<Name extends Screen['state']> = Extract<Screen, { state: Name }>;

const TYPED_ANSWERS: Record<string, string | undefined> = {
  years: 'Or type the years',
  periodsPerYear: 'Or type the rows a year',
};

export function Empty(): JSX.Element {
  return (
    <section class="state" data-state="empty">
      <h1>Edge, or luck?</h1>
      <p>
        Open a file of backtest results, and its verdict appears here: returns, an equity curve, or a sweep with a
        column for each variant.
      </p>
      <div class="actions">
        <Button primary onClick={act('auditActiveFile')}>
          Audit Active File
        </Button>
        <Button onClick={act('openExample')}>Open Example</Button>
        <Button onClick={act('openWalkthrough')}>Get Started</Button>
      </div>
    </section>
  );
}

export function Working({ title, stage, stale }: State<'working'>): JSX.Element {
  return (
    <section class={stale ? 'working over' : 'working'} data-state="working">
      <Spinner />
      <div role="status">
        {stale ? (
          <p>{stage}…</p>
        ) : (
          <>
            <h1>{title}</h1>
            <p>{stage}…</p>
          </>
        )}
      </div>
      <Button onClick={act('cancel')}>Cancel</Button>
    </section>
  );
}

export function Refused({ title, refusal: { code, message, question }, corrected }: State<'refused'>): JSX.Element {
  const typed = question && TYPED_ANSWERS[question.correction];
  const heading = question
    ? 'One question first'
    : code === 'failed'
      ? 'Something went wrong'
      : code === 'cancelled'
        ? 'Cancelled'
        : 'No verdict';
  return (
    <section class="state" data-state={code === 'failed' ? 'failed' : 'refused'} data-refusal={code}>
      <p class="title">{title}</p>
      <h1>{heading}</h1>
      <p role="alert">{message}</p>
      <div class="actions">
        {question?.answers.map(({ label, value }) => (
          <Button primary onClick={() => correct(question.correction, value)}>
            {label}
          </Button>
        ))}
        {!question && <Button onClick={act('retry')}>Try Again</Button>}
        {corrected && <Button onClick={act('reset')}>Undo My Corrections</Button>}
        {code === 'failed' && <Button onClick={act('showLog')}>Show Log</Button>}
      </div>
      {typed && (
        <NumberField
          label={typed}
          most={MOST_PERIODS_PER_YEAR}
          onChange={(value) => correct(question.correction, value)}
        />
      )}
    </section>
  );
}
