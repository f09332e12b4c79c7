// How much a series traded on each row, from whatever its file shows.
import type { Trading } from '../../audit/decision/costs';
import type { Sample } from '../../audit/evidence';
import { isAdditive } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import { plural } from '../../present/format';
import type { Reading } from '../../read/meaning/reading';
import type { Series } from '../../read/meaning/series';
import type { Position } from '../../read/meaning/strategies';
import { wordsOf } from '../../read/meaning/vocabulary';
import { takeValues } from '../../read/table/table';
import { moments, present } from '../../stats/series/moments';
import { rowsAt, type Clock } from '../../trials/join';
import type { AuditRequest } from '../request';
import type { Origin } from './inputs';

type Traded = Pick<Trading, 'traded' | 'source' | 'stake'>;

/** A larger position is a number of shares or an amount of money, and no share of the capital. */
const MOST_LEVERAGE = 10;
/** Whole numbers of more sizes than −2 to 2 count holdings or contracts. */
const MOST_WHOLE_LEVELS = 5;
const BPS = 1e4;
const GENERIC_WORDS =
  /\b(?:positions?|pos|weights?|w|signals?|sig|returns?|rets?|equity|pnl|strategy|strat|net|gross)\b/g;

/** The same for `ma_20_return` and `pos_ma_20`. */
function ownerOf(name: string): string {
  return wordsOf(name).replace(GENERIC_WORDS, '').replaceAll(' ', '');
}

/** The same position a row later, as `position` is to `target_position`, is not traded a second time. */
function repeats(a: Float64Array, b: Float64Array): boolean {
  return [-1, 0, 1].some((lag) => a.every((value, row) => !(Math.abs(value - b[row + lag]) > 0)));
}

/** A signal counts only where it is plainly the position: long, flat or short. */
function isShareOfCapital({ name, values, role }: Position): boolean {
  const levels = [...new Set(present(values))];
  const areWhole = levels.every(Number.isInteger);
  const largest = levels.reduce((most, level) => Math.max(most, Math.abs(level)), 0);
  if (role === 'signal') return areWhole && largest <= 1;
  const countsThings = areWhole && levels.length > MOST_WHOLE_LEVELS;
  return largest <= MOST_LEVERAGE && !countsThings && !/\bcash\b/.test(wordsOf(name));
}

function heldBy({ name }: Series, { positions, series }: Reading): Position[] {
  const own = series.length > 1 ? positions.filter((position) => ownerOf(position.name) === ownerOf(name)) : positions;
  const usable = own.filter(isShareOfCapital);
  const role = ['weight', 'position', 'signal'].find((wanted) => usable.some((position) => position.role === wanted));
  const held = usable.filter((position) => position.role === role);
  return held.filter(({ values }, at) => !held.slice(0, at).some((earlier) => repeats(values, earlier.values)));
}

function fromPositions(held: Position[]): Traded | undefined {
  if (!held.length) return undefined;
  const traded = new Float64Array(held[0].values.length);
  for (const { values } of held) {
    let previous = 0;
    values.forEach((value, row) => {
      if (Number.isNaN(value)) return;
      traded[row] += Math.abs(value - previous);
      previous = value;
    });
  }
  return { traded, source: held[0].role === 'weight' ? 'weights' : 'positions' };
}

/** The gap between two cost levels is the difference in cost times what was traded. */
function fromCostLevels({ returns, costBps, costLevels = [] }: Series): Traded | undefined {
  const levels = [...costLevels, ...(costBps === undefined ? [] : [{ costBps, returns }])].sort(
    (a, b) => a.costBps - b.costBps,
  );
  const [cheap, dear] = [levels[0], levels[levels.length - 1]];
  if (!cheap || cheap.costBps === dear.costBps) return undefined;
  const traded = cheap.returns.map(
    (value, row) => ((value - dear.returns[row]) * BPS) / (dear.costBps - cheap.costBps),
  );
  return { traded, source: 'cost levels' };
}

function tradedBy(series: Series, reading: Reading): Traded | undefined {
  const { kind, stake, returns } = series;
  // A trade is bought and sold.
  if (kind === 'trades' && stake) return { traded: returns.map(() => 2 * stake), source: 'trades', stake };
  if (isAdditive(kind)) return undefined;
  const isTheStrategy = reading.series.length === 1 || series.name === reading.headline;
  if (reading.turnover && isTheStrategy) return { traded: reading.turnover, source: 'turnover' };
  return fromCostLevels(series) ?? fromPositions(heldBy(series, reading));
}

/** Net returns beside their gross ones show the cost that was paid. */
function paidBy({ net, costBps, costLevels, returns }: Series, traded: Float64Array): number | null {
  if (costBps !== undefined) return costBps;
  if (!net) return 0;
  const gross = costLevels?.find((level) => level.costBps === 0)?.returns;
  const paid = gross
    ? (BPS * moments(gross.map((value, row) => value - returns[row])).mean) / moments(traded).mean
    : NaN;
  return paid > 0 && paid < BPS ? Number(paid.toPrecision(2)) : null;
}

export function tradingOf(reading: Reading, series: Series): Trading | undefined {
  const found = tradedBy(series, reading);
  return found?.traded.length === series.returns.length
    ? { ...found, paidBps: paidBy(series, found.traded) }
    : undefined;
}

export function tradingOnClock({ reading, series }: Origin, { times }: Clock): Trading | undefined {
  const own = tradingOf(reading, series);
  if (!own || !times || times === reading.times) return own;
  return { ...own, traded: takeValues(own.traded, rowsAt(reading, times)) };
}

/** A cost that cannot be charged is a mistake in a command, and a note where it is stored, as for a whole folder. */
export function costNotes({ evidence, auditedInEvidence }: Sample, request: AuditRequest): string[] {
  const { costBps, trading = [] } = evidence;
  if (!costBps) return [];
  if (trading[auditedInEvidence]) {
    const uncharged = trading.filter((own) => !own).length;
    return uncharged
      ? [`The cost is not charged to ${plural(uncharged, 'other trial')}, whose trading is unknown.`]
      : [];
  }
  const message = `The cost of ${costBps} bps cannot be charged, since nothing shows what was traded. Add a column of positions, weights or turnover.`;
  return request.corrections?.costBps === undefined ? [message] : refuse('bad-option', message);
}
