// The charts of the out-of-sample checks.
import type { Ratio, Report } from '../../src/audit/report';
import { plural } from '../../src/core/plural';
import { decimal, percent, share, sharpe, shown } from '../../src/present/format';
import type { ChartPlan } from './chart';
import { bars, line, rule, scaleOf, shareAxis, sharpeAxis } from './parts';

function sharpeBars(caption: string, title: string, entries: { name: string; sharpe: Ratio }[]): ChartPlan {
  const values = entries.map((entry) => shown(entry.sharpe));
  return {
    caption,
    draw: (theme) => ({
      x: { title, type: 'category', labels: entries.map(({ name }) => name) },
      y: { ...sharpeAxis(entries[0].sharpe), suggestedMin: 0, suggestedMax: 0 },
      series: [
        bars(
          'Sharpe',
          values,
          values.map((value) => (value > 0 ? theme.main : theme.bad)),
        ),
      ],
      marks: [rule('y', 0, theme)],
    }),
  };
}

export function windowBars(caption: string, windows: { from: string; sharpe: Ratio }[]): ChartPlan {
  return sharpeBars(
    caption,
    'Start of the window',
    windows.map(({ from, sharpe: ratio }) => ({ name: from, sharpe: ratio })),
  );
}

export function pboCharts({ pbo, reading }: Report): ChartPlan[] {
  if (!pbo) return [];
  const scale = scaleOf(reading.periodsPerYear);
  const { firstOrder, secondOrder, quantiles } = pbo.dominance;
  const dominance = firstOrder
    ? 'beats a blind pick at every level (first-order dominance)'
    : secondOrder
      ? 'beats a blind pick for anyone averse to risk (second-order dominance)'
      : 'does not dominate a blind pick';
  const distribution = (key: 'selected' | 'unselected'): unknown[] =>
    quantiles.map((point) => ({ x: point[key] * scale, y: point.share }));
  return [
    {
      caption: `Where the in-sample winner ranks out of sample, as a logit. At 0 or below it is in the worse half: ${share(pbo.value)} of the splits.`,
      draw: (theme) => ({
        x: { title: 'Logit of the rank' },
        y: shareAxis('Splits'),
        series: [
          bars(
            'Splits',
            pbo.logits.map(({ at, share: y }) => ({ x: at, y })),
            pbo.logits.map(({ at }) => (at < 0 ? theme.bad : theme.main)),
          ),
        ],
        marks: [rule('x', 0, theme, 'median')],
      }),
    },
    {
      caption: `The winner’s Sharpe ratio in and out of sample, a dot a split. It loses money out of sample in ${share(pbo.lossChance)} of them.`,
      draw: (theme) => ({
        x: { title: 'Sharpe in sample' },
        y: { title: 'Out of sample' },
        series: [
          {
            ...line(
              'Split',
              pbo.scatter.map(({ inSample, outOfSample }) => ({ x: inSample * scale, y: outOfSample * scale })),
              theme.main,
            ),
            showLine: false,
            pointRadius: 1.5,
            borderWidth: 0,
          },
        ],
        marks: [rule('y', 0, theme)],
      }),
    },
    {
      caption: `Out of sample, picking the winner ${dominance}. Further right is better.`,
      draw: (theme) => ({
        x: { title: 'Sharpe out of sample' },
        y: { ...shareAxis('Splits below'), max: 1 },
        series: [
          line('Winner', distribution('selected'), theme.main),
          line('Blind pick', distribution('unselected'), theme.hurdle, [7, 3]),
        ],
      }),
    },
  ];
}

export function walkForwardCharts({ walkForward, stability }: Report): ChartPlan[] {
  if (!walkForward)
    return stability?.length
      ? [windowBars('This one series by window. It shows stability, and is no test out of sample.', stability)]
      : [];
  const { windows, curve, drawdown, compounded } = walkForward;
  const size = compounded ? percent : decimal;
  return [
    windowBars('The Sharpe ratio of each window, out of sample.', windows),
    {
      caption: `The stitched picks fall by at most ${size(drawdown.stitched)}, and the trial chosen with hindsight by ${size(drawdown.winner)}.`,
      draw: (theme) => ({
        x: { title: 'Time', type: 'category', labels: curve.map(({ label }) => label) },
        y: { title: 'Gain', tick: compounded ? percent : undefined },
        series: [
          line(
            'Walk-forward',
            curve.map(({ stitched }) => stitched),
            theme.main,
          ),
          line(
            'With hindsight',
            curve.map(({ winner }) => winner),
            theme.hurdle,
            [4, 2],
          ),
        ],
      }),
    },
  ];
}

export function purgedCvCharts({ purgedCv }: Report): ChartPlan[] {
  if (!purgedCv) return [];
  const { folds, plan, rows, paths } = purgedCv;
  const spans = (of: (fold: (typeof folds)[number]) => number[][]): unknown[] =>
    folds.flatMap((fold, index) => of(fold).map((x) => ({ x, y: String(index + 1) })));
  const diagram: ChartPlan = {
    caption: `Each fold is tested once. Training leaves out ${plural(plan.purge, 'row')} before it (purge) and ${plan.embargo} after it (embargo). The folds’ Sharpe ratios: ${folds
      .slice(0, 12)
      .map((fold) => sharpe(fold.sharpe))
      .join(', ')}.`,
    draw: (theme) => ({
      horizontal: true,
      x: { title: 'Row', min: 0, max: rows },
      y: { title: 'Fold', type: 'category', labels: folds.map((_, index) => String(index + 1)) },
      series: [
        {
          ...bars(
            'Train',
            spans(({ train }) => train.map(({ start, end }) => [start, end])),
            theme.muted,
          ),
          barPercentage: 0.2,
        },
        {
          ...bars(
            'Purge',
            spans(({ test: [{ start }] }) => [[Math.max(0, start - plan.purge), start]]),
            theme.bad,
          ),
          barPercentage: 0.5,
        },
        bars(
          'Test',
          spans(({ test: [{ start, end }] }) => [[start, end]]),
          theme.main,
        ),
        {
          ...bars(
            'Embargo',
            spans(({ test: [{ end }] }) => [[end, Math.min(rows, end + plan.embargo)]]),
            theme.hurdle,
          ),
          barPercentage: 0.7,
        },
      ],
    }),
  };
  const entries = paths.map((ratio, index) => ({ name: String(index + 1), sharpe: ratio }));
  return [
    diagram,
    ...(paths.length
      ? [
          sharpeBars(
            'The combinatorial form gives five whole histories. Their spread shows how much rests on one split.',
            'Path',
            entries,
          ),
        ]
      : []),
  ];
}
