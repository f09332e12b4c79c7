import type { CostLevel, Costs } from '../../src/audit/decision/costs';
import type { Ratio } from '../../src/audit/report';
import { costsSummary } from '../../src/present/decision/costs';
import { shown } from '../../src/present/format';
import type { ChartPlan } from './chart';
import { dot, line, rule, sharpeAxis } from './parts';

export function costsChart(costs: Costs, toPass: Ratio, at: CostLevel): ChartPlan {
  const { curve, paidBps } = costs;
  const points = curve.map((level) => ({ x: level.bps, y: shown(level.sharpe) }));
  return {
    caption: `The Sharpe ratio falls as costs rise. It ${costsSummary(costs)}.`,
    draw: (theme) => ({
      x: { title: paidBps === null ? 'Further cost, bps' : 'Cost, bps', min: 0, max: curve[curve.length - 1].bps },
      y: { ...sharpeAxis(toPass), suggestedMin: 0, suggestedMax: 1.15 * shown(toPass) },
      series: [line('Sharpe', points, theme.main)],
      marks: [rule('y', shown(toPass), theme, 'to pass', 'end'), dot(at.bps, shown(at.sharpe), theme.main, theme)],
    }),
  };
}
