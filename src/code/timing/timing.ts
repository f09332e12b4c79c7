// What a value knows, and when. Time is counted in bars from the close of the value's own row:
// 0 is that close, -0.5 that bar's open, -1 the close before, and 1 the next close.
import { constantOf, END, exactly, minus, newSymbol, symbol, type Linear } from '../evaluator/linear';
import type { Place } from '../syntax/tree';

export const AT_OPEN = -0.5;
/** Prices from any table are one source, since they move together. */
export const PRICES = 'prices';
/** Rows lost to a lag or a label do not make a sample a part. */
const FEW_ROWS = 5;
const MOST_TRACKED = 12;
const STANCES = ['named', 'weights', 'decided'] as const;

export type PeekKind =
  | 'negative-shift'
  | 'later-row'
  | 'centred-window'
  | 'backward-fill'
  | 'slower-timeframe'
  | 'whole-sample'
  | 'fit-before-split'
  | 'scored-on-training';

export type LeakKind = PeekKind | 'same-bar' | 'shuffled-split';

export interface Fix {
  title: string;
  edits: { at: Place; text: string }[];
  /** A name that the edits use, and the line that imports it. */
  needs?: { name: string; line: string };
}

/** A table's rows `from` up to `to`. */
export interface Rows {
  table: string;
  from: Linear;
  to: Linear;
  /** Nothing has shown yet that the value is a series: it may be a fee or a window. */
  assumed?: boolean;
}

/** A place where later rows get into a value. That is no fault until the value is used. */
export interface Peek {
  kind: PeekKind;
  at: Place;
  /** The newest bar that it lets in. */
  lead: number;
  /** For a statistic or a fit, the rows that it was worked out on. */
  sample?: Rows;
  /** Slow bars stamped with their start leak only once they meet faster ones. */
  dormant?: boolean;
  /** It went through a name such as `target` or `next_return`. */
  deliberate?: boolean;
  /** It only says how the price moves from now on, as a label does. */
  likeLabel?: boolean;
  /** The rows were split afterwards. */
  split?: boolean;
  /** It may touch few rows or none, as filling a warm-up does, or rests on a guess about the data. */
  slight?: boolean;
  fix?: Fix;
}

export interface Leak {
  kind: LeakKind;
  /** Where the future is used. */
  at: Place;
  use: 'position' | 'signal' | 'features' | 'indicator' | 'score' | 'split' | 'fill';
  /** Where it came from. */
  origins: Place[];
  /** It changes the returns, whatever the data. */
  sure: boolean;
  fixes: Fix[];
}

/** A product that leaks if it is a strategy's return, which its later use shows. */
export interface Suspicion {
  leak: Leak;
  /** Its factor looks like a position, so less evidence will do. */
  likely: boolean;
  /** The peek must still cover the rows when they are added up: the training rows may be cut off first. */
  unlessCut?: Rows;
  /** A statistic times a return is a position only once several are added into a portfolio. */
  unlessAlone?: boolean;
}

/** The move of a price between two times. */
export interface Span {
  from: number;
  to: number;
  sources: string[];
  /** 1 + the return. */
  gross?: boolean;
  /** It is what a position made of the move. */
  earned?: boolean;
}

export interface Timing {
  /** The newest bar that it knows of each source. */
  newest: Readonly<Record<string, number>>;
  peeks: Peek[];
  suspicions: Suspicion[];
  rows?: Rows;
  /** It is one row, or a window that ends at one, picked by this loop's index. */
  cursor?: string;
  /** It lines up with others by position, as an array does, and not by its index. */
  positional?: boolean;
  /** It is a price as it stood at this time. */
  level?: number;
  covers?: Span;
  /** It is called a position, or weights, or is the outcome of a choice such as a comparison. */
  stance?: 'named' | 'weights' | 'decided';
  /** A choice went into it, whatever it is called. A raw series may be called a signal too. */
  chosen?: boolean;
  /** Where it last took the name of a position. */
  decidedAt?: Place;
  /** It only says whether a return is large or small, as in `gain = delta * (delta > 0)`. */
  judgesReturn?: boolean;
  /** It has been shifted, rolled or the like, so its rows are times. */
  temporal?: boolean;
  /** Several columns went into it, and which of them knows what is lost. */
  mixed?: boolean;
  /** Its bars are slower than those that it was made from. */
  resampled?: 'weekend' | 'other';
  /** Its gaps are filled forward, so only the first rows can be missing. */
  filled?: boolean;
  /** The code itself has made gaps in it, with a mask or a finer index. */
  gapped?: boolean;
  /** This loop is still adding its rows. */
  growsWith?: string;
  /** It is a number of shares: this amount over a price. Times that price, it is the amount again. */
  amount?: Timing;
  /** It is a sum that ends at its own row. */
  summed?: boolean;
  /** The row that a loop has just stored. */
  stored?: { index: Linear; timing: Timing };
}

export const TIMELESS: Timing = { newest: {}, peeks: [], suspicions: [] };

export function allRows(table: string): Rows {
  return { table, from: exactly(0), to: symbol(END) };
}

/** Data from outside: each row is taken to know itself. */
export function rawTiming(source: string): Timing {
  return { ...TIMELESS, newest: { [source]: 0 }, rows: { ...allRows(source), assumed: true }, level: 0 };
}

export function isSeries({ rows, cursor }: Timing): boolean {
  return rows !== undefined && !rows.assumed && !cursor;
}

export function asSeries(timing: Timing): Timing {
  return timing.rows?.assumed ? { ...timing, rows: { ...timing.rows, assumed: false } } : timing;
}

export function reachesEnd({ to }: Rows): boolean {
  return (constantOf(minus(to, symbol(END))) ?? -Infinity) >= -FEW_ROWS;
}

/** Whether a sample runs at least to the last of the rows. */
export function outlasts(sample: Rows, rows: Rows | undefined): boolean {
  if (sample.table !== rows?.table) return false;
  return reachesEnd(sample) || (constantOf(minus(sample.to, rows.to)) ?? -Infinity) >= -FEW_ROWS;
}

/** A column's source is its table's with a suffix. */
export function sameSource(first: string, second: string): boolean {
  return first === second || first.startsWith(`${second}/`) || second.startsWith(`${first}/`);
}

export function newestOf({ newest }: Timing, sources?: string[]): number {
  const known = Object.entries(newest).filter(([name]) => sources?.some((other) => sameSource(name, other)) ?? true);
  return Math.max(-Infinity, ...known.map(([, bar]) => bar));
}

/** The same knowledge, in a value that is neither a price nor a return. */
export function derived(timing: Timing): Timing {
  return {
    ...timing,
    level: undefined,
    covers: undefined,
    stored: undefined,
    filled: undefined,
    amount: undefined,
    summed: undefined,
  };
}

export function decided(timing: Timing): Timing {
  return { ...derived(timing), stance: timing.stance ?? 'decided', chosen: true };
}

/** For when rows can no longer be lined up. What holds for every row stays. */
export function unaligned(timing: Timing): Timing {
  return { ...derived(timing), newest: {}, peeks: timing.peeks.filter(({ sample }) => sample) };
}

export function withPeek(timing: Timing, peek: Peek): Timing {
  return { ...timing, peeks: [peek, ...timing.peeks.filter(({ at }) => at !== peek.at)].slice(0, MOST_TRACKED) };
}

/** Each row takes the value of the row `bars` later. A lag is negative. */
export function advanced(timing: Timing, bars: number): Timing {
  if (!bars) return timing;
  const { newest, peeks, level, covers } = timing;
  return {
    ...timing,
    newest: Object.fromEntries(Object.entries(newest).map(([source, bar]) => [source, bar + bars])),
    peeks: peeks.map((peek) => ({ ...peek, lead: peek.lead + bars })),
    level: level === undefined ? undefined : level + bars,
    covers: covers && { ...covers, from: covers.from + bars, to: covers.to + bars },
    judgesReturn: undefined,
    stored: undefined,
    amount: undefined,
  };
}

/** As `advanced`, and the place is to blame if the value then knows a bar after `now`. */
export function advancedAt(timing: Timing, bars: number, kind: PeekKind, at: Place, now = 0): Timing {
  const moved = advanced(timing, bars);
  const lead = newestOf(moved);
  return bars > now && lead > now ? withPeek(moved, { kind, at, lead }) : moved;
}

/** How many bars later the second's rows are, when the two are laid side by side. */
export function offsetBetween(first: Rows, second: Rows): number | undefined {
  return constantOf(minus(second.from, first.from)) ?? constantOf(minus(second.to, first.to));
}

/** The value as it stands when laid, by position, along other rows. */
export function laidAlong(timing: Timing, rows: Rows): Timing {
  if (!timing.rows || timing.rows.assumed || rows.assumed) return timing;
  // Two single rows say nothing of the lengths of their tables.
  const offset = timing.cursor ? constantOf(minus(timing.rows.from, rows.from)) : offsetBetween(rows, timing.rows);
  return { ...(offset === undefined ? unaligned(timing) : advanced(timing, offset)), rows };
}

/** Two operands, with their times counted from the same row. */
export function aligned(left: Timing, right: Timing): [Timing, Timing] {
  if (left.cursor !== right.cursor) {
    const alone = (timing: Timing): Timing => ({ ...unaligned(timing), cursor: undefined, rows: undefined });
    // A window and a whole series leave only the window's rows, so the result is no longer the whole table.
    const cut = (timing: Timing): Timing => ({
      ...timing,
      rows: timing.rows && { ...timing.rows, table: newSymbol() },
    });
    if (left.cursor && (right.cursor || isSeries(right))) return [alone(left), cut(right)];
    return right.cursor && isSeries(left) ? [cut(left), alone(right)] : [left, right];
  }
  if (!left.rows || !right.rows || !(left.positional || right.positional)) return [left, right];
  const rightIsLater = (offsetBetween(left.rows, right.rows) ?? 0) > 0;
  return rightIsLater ? [laidAlong(left, right.rows), right] : [left, laidAlong(right, left.rows)];
}

/** Of a whole table and a part of it, pandas keeps values only in the part. */
function narrowerRows(left: Rows | undefined, right: Rows | undefined): Rows | undefined {
  if (!left || !right) return left ?? right;
  if (left.assumed || right.assumed) return left.assumed && !right.assumed ? right : left;
  if (reachesEnd(left) !== reachesEnd(right)) return reachesEnd(left) ? right : left;
  return constantOf(left.from) === 0 ? { ...right, table: left.table } : left;
}

function mergedPeeks(left: Peek[], right: Peek[], pick: (first: number, second: number) => number): Peek[] {
  if (!left.length || !right.length) return left.length ? left : right;
  const byPlace = new Map(left.map((peek) => [peek.at, peek]));
  for (const peek of right) {
    const other = byPlace.get(peek.at);
    if (!other || pick(other.lead, peek.lead) !== other.lead) byPlace.set(peek.at, peek);
  }
  return [...byPlace.values()].sort((a, b) => Number(b.lead > 0) - Number(a.lead > 0)).slice(0, MOST_TRACKED);
}

/** What two aligned values know between them. */
export function pooled(left: Timing, right: Timing, pick = Math.max): Timing {
  const newest = { ...left.newest };
  let room = MOST_TRACKED - Object.keys(newest).length;
  for (const [source, bar] of Object.entries(right.newest)) {
    if (source in newest) newest[source] = pick(newest[source], bar);
    else if (room-- > 0 || source === PRICES) newest[source] = bar;
  }
  const stances = [left.stance, right.stance];
  const isFast = (timing: Timing): boolean => isSeries(timing) && !timing.resampled;
  return {
    newest,
    peeks: mergedPeeks(left.peeks, right.peeks, pick),
    suspicions: [...new Set([...left.suspicions, ...right.suspicions])].slice(0, MOST_TRACKED),
    rows: narrowerRows(left.rows, right.rows),
    cursor: left.cursor ?? right.cursor,
    positional: [left, right].every((side) => side.positional || !side.rows || side.rows.assumed)
      ? left.positional || right.positional
      : undefined,
    stance: STANCES.find((stance) => stances.includes(stance)),
    decidedAt: (newestOf(right) > newestOf(left) ? right : left).decidedAt,
    chosen: left.chosen || right.chosen,
    judgesReturn: left.judgesReturn || right.judgesReturn,
    temporal: left.temporal || right.temporal,
    mixed: left.mixed || right.mixed,
    resampled: isFast(left) || isFast(right) ? undefined : (left.resampled ?? right.resampled),
  };
}

/** What a value worked out row by row from these knows. */
export function combined(timings: Timing[]): Timing {
  if (!timings.length) return TIMELESS;
  return derived(timings.reduce((all, timing) => pooled(...aligned(all, timing))));
}

/**
 * A value that is one or the other. When the data chooses, it knows what either does. When an option does, as in
 * `if lag: signal = signal.shift(lag)`, the code is given the benefit of the doubt.
 */
export function either(first: Timing, second: Timing, chosenBy: 'data' | 'option'): Timing {
  const [left, right] = aligned(first, second);
  const spans = [left.covers, right.covers].filter((span) => span !== undefined);
  const spanless = left.covers ? right : left;
  const staysReturn = spans.length === 2 || spans[0]?.earned || newestOf(spanless) === -Infinity;
  return {
    ...pooled(left, right, chosenBy === 'data' ? Math.max : Math.min),
    level: left.level === right.level ? left.level : undefined,
    covers: staysReturn ? spans.sort((a, b) => b.from - a.from)[0] : undefined,
  };
}
