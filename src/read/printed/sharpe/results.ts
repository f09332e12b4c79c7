// From printed figures to a table with one result a row.
import { append } from '../../../core/grouping';
import { isTickerName } from '../../meaning/vocabulary';
import { tableOfRecords, type Table } from '../../table/table';
import type { Figure } from './figures';
import {
  namesBenchmark,
  namesStatistic,
  namesStrategy,
  namesWinner,
  periodNamed,
  saysGross,
  stretchOf,
  type Stretch,
} from './labels';
import { amongRounded, decimalsOf } from './rounding';

export interface Results {
  table: Table;
  /** What all of its rows cover. */
  stretch: Stretch;
  /** The line of its best row. */
  line: number;
}

/** A daily Sharpe ratio this large has been annualised, whatever its label. */
const LARGEST_DAILY = 0.5;
const LEAST_WINDOWS = 3;
const TRAINING_CLOCK = /\b(?:epoch|episode|step)s?\b/i;

const VOLATILITY_LEVEL = /^(?:high|mid|medium|low)[ _-]vol(?:atility)?$/i;
const DATE_RANGE = /(?:19|20)\d\d[-/\d]* ?(?:to|->|[-–~]) ?(?:19|20)\d\d[-/\d]*/;

const ownWords = ({ subject, label }: Figure): string => `${subject} ${label}`.trim();

/** Lines that each have other dates are the windows of a walk forward, and high beside low volatility are regimes. */
function withPeriodsNumbered(figures: Figure[]): Figure[] {
  const ranges = figures.map((figure) => DATE_RANGE.exec(ownWords(figure))?.[0]);
  const levels = figures.map((figure) => VOLATILITY_LEVEL.exec(ownWords(figure))?.[0]);
  const differing = (labels: (string | undefined)[]): number => new Set(labels.filter(Boolean)).size;
  const [areWindows, areRegimes] = [differing(ranges) >= LEAST_WINDOWS, differing(levels) > 1];
  return figures.map((figure, at) => {
    const isPeriod = (areWindows && ranges[at]) || (areRegimes && levels[at]);
    return isPeriod ? { ...figure, fields: { fold: String(at) } } : figure;
  });
}

function isBenchmark(figure: Figure, besideStrategy: boolean): boolean {
  const { label, subject, heading, fields } = figure;
  if ([label, subject, fields.strategy ?? fields.name ?? ''].some(namesBenchmark)) return true;
  if (namesStrategy(ownWords(figure))) return false;
  return namesBenchmark(heading) || (besideStrategy && isTickerName(ownWords(figure)));
}

function stretchOfFigure({ label, subject, heading, fields }: Figure): Stretch {
  const isPeriod = Object.keys(fields).some((key) => /^(?:fold|split|year)$/i.test(key));
  return isPeriod ? 'period' : (stretchOf(label) ?? stretchOf(subject) ?? stretchOf(heading) ?? 'whole');
}

function periodOf({ label, sharpe }: Figure): string | undefined {
  const period = periodNamed(label);
  return period === 'daily' && Math.abs(sharpe) >= LARGEST_DAILY ? undefined : period;
}

/**
 * One strategy is often printed in several views: train and test, gross and net, daily and annual. Keeps the view that
 * has the most figures, since that is the one that a search compared, and of equals the first in `views`.
 */
function inOneView<View>(figures: Figure[], viewOf: (figure: Figure) => View, views: View[]): Figure[] {
  const own = figures.map(viewOf);
  const groups = views.map((view) => figures.filter((_, at) => own[at] === view));
  const most = groups.reduce((kept, group) => (group.length > kept.length ? group : kept));
  return most.length ? most : figures;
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

/** Drops the lines that say again what another line or a table says, as "Best Sharpe: 1.54" does. */
function withoutRepeats(figures: Figure[], tabled: number[]): Figure[] {
  const isSummary = (figure: Figure): boolean => namesWinner(`${figure.heading} ${ownWords(figure)}`);
  const summaries = new Set(figures.filter(isSummary));
  const isTabled = amongRounded(tabled);
  const isListed = amongRounded(
    summaries.size ? figures.flatMap((each) => (summaries.has(each) ? [] : each.sharpe)) : [],
  );
  const seen = new Set<string>();
  return withoutRecaps(figures).filter((figure) => {
    const { sharpe, heading, fields } = figure;
    if (isTabled(sharpe) || (summaries.has(figure) && isListed(sharpe))) return false;
    const key = JSON.stringify([sharpe, ownWords(figure), fields, decimalsOf(sharpe) > 3 ? '' : heading]);
    return !seen.has(key) && seen.add(key);
  });
}

/** A model that is scored after each epoch is one trial, and its last score is its result. */
function withoutEarlierEpochs(figures: Figure[]): Figure[] {
  const isEpoch = (figure: Figure): boolean => TRAINING_CLOCK.test(`${ownWords(figure)} ${Object.keys(figure.fields)}`);
  const last = figures.findLast(isEpoch);
  return figures.filter((figure) => figure === last || !isEpoch(figure));
}

/** Of its other statistics only the return is kept, which helps to know the same run in another file. */
function settingsOf({ fields }: Figure): Figure['fields'] {
  const isKept = ([key]: [string, string]): boolean =>
    !namesStatistic(key) || /return|target|window|stop|take/i.test(key);
  return Object.fromEntries(Object.entries(fields).filter(isKept));
}

/** `tabled` lists the Sharpe ratios that tables in the same output hold. `period` says that none is annual. */
export function resultsOf(all: Figure[], tabled: number[] = [], period?: string): Results | undefined {
  const besideStrategy = all.some((figure) => namesStrategy(ownWords(figure)));
  const benchmarks = new Set(all.filter((figure) => isBenchmark(figure, besideStrategy)));
  let figures = withPeriodsNumbered(withoutEarlierEpochs(all.filter((figure) => !benchmarks.has(figure))));
  figures = inOneView(figures, (figure) => periodOf(figure) === undefined, [true, false]);
  figures = inOneView(figures, stretchOfFigure, ['whole', 'test', 'validation', 'train']);
  figures = inOneView(figures, (figure) => saysGross(`${figure.heading} ${ownWords(figure)}`), [false, true]);
  figures = withoutRepeats(figures, tabled);
  const scored = figures.filter(({ sharpe }) => Number.isFinite(sharpe));
  if (!scored.length) return undefined;

  const best = scored.reduce((a, b) => (b.sharpe > a.sharpe ? b : a));
  const stretch = stretchOfFigure(best);
  const scale = periodOf(best) ?? (/ann/i.test(best.label) ? undefined : period);
  const column = scale ? `${scale} sharpe` : 'sharpe';
  const headingsDiffer = figures.some(({ heading }) => heading !== best.heading);
  const records = figures.map((figure, at): Record<string, unknown> => {
    const name = [headingsDiffer ? figure.heading : '', ownWords(figure).replace(/\(?annual\w*\)?|\bthe\b/gi, '')]
      .join(' ')
      .trim();
    // Periods go by names that say so, and are then one trial.
    if (stretch === 'period' && figures.length > 1) return { name: `fold ${at + 1}`, [column]: figure.sharpe };
    return { ...(name ? { name } : {}), ...settingsOf(figure), [column]: figure.sharpe };
  });
  const alike = [...benchmarks].filter(
    (each) => [stretch, 'whole'].includes(stretchOfFigure(each)) && periodOf(each) === periodOf(best),
  );
  if (alike.length === 1 && stretch !== 'period') records.push({ name: 'benchmark', [column]: alike[0].sharpe });
  return { table: tableOfRecords(records), stretch, line: best.line };
}
