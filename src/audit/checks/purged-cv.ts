import { plural } from '../../core/plural';
import { combinatorialSplits, purgedSplits, testPaths, type PurgePlan } from '../../stats/resampling/purged-cv';
import { pickBest, stitch, type Split } from '../../stats/resampling/selection';
import { moments, sharpeOf } from '../../stats/series/moments';
import type { Ratio } from '../report';
import { purgePlan } from '../windows';
import { NEEDS_ALL_TRIALS, NEEDS_MORE_ROWS, type Check } from './check';

export interface PurgedCvDetail {
  sharpe: Ratio;
  plan: PurgePlan;
  rows: number;
  folds: (Split & { column: string | null; sharpe: Ratio })[];
  /** The five paths of the combinatorial form; none where its purges leave nothing to train on. */
  paths: Ratio[];
}

export const purgedCv: Check<PurgedCvDetail> = {
  title: 'Purged CV',
  about: () =>
    'Cross-validation that picks the best trial away from each fold, with a gap before it (purge) and after it (embargo), and holds it on the fold. It passes when the stitched Sharpe ratio is positive.',
  run({ columns, rows, names, evidence, settings, ratio }) {
    if (columns.length < 2) return NEEDS_ALL_TRIALS;
    const plan = purgePlan(rows, evidence.periodsPerYear, settings);
    if (!plan) return NEEDS_MORE_ROWS;
    const [plain, combined] = [purgedSplits(rows, plan), combinatorialSplits(rows, plan)];
    const picks = pickBest(columns, [...plain, ...combined]).map(({ column }) => column);
    const combinedPicks = picks.slice(plain.length);
    const stitched = stitch(
      columns,
      plain.map(({ test: [span] }, fold) => ({ column: picks[fold], span })),
    );
    const whole = moments(stitched);
    if (whole.observations < 2) return NEEDS_MORE_ROWS;
    const folds = plain.map((split, fold) => ({
      ...split,
      column: names[picks[fold]] ?? null,
      sharpe: ratio(sharpeOf(stitched.subarray(split.test[0].start, split.test[0].end))),
    }));
    const paths = (combinedPicks.includes(-1) ? [] : testPaths(combined)).map((path) =>
      sharpeOf(
        stitch(
          columns,
          path.map(({ split, span }) => ({ column: combinedPicks[split], span })),
        ),
      ),
    );
    const sharpe = ratio(whole.sharpe);
    const spread = [
      { label: 'Worst combinatorial path', sharpe: ratio(Math.min(...paths)) },
      { label: 'Best combinatorial path', sharpe: ratio(Math.max(...paths)) },
    ];
    return {
      status: whole.sharpe > 0 ? 'passed' : 'failed',
      subject: 'search',
      finding: `${folds.filter((fold) => fold.sharpe.perPeriod > 0).length} of ${folds.length} folds are positive, with a purge of ${plural(plan.purge, 'row')} and an embargo of ${plan.embargo}.`,
      figures: [{ label: 'Stitched Sharpe', sharpe }, ...(paths.length ? spread : [])],
      detail: { sharpe, plan, rows, folds, paths: paths.map(ratio) },
    };
  },
};
