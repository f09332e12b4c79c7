// Lines that say again what another line or a table says, as "Best Sharpe: 1.54" does.
import { append } from '../../../core/grouping';
import { allWords, ownWords, type Figure } from './figure';
import { namesWinner } from './labels';

const LEAST_PLACES = 2;
const MOST_PLACES = 6;
/** Two figures that agree to this many places are one, whatever stands above them. */
const TELLING_PLACES = 4;

function placesOf(value: number): number {
  const written = String(value).split('.')[1]?.length ?? 0;
  return Math.min(Math.max(LEAST_PLACES, written), MOST_PLACES);
}

function roundingsOf(value: number): string[] {
  const length = placesOf(value) - LEAST_PLACES + 1;
  return Array.from({ length }, (_, at) => value.toFixed(LEAST_PLACES + at));
}

const asWritten = (value: number): string => value.toFixed(placesOf(value));

/** Tells whether a figure is one of `listed`, with either of them rounded. */
export function amongRounded(listed: number[]): (value: number) => boolean {
  const scores = listed.filter(Number.isFinite);
  const written = new Set(scores.map(asWritten));
  const rounded = new Set(scores.flatMap(roundingsOf));
  return (value) => {
    if (!scores.length) return false;
    return rounded.has(asWritten(value)) || roundingsOf(value).some((each) => written.has(each));
  };
}

/** A closing table that sets the figures above it side by side adds none. */
function withoutRecaps(figures: Figure[]): Figure[] {
  const earlier = new Set<number>();
  const rows = new Map<number, Figure[]>();
  for (const figure of figures) append(rows, figure.line, figure);
  return [...rows.values()].flatMap((row) => {
    const isRecap = row.length > 1 && row.every(({ sharpe }) => earlier.has(sharpe));
    for (const { sharpe } of row) earlier.add(sharpe);
    return isRecap ? [] : row;
  });
}

function withoutWinners(figures: Figure[]): Figure[] {
  const winners = new Set(figures.filter((figure) => namesWinner(allWords(figure))));
  if (!winners.size) return figures;
  const others = figures.filter((figure) => !winners.has(figure));
  const isListed = amongRounded(others.map(({ sharpe }) => sharpe));
  return figures.filter((figure) => !(winners.has(figure) && isListed(figure.sharpe)));
}

/** `tabled` lists the Sharpe ratios that tables in the same output hold. */
export function withoutRepeats(figures: Figure[], tabled: number[]): Figure[] {
  const isTabled = amongRounded(tabled);
  const seen = new Set<string>();
  return withoutWinners(withoutRecaps(figures)).filter((figure) => {
    const { sharpe, heading, fields } = figure;
    const title = placesOf(sharpe) < TELLING_PLACES ? heading : '';
    const key = JSON.stringify([sharpe, ownWords(figure), fields, title]);
    return !isTabled(sharpe) && !seen.has(key) && seen.add(key);
  });
}
