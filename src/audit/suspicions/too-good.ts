import { phiInverse } from '../../stats/distributions';
import type { Search } from '../../stats/sharpe/luck';
import { ratioAt } from '../sample';
import type { Sign } from './suspicion';

/** Only strategies that trade many times a day honestly stay above this annual Sharpe ratio. */
const MOST_BELIEVABLE = 5;
const DAILY = 366;
const LEAST_LOSSES = 5;

export function tooGood({ track, error }: Search, periodsPerYear: number | null): Sign | null {
  if (!periodsPerYear || periodsPerYear > DAILY) return null;
  const least = ratioAt(periodsPerYear)(track.sharpe - phiInverse(0.95) * error);
  return (least.annual ?? 0) > MOST_BELIEVABLE ? { kind: 'too-good', least } : null;
}

export function fewLosses(returns: Float64Array): Sign | null {
  const losses = returns.reduce((count, value) => count + Number(value < 0), 0);
  return losses < LEAST_LOSSES ? { kind: 'few-losses', losses } : null;
}
