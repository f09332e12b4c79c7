// The audited trial's gains, beside the benchmark's, with the unseen rows in the cone that the backtest predicted.
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import type { EquityPoint, Performance } from '../../src/audit/decision/performance';
import { gainText } from '../../src/present/decision/expected';
import type { ChartPlan } from './chart';
import { line } from './parts';
import type { Theme } from './theme';

function unseenShade(start: number, theme: Theme): AnnotationOptions {
  return {
    type: 'box',
    xMin: start,
    backgroundColor: theme.grid,
    borderWidth: 0,
    drawTime: 'beforeDatasetsDraw',
    label: {
      display: true,
      content: 'unseen',
      position: { x: 'end', y: 'end' },
      color: theme.text,
      font: { size: 11, weight: 'normal' },
    },
  };
}

export function equityChart({ curve, compounded }: Performance): ChartPlan {
  const [first, last] = [curve[0], curve[curve.length - 1]];
  const unseen = curve.filter(({ cone }) => cone);
  const trace = (points: EquityPoint[], value: (point: EquityPoint) => number | null | undefined): unknown[] =>
    points.map((point) => ({ x: point.row, y: value(point) }));
  const labelAt = (row: number): string => (curve.find((point) => point.row >= row) ?? last).label;
  const theirs = curve.findLast((point) => point.benchmark !== null)?.benchmark ?? null;
  const caption = [
    `It gained ${gainText(last.gain, compounded)} from ${first.label} to ${last.label}.`,
    theirs !== null && `The benchmark gained ${gainText(theirs, compounded)}.`,
    unseen.length > 0 && 'The unseen rows are shaded, and the backtest gave them a 90% chance to end within the cone.',
  ];
  return {
    caption: caption.filter(Boolean).join(' '),
    draw: (theme) => {
      const series = [
        line(
          'Strategy',
          trace(curve, ({ gain }) => gain),
          theme.main,
        ),
      ];
      if (theirs !== null)
        series.push(
          line(
            'Benchmark',
            trace(curve, (point) => point.benchmark),
            theme.muted,
            [7, 3],
          ),
        );
      if (unseen.length) {
        const edge = (side: 'low' | 'high'): unknown[] => trace(unseen, ({ cone }) => cone?.[side]);
        series.push(line('Predicted', [...edge('high').reverse(), ...edge('low')], theme.hurdle, [2, 3]));
      }
      return {
        x: { title: '', min: first.row, max: last.row, tick: labelAt },
        y: { title: 'Gain', tick: (value) => gainText(value, compounded).replace(/\.0+(?=%|$)/, '') },
        series,
        marks: unseen.length ? [unseenShade(unseen[0].row, theme)] : [],
      };
    },
  };
}
