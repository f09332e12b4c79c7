// From printed figures to a table with one result a row.
import { isTickerName } from '../../meaning/vocabulary';
import { tableOfRecords, type Table } from '../../table/table';
import { ownWords, type Figure } from './figure';
import { namesBenchmark, namesStatistic, namesStrategy, saysAnnual, type Stretch } from './labels';
import { withoutRepeats } from './repeats';
import { inOneView, periodOf, stretchOfFigure } from './views';

/** Whether the code that printed the figures annualises them, where that shows. */
export type CodedScale = 'annual' | 'per-period' | undefined;

export interface Results {
  table: Table;
  /** What all of its rows cover. */
  stretch: Stretch;
  /** The line of its best row. */
  line: number;
}

const KEPT_STATISTIC = /return|target|window|stop|take/i;
const NO_PART_OF_A_NAME = /\(?annual\w*\)?|\bthe\b/gi;

function isBenchmark(figure: Figure, besideStrategy: boolean): boolean {
  const { label, subject, heading, fields } = figure;
  if ([label, subject, fields.strategy ?? fields.name ?? ''].some(namesBenchmark)) return true;
  if (namesStrategy(ownWords(figure))) return false;
  return namesBenchmark(heading) || (besideStrategy && isTickerName(ownWords(figure)));
}

/** Of its other statistics only the return is kept, which helps to know the run in another file. */
function settingsOf({ fields }: Figure): Figure['fields'] {
  const kept = Object.keys(fields).filter((key) => !namesStatistic(key) || KEPT_STATISTIC.test(key));
  return Object.fromEntries(kept.map((key) => [key, fields[key]]));
}

/** What tells each figure from the others. Periods go by names that say so, and are then one trial. */
function identitiesOf(figures: Figure[], stretch: Stretch): Record<string, string>[] {
  const headingsDiffer = figures.some(({ heading }) => heading !== figures[0].heading);
  return figures.map((figure, at) => {
    if (stretch === 'period' && figures.length > 1) return { name: `fold ${at + 1}` };
    const own = ownWords(figure).replace(NO_PART_OF_A_NAME, '');
    const name = `${headingsDiffer ? figure.heading : ''} ${own}`.trim();
    return { ...(name && { name }), ...settingsOf(figure) };
  });
}

/** The one benchmark in the same view, if there is just one. */
function benchmarkFor(best: Figure, benchmarks: Figure[]): Figure | undefined {
  const stretch = stretchOfFigure(best);
  const alike = benchmarks
    .filter((each) => [stretch, 'whole'].includes(stretchOfFigure(each)))
    .filter((each) => periodOf(each) === periodOf(best));
  return alike.length === 1 && stretch !== 'period' ? alike[0] : undefined;
}

function columnFor(best: Figure, coded: CodedScale): string {
  const named = periodOf(best);
  const isOverruled = coded === 'annual' && named !== 'per trade' && named !== 'per period';
  if (named && !isOverruled) return `${named} sharpe`;
  return coded === 'per-period' && !saysAnnual(best.label) ? 'per period sharpe' : 'sharpe';
}

/** `tabled` lists the Sharpe ratios that tables in the same output hold. */
export function resultsOf(all: Figure[], tabled: number[], coded?: CodedScale): Results | undefined {
  const besideStrategy = all.some((figure) => namesStrategy(ownWords(figure)));
  const benchmarks = new Set(all.filter((figure) => isBenchmark(figure, besideStrategy)));
  const strategies = all.filter((figure) => !benchmarks.has(figure));
  const figures = withoutRepeats(inOneView(strategies), tabled);
  const scored = figures.filter(({ sharpe }) => Number.isFinite(sharpe));
  if (!scored.length) return undefined;

  const best = scored.reduce((a, b) => (b.sharpe > a.sharpe ? b : a));
  const stretch = stretchOfFigure(best);
  const column = columnFor(best, coded);
  const identities = identitiesOf(figures, stretch);
  const records = figures.map(({ sharpe }, at) => ({ ...identities[at], [column]: sharpe }));
  const benchmark = benchmarkFor(best, [...benchmarks]);
  if (benchmark) records.push({ name: 'benchmark', [column]: benchmark.sharpe });
  return { table: tableOfRecords(records), stretch, line: best.line };
}
