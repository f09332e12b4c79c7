import { refuse } from '../core/refusal';
import { cautiousError } from '../stats/sharpe/luck';
import { toPerPeriod, type Annual } from '../stats/units';
import { checksWithoutReturns } from './checks';
import { countTrials } from './count';
import type { OtherTrials } from './evidence';
import { judge } from './judge';
import type { Report } from './report';
import { requirePositive, settle, type Settings } from './settings';

/** A Sharpe ratio without its returns. */
export interface Claim extends OtherTrials {
  /** Annual. */
  sharpe: number;
  years: number;
  name?: string;
  /** 252 by default. */
  periodsPerYear?: number;
  skew?: number;
  /** Raw: 3 for normal returns. */
  kurtosis?: number;
  /** The standard deviation of the trials' annual Sharpe ratios. */
  spread?: number;
  /** The other rows of the same table, with their annual Sharpe ratios. */
  rivals?: { name: string; sharpe: number }[];
  settings?: Partial<Settings>;
}

export function auditClaim(claim: Claim): Report {
  const { years, periodsPerYear = 252, skew = 0, kurtosis = 3, spread, name = 'claimed Sharpe ratio' } = claim;
  if (!(Math.abs(claim.sharpe) < 1000)) refuse('bad-option', `${claim.sharpe} is not an annual Sharpe ratio.`);
  requirePositive('years', years ?? NaN);
  requirePositive('periodsPerYear', periodsPerYear);
  requirePositive('spread', spread);
  if (!(kurtosis >= 1 + skew ** 2 && kurtosis < 1e9)) {
    refuse(
      'bad-option',
      `No returns have skew ${skew} and kurtosis ${kurtosis}. Kurtosis is raw (3 for normal returns) and at least 1 + skew².`,
    );
  }
  const observations = Math.round(years * periodsPerYear);
  if (observations < 2) refuse('bad-option', `${years} years hold fewer than two periods.`);
  const own = [{ name, sharpe: claim.sharpe }, ...(claim.rivals ?? [])].map((trial) => ({
    name: trial.name,
    sharpe: toPerPeriod(trial.sharpe as Annual, periodsPerYear),
    observations,
  }));
  const count = countTrials(own, claim, periodsPerYear);
  if (spread) count.known = { count: count.total, variance: spread ** 2 / periodsPerYear };
  const track = { sharpe: own[0].sharpe, observations, skew, kurtosis };
  return judge({
    search: { track, ...cautiousError(track, null), known: count.known, withReturns: 1, resampled: null },
    count,
    audited: 0,
    settings: settle(claim.settings),
    scorecard: checksWithoutReturns(),
    reading: { column: name, kind: 'claim', periodsPerYear, observations, from: null, to: null },
    loSharpe: null,
    stability: null,
  });
}
