// A table's meaning: its strategies as simple returns, oldest first, with every choice on record.
import { isAdditive, KINDS, type Kind } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import { refuseUnreadDates } from '../table/date-column';
import type { DateOrder } from '../table/dates';
import { followsMarketDays } from '../table/frequency';
import { isNumeric, requireWhole, type Problem, type Table } from '../table/table';
import { candidateOf, kindsOf, type Candidate } from './candidate';
import { castOf, type Cast } from './cast';
import { clockOf } from './clock';
import { askIfClose, benchmarksOf, chosenByUser, refuseColumns, refuseUnrelated, settleKinds } from './decide';
import { isInExcess, lessRate, type Rate } from './rate';
import { candidatesOf, heldOutOf, rowsOf, windowsOf, withOneRowADate, type Rows } from './rows';
import { seriesOf, withoutMarks, type Series } from './series';
import { fileFactsOf, findStanding, type Finding } from './standing';
import { positionsOf, rateIn, strategySeries, turnoverOf, type Position } from './strategies';
import { hasOwnWord, headlineOf, nameOf } from './vocabulary';

export { NO_RETURNS } from './decide';

/** What the user has said about a file. */
export interface ReadOptions {
  column?: string;
  kind?: Kind;
  periodsPerYear?: number;
  dateOrder?: DateOrder;
  sheet?: string;
  /** From the workspace's root. A file's name is evidence of whether it is a result, and never of its kind. */
  path?: string;
  /** `kind` or `column` is only a stand-in for an answer, and does not say that the table is a result. */
  isGuess?: boolean;
}

export interface Reading {
  series: Series[];
  /** The one series that the file calls "the strategy". It is audited even where another did better. */
  headline?: string;
  benchmarks: Series[];
  times: Float64Array | null;
  periodsPerYear: number | null;
  /** Each row's walk-forward window, where the file has them. */
  windows?: (string | undefined)[];
  /** Whether each row is marked as test or live data. */
  heldOut?: boolean[];
  positions: Position[];
  /** The share of the capital that is traded on each row. */
  turnover?: Float64Array;
  /** A column of interest rates, which has come off `series` and `benchmarks`. */
  rate?: Rate;
  /** Market data is audited on request, and is no trial. */
  market: boolean;
  /** Why it may be no result. It then counts for nothing, and an audit asks first. */
  doubt?: string;
  passedOver: { name: string; because: string }[];
  notes: string[];
  problems: Problem[];
  /** The rows as they were read, for a regime or benchmark column that the user names. */
  table: Table;
}

interface Decision {
  cast: Cast;
  audited: Candidate[];
  finding: Finding;
}

function standingOf(
  cast: Cast,
  { table, names, isDated, hasBuysAndSells, long }: Rows,
  { path }: ReadOptions,
): Finding {
  return findStanding({
    ...cast,
    table,
    names,
    file: fileFactsOf(path),
    isDated,
    hasBuysAndSells,
    followsMarketDays: isDated && followsMarketDays(table.columns[0].times as Float64Array),
    isKeyedByAsset: long?.isKeyedByAsset ?? false,
  });
}

/** With no sure strategy, a table is market data, or doubtful for a column that came close, or nothing. */
function withoutStrategies(cast: Cast, { long, hasBuysAndSells }: Rows): Omit<Decision, 'cast'> {
  const benchmarks = benchmarksOf(cast);
  if (long && hasBuysAndSells)
    return { audited: benchmarks, finding: { standing: 'unrelated', because: 'its rows are orders or fills' } };
  if (benchmarks.length) return { audited: benchmarks, finding: { standing: 'market' } };
  const close = cast.passedOver.filter(({ isClose }) => isClose);
  const because = close[0]?.because ?? 'no column looks like a result';
  return {
    audited: close.map(({ candidate }) => candidate),
    finding: { standing: 'doubtful', because, leansToMarket: false },
  };
}

function decide(rows: Rows, options: ReadOptions): Decision {
  const all = candidatesOf(rows);
  const cast = castOf(all);
  const { audited, finding } = cast.strategies.length
    ? { audited: cast.strategies, finding: standingOf(cast, rows, options) }
    : withoutStrategies(cast, rows);
  const chosen = chosenByUser(audited, all, options);
  if (chosen?.length && options.isGuess && finding.standing !== 'unrelated') return { cast, audited: chosen, finding };
  if (chosen?.length && !options.isGuess) {
    const markets = new Set(finding.standing === 'market' ? audited : benchmarksOf(cast));
    const isMarket = options.kind === 'prices' || (chosen.every((each) => markets.has(each)) && !options.kind);
    return { cast, audited: chosen, finding: { standing: isMarket ? 'market' : 'result' } };
  }
  if (!audited.length) refuseColumns(cast.passedOver);
  if (finding.standing === 'unrelated') {
    // Dates that were not understood make each row look like a named thing.
    if (!rows.isDated && audited.some(({ name }) => !hasOwnWord(name))) refuseUnreadDates(rows.table);
    refuseUnrelated(finding.because, audited);
  }
  if (finding.standing === 'result') askIfClose(cast);
  return { cast, audited, finding };
}

function requireMoving(audited: Candidate[]): void {
  if (audited.every(({ profile }) => profile.count < 2)) refuseColumns([]);
  if (audited.every(({ profile }) => profile.isFlat)) {
    refuse('flat', 'These returns never vary, so they have no Sharpe ratio. Check that the strategy traded.');
  }
}

export function interpret(source: Table, options: ReadOptions = {}): Reading {
  requireWhole(source);
  const written = rowsOf(source, options.dateOrder, options.kind === 'trades');
  const first = decide(written, options);
  requireMoving(first.audited);
  if (!written.isDated) refuseUnreadDates(written.table);
  const rows = withOneRowADate(
    written,
    first.audited.every(({ forms, isCurve }) => isCurve && forms.length === 1),
  );
  const { cast, audited, finding } = rows.table.rows === written.table.rows ? first : decide(rows, options);
  const { table } = rows;

  const kinds = settleKinds(audited, cast.neighbours, options.kind);
  const made = strategySeries(audited, kinds, cast, rows, source);
  const clock = clockOf(rows, made.series[0], options.periodsPerYear);
  const isAudited = new Set(audited);
  const benchmarks = benchmarksOf(cast)
    .filter((each) => !isAudited.has(each))
    .map((each) => seriesOf(each.column, kindsOf(each)[0], table, []));
  const rate = kinds.some(isAdditive) ? undefined : rateIn(cast, audited, clock.periodsPerYear, kinds[0]);
  const passedOver = [...cast.passedOver.filter(({ candidate }) => !isAudited.has(candidate)), ...made.unread];
  return {
    series: withUniqueNames(made.series.map((each) => (isInExcess(nameOf(each.name)) ? each : lessRate(each, rate)))),
    headline: headlineOf(audited.map(({ column }) => column.name)),
    benchmarks: benchmarks.map((each) => lessRate(each, rate)),
    times: clock.times,
    periodsPerYear: clock.periodsPerYear,
    windows: windowsOf(table),
    heldOut: heldOutOf(table),
    positions: positionsOf(cast),
    turnover: turnoverOf(cast),
    rate,
    market: finding.standing === 'market' || (finding.standing === 'doubtful' && finding.leansToMarket),
    doubt:
      finding.standing === 'doubtful' ? `${finding.because[0].toUpperCase()}${finding.because.slice(1)}.` : undefined,
    passedOver: passedOver.map(({ candidate, because }) => ({ name: candidate.column.name, because })),
    notes: [...made.notes, ...clock.notes],
    problems: made.problems,
    table,
  };
}

/** The question that an audit of a doubtful table asks. Any answer says that it is a result. */
export function askIfResult({ doubt, series: [{ kind }] }: Reading): never {
  const likeliest: Kind = kind === 'prices' ? 'equity' : kind;
  const isLevel = likeliest === 'equity';
  return refuse('ambiguous', `This may be no strategy’s result. ${doubt} What does it hold?`, {
    correction: 'kind',
    answers: [
      { label: `A strategy’s ${KINDS[likeliest]}`, value: likeliest },
      ...(isLevel ? [{ label: 'A market’s prices', value: 'prices' }] : []),
    ],
  });
}

/** Any numeric column of the table as returns, such as a benchmark that the user names. */
export function seriesOfColumn({ table, rate }: Reading, name: string): Series | undefined {
  const column = table.columns.find((each) => each.name === name && isNumeric(each));
  if (!column) return undefined;
  const candidate = candidateOf(withoutMarks(column));
  const series = seriesOf(candidate.column, kindsOf(candidate)[0], table, []);
  return lessRate(series, rate);
}

export function withUniqueNames<Named extends { name: string }>(series: Named[]): Named[] {
  const seen = new Map<string, number>();
  return series.map((each, index) => {
    const name = each.name || (series.length > 1 ? `column ${index + 1}` : 'returns');
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { ...each, name: seen.get(name) === 1 ? name : `${name} (${seen.get(name)})` };
  });
}
