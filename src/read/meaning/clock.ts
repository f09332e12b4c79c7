// A reading's times and frequency, where its timestamps can be a market's.
import { isAdditive } from '../../core/kinds';
import { moments } from '../../stats/series/moments';
import { eventsPerYear, periodsPerYear, usualStep } from '../table/frequency';
import type { Rows } from './rows';
import type { Series } from './series';

export interface Clock {
  times: Float64Array | null;
  periodsPerYear: number | null;
  notes: string[];
}

const SECOND = 1000;
const SHORTEST_BACKTEST = 15 * 60 * SECOND;
/** 3,000% a year. A return of 1% a row, at a row a second, would be 5,600%. */
const WILDEST_VOLATILITY = 30;
/** More rows a year than this come faster than one in ten minutes. */
const FAST_ROWS = 50_000;

const NOT_MARKET_TIME =
  'The timestamps are too close together to be market time: they may record when the rows were written. They give no annual figure.';

/** A program that stamps each row with the time at which it wrote it leaves years of trading within seconds. */
function isMarketTime(times: Float64Array, frequency: number, { returns, kind }: Series): boolean {
  if (frequency < FAST_ROWS) return true;
  if (usualStep(times).step < SECOND || times[times.length - 1] - times[0] < SHORTEST_BACKTEST) return false;
  return isAdditive(kind) || moments(returns).deviation * Math.sqrt(frequency) < WILDEST_VOLATILITY;
}

/** `given` is the frequency that the user has stated. */
export function clockOf({ table, isDated, isTrades }: Rows, series: Series, given: number | undefined): Clock {
  const times = isDated ? (table.columns[0].times ?? null) : null;
  const frequency = times && (isTrades ? eventsPerYear : periodsPerYear)(times);
  if (times && frequency && !isMarketTime(times, frequency, series)) {
    return { times: null, periodsPerYear: given ?? null, notes: [NOT_MARKET_TIME] };
  }
  return { times, periodsPerYear: given ?? frequency, notes: [] };
}
