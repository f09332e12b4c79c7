// The dates that printed lines give for a backtest.
import { DAY, parseIsoDate } from '../table/dates';
import type { Table } from '../table/table';
import { stretchOf, type Stretch } from './sharpe/labels';

export interface Span {
  /** Epoch milliseconds. */
  start: number;
  end: number;
}

export interface PrintedSpan extends Span {
  line: number;
  stretch: Stretch;
  /** It is the span of the data that was loaded, of which a backtest may use only a part. */
  isOfData?: boolean;
}

export const YEAR = 365.25 * DAY;
const DATE = /\b(?:19|20)\d\d[-/]\d\d?[-/]\d\d?(?!\d)/g;
const START = /^\W*(?:[a-z]+[ _]){0,2}(?:start|begin)(?:[ _](?:date|period|time))?\W*\d{4}/i;
const END = /^\W*(?:[a-z]+[ _]){0,2}end(?:[ _](?:date|period|time))?\W*\d{4}/i;
/** Two dates that bound something other than the sample. */
const EPISODE = /drawdown|\bdd\b|peak|trough|recover|\b(?:entry|exit|buy|sell|trade|best|worst|longest)\b/i;
const RANGE = /\d[\s)'"]*(?:to|until|through|and|->|→|[-–—~至]|,? ?end\w*\W*)[\s('"]*(?:19|20)\d\d[-/]/i;
const LONGEST_LINE = 300;

export function datesIn(line: string): number[] {
  return (line.match(DATE) ?? []).flatMap((date) => parseIsoDate(date)?.clock ?? []);
}

/** `isSplit` says that the data is known to have been split for training. */
export function spansOf(lines: string[], isSplit = false): PrintedSpan[] {
  const spans: PrintedSpan[] = [];
  let start: number | undefined;
  lines.forEach((text, line) => {
    const dates = text.length < LONGEST_LINE ? datesIn(text) : [];
    if (!dates.length || EPISODE.test(text)) return;
    const stretch = stretchOf(text.slice(0, text.search(DATE))) ?? 'whole';
    if (dates.length === 2 && RANGE.test(text))
      spans.push({ start: dates[0], end: dates[1], line, stretch, isOfData: /load|fetch|data/i.test(text) });
    // With a strategy a column, the span is the one that all of them cover.
    else if (START.test(text)) start = Math.max(...dates);
    else if (END.test(text) && start !== undefined) spans.push({ start, end: Math.min(...dates), line, stretch });
  });
  return spans.filter((span) => span.end > span.start && !(isSplit && span.isOfData));
}

/** The span of the results on `line`: the last above them that covers the same stretch, or the only one there is. */
export function spanFor(spans: PrintedSpan[], stretch: Stretch, line: number): Span | undefined {
  const alike = spans.filter((span) => span.stretch === stretch);
  return alike.findLast((span) => span.line <= line) ?? (alike.length === 1 ? alike[0] : undefined);
}

export function sampleOf({ start, end }: Span, where: string): NonNullable<Table['sample']> {
  const [from, to] = [start, end].map((time) => new Date(time).toISOString().slice(0, 10));
  return { years: (end - start) / YEAR, source: `${where}, ${from} to ${to}` };
}
