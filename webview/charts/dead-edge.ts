import type { Suspicion } from '../../src/audit/suspicions/suspicion';
import { shown } from '../../src/present/format';
import { rollingCaption } from '../../src/present/suspicions';
import type { ChartPlan } from './chart';
import { line, rule, sharpeAxis } from './parts';

export function deadEdgeChart(sign: Extract<Suspicion, { kind: 'dead' }>): ChartPlan {
  const { rolling, before, after } = sign;
  const sharpes = rolling.map(({ sharpe }) => shown(sharpe));
  const levels = rolling.map(({ isAfter }) => shown(isAfter ? after : before));
  const breakAt = rolling.findIndex(({ isAfter }) => isAfter);
  return {
    caption: rollingCaption(sign),
    draw: (theme) => ({
      x: { title: 'Time', type: 'category', labels: rolling.map(({ label }) => label) },
      y: sharpeAxis(before),
      series: [line('Rolling', sharpes, theme.main), line('Before and after', levels, theme.hurdle, [7, 3])],
      marks: [rule('y', 0, theme), rule('x', breakAt, theme, 'break')],
    }),
  };
}
