import type { Report } from '../../src/audit/report';
import { sharpe, shown } from '../../src/present/format';
import type { ChartPlan } from './chart';
import { bars, rule, sharpeAxis } from './parts';

/** Only the last bar is coloured, and it has its range drawn through it. */
export function waterfallChart({ waterfall, sharpe: reported, expected }: Report): ChartPlan {
  const last = waterfall.length - 1;
  const [low, high] = [shown(expected.low), shown(expected.high)];
  const values = waterfall.map((step) => shown(step.sharpe));
  return {
    caption: `From ${sharpe(reported)} reported to ${sharpe(expected.sharpe)} expected, with its 90% range. Each bar is an estimate of its own, and the last is the one to plan with.`,
    draw: (theme) => ({
      horizontal: true,
      x: { ...sharpeAxis(reported), suggestedMin: Math.min(0, low), suggestedMax: Math.max(0, high) },
      y: { title: '', type: 'category', everyTick: true, labels: waterfall.map(({ name }) => name) },
      series: [
        bars(
          'Sharpe',
          values,
          values.map((_, step) => (step === last ? theme.main : theme.muted)),
        ),
      ],
      marks: [
        rule('x', 0, theme),
        { type: 'line', xMin: low, xMax: high, yMin: last, yMax: last, borderColor: theme.text, borderWidth: 2 },
      ],
    }),
  };
}
