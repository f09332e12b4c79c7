import type { MapView } from '../../src/present/decision/parameters';
import { shown } from '../../src/present/format';
import type { ChartPlan } from './chart';
import { dot, line, sharpeAxis } from './parts';

/** The map of a single parameter. */
export function parameterLine(
  name: string,
  { across, cells: [cells] }: MapView,
  pick?: (trial: string) => void,
): ChartPlan {
  const audited = cells.findIndex((cell) => cell?.isAudited);
  const own = cells[audited]!.trial.sharpe;
  const values = cells.map((cell) => (cell ? shown(cell.trial.sharpe) : null));
  return {
    caption: `The Sharpe ratio by ${name}. The dot marks the audited trial, at ${across[audited]}.`,
    onPick: pick && ((index) => cells[index] && pick(cells[index].trial.name)),
    draw: (theme) => ({
      x: { title: name, type: 'category', labels: across },
      y: { ...sharpeAxis(own), suggestedMin: 0 },
      series: [line('Sharpe', values, theme.main)],
      marks: [dot(audited, shown(own), theme.hurdle, theme)],
    }),
  };
}
