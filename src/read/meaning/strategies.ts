// The audited columns as series, with what the columns beside them add: payments, costs, positions and a rate.
import { isLevel, type Kind } from '../../core/kinds';
import { refusalOf } from '../../core/refusal';
import type { Problem, Table } from '../table/table';
import { overOpeningBalance, withoutFlows } from './account';
import { kindsOf, type Candidate } from './candidate';
import { costBpsOf, type Cast, type PassedOver } from './cast';
import { toReturns } from './kinds';
import { isInExcess, rateOfColumn, type Rate } from './rate';
import type { Rows } from './rows';
import type { Role } from './rules/roles';
import { seriesOf, type Series } from './series';
import { says } from './vocabulary';

export interface Position {
  name: string;
  values: Float64Array;
  role: 'position' | 'weight' | 'signal';
}

export interface Strategies {
  series: Series[];
  /** Columns with too many cells that are no numbers. */
  unread: PassedOver[];
  notes: string[];
  problems: Problem[];
}

/** These take their fees off before they write a result. */
const TOOLS_WITH_FEES = ['freqtrade', 'TradingView', 'backtesting.py', 'vectorbt', 'qlib', 'LEAN', 'zipline'];

function stakeOf(candidate: Candidate): number | undefined {
  if (!says(candidate.name, 'percent', 'returns') && !candidate.column.percentSigns) return undefined;
  const [kind] = kindsOf({ ...candidate, forms: ['change'], column: { ...candidate.column, kind: undefined } });
  return kind === 'percent' ? 100 : 1;
}

function withRole({ passedOver }: Cast, wanted: Role): Candidate[] {
  return passedOver.filter(({ role }) => role === wanted).map(({ candidate }) => candidate);
}

function costFactsOf(
  candidate: Candidate,
  kind: Kind,
  cast: Cast,
  isAfterFees: boolean,
): Pick<Series, 'net' | 'costBps' | 'costLevels'> {
  const levels = cast.costLevels.get(candidate) ?? [];
  const costBps = kind === 'bps' ? undefined : costBpsOf(candidate);
  const costLevels = levels.flatMap((level) => {
    const stated = costBpsOf(level) ?? (level === levels[0] ? 0 : undefined);
    return level === candidate || stated === undefined
      ? []
      : [{ costBps: stated, returns: toReturns(level.column.values, kind) }];
  });
  const paysCosts = withRole(cast, 'cost').some(({ profile }) => profile.size) && !says(candidate.name, 'gross');
  const isNet = isAfterFees || paysCosts || levels.length > 0 || Boolean(costBps) || says(candidate.name, 'net');
  return { net: isNet || undefined, costBps, costLevels: costLevels.length ? costLevels : undefined };
}

/** Payments can be told only for a table's one account. */
function asAccount(series: Series, { passedOver }: Cast, notes: string[]): Series {
  const account = overOpeningBalance(series, passedOver) ?? withoutFlows(series, passedOver);
  if (account) notes.push(account.note);
  return account ? { ...series, returns: account.returns } : series;
}

export function strategySeries(audited: Candidate[], kinds: Kind[], cast: Cast, rows: Rows, source: Table): Strategies {
  const { table, long } = rows;
  const made: Strategies = { series: [], unread: [], notes: [], problems: [...(table.problems ?? [])] };
  const places = new Map(long ? [] : source.columns.map(({ name }, place) => [name, place]));
  audited.forEach((candidate, at) => {
    const { column } = candidate;
    try {
      const series = seriesOf(column, kinds[at], table, made.problems);
      const isAccount = audited.length === 1 && isLevel(series.kind) && !cast.neighbours.prices.has(candidate);
      made.series.push({
        ...(isAccount ? asAccount(series, cast, made.notes) : series),
        ...costFactsOf(candidate, kinds[at], cast, TOOLS_WITH_FEES.includes(table.tool ?? '')),
        stake: kinds[at] === 'trades' ? stakeOf(candidate) : undefined,
        place: places.get(column.name),
      });
    } catch (error) {
      // One spoilt column does not hide the rest of a sweep. Many are a way of writing numbers that was not understood.
      const { code, message } = refusalOf(error);
      if (code !== 'unreadable' || made.unread.length + 1 >= audited.length / 2) throw error;
      made.unread.push({ candidate, role: 'other', because: 'too many of its cells cannot be read' });
      made.problems.unshift({ line: null, message });
    }
  });
  return made;
}

export function positionsOf(cast: Cast): Position[] {
  const held = cast.neighbours.trading.position;
  return withRole(cast, 'position').map((candidate) => {
    const { column, name, profile } = candidate;
    const isPercent = Boolean(column.percentSigns) || (says(name, 'percent') && profile.max > 2);
    const named = (['position', 'weight'] as const).find((term) => says(name, term));
    return {
      name: column.name,
      values: isPercent ? toReturns(column.values, 'percent') : column.values,
      role: named ?? (held.has(candidate) ? 'position' : 'signal'),
    };
  });
}

/** More than this a row is an amount of money, not a share of the capital. */
const LARGEST_TURNOVER = 20;

export function turnoverOf(cast: Cast): Float64Array | undefined {
  const [found] = withRole(cast, 'turnover').filter(
    ({ name, profile }) => profile.min >= 0 && !says(name, 'cumulative') && profile.falls,
  );
  if (!found) return undefined;
  const { column, name, profile } = found;
  if (column.percentSigns || says(name, 'percent')) return toReturns(column.values, 'percent');
  return profile.max <= LARGEST_TURNOVER ? column.values : undefined;
}

/** The rate to take off. Factors beside "Mkt-RF" are in excess already, as is a column that is named so. */
export function rateIn(cast: Cast, audited: Candidate[], periodsPerYear: number | null, kind: Kind): Rate | undefined {
  const [column] = withRole(cast, 'rate').filter((each) => !audited.includes(each));
  const areInExcess = audited.every((each) => isInExcess(each.name) || cast.neighbours.excessOf.has(each));
  const isFactorTable = cast.neighbours.all.some(({ name }) => name.words === 'mkt rf');
  return column && !areInExcess && !isFactorTable ? rateOfColumn(column, periodsPerYear, kind) : undefined;
}
