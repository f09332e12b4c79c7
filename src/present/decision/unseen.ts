// What the unseen rows say, in words.
import type { Unseen, UnseenStatus } from '../../audit/decision/unseen';
import { count, decimal, duration, plural, sharpe } from '../format';

export const UNSEEN_STATUSES: Record<UnseenStatus, { mark: string; headline: string }> = {
  confirms: { mark: '✓', headline: 'Unseen data confirms it' },
  open: { mark: '?', headline: 'Unseen data leaves it open' },
  contradicts: { mark: '✕', headline: 'Unseen data contradicts it' },
};

export const NO_UNSEEN =
  'No rows are unseen yet. Give the date from which they played no part in the choice, or rerun this result as new rows come in.';

export function unseenFinding({ sharpe: ratio, predicted, observations, from, looks }: Unseen): string {
  const charge = looks > 1 ? `, charged for ${plural(looks, 'look')}` : '';
  return `Sharpe ${sharpe(ratio)} on ${plural(observations, 'row')} from ${from}${charge}, where the backtest predicted ${sharpe(predicted)}.`;
}

/** Empty once the unseen rows have settled it. */
export function timeToKnow({ status, observationsToKnow }: Unseen, periodsPerYear: number | null): string {
  if (status !== 'open') return '';
  return observationsToKnow === null
    ? 'The Sharpe ratio to expect is too low for more data to confirm it.'
    : `At the Sharpe ratio to expect, it should take ${duration(observationsToKnow, periodsPerYear)} more to know.`;
}

export function unseenOrigin({ source, files }: Unseen): string {
  const origins: Record<Unseen['source'], string> = {
    date: 'They start at the date that you gave.',
    column: 'The file’s own sample column marks them.',
    file: `They come from ${files.join(' and ') || 'the run’s own held-out files'}.`,
    ledger: 'The series has gained them since Hurdle first saw it.',
  };
  return `${origins[source]} The verdict’s other figures rest on the earlier rows alone.`;
}

export function unseenMethod({ eValue, eValueToConfirm, afterBenchmark }: Unseen): string {
  const evidence = eValue > 1000 ? 'over 1,000' : decimal(eValue, 1);
  return [
    `The evidence of an edge (an e-value) is ${evidence}, and confirms at ${count(eValueToConfirm)}. It holds however often you look.`,
    afterBenchmark === true && 'It is judged after the benchmark too.',
    afterBenchmark === false && 'The benchmark does not reach these rows, so they cannot lift the verdict.',
  ]
    .filter(Boolean)
    .join(' ');
}
