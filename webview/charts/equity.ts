// The audited trial's gains, beside the benchmark's, with the unseen rows in the cone that the backtest predicted.
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import type { EquityPoint, Performance } from '../../src/audit/decision/performance';
import { gainText } from '../../src/present/decision/expected';
import type { Axis, ChartPlan } from './chart';
import { line } from './parts';
import type { Theme } from './theme';

/** Past this gain, early years would lie flat on a linear axis. */
const STEEP_GAIN = 4;

function gainAxis(compounded: boolean): Axis {
  return { title: 'Gain', tick: (value) => gainText(value, compounded).replace(/\.0+(?=%|$)/, '') };
}

function wealthAxis(min: number): Axis {
  const isRound = (value: number): boolean => /^[13]e/.test(value.toExponential());
  return {
    title: 'Growth of 1',
    type: 'logarithmic',
    min,
    tick: (value) => (isRound(value) ? `${value}×` : undefined),
  };
}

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
    points.map((point) => ({ x: point.row, y: (value(point) ?? NaN) + Number(isSteep) }));
  // Over years, the month is enough, and leaves room for more ticks.
  const spansYears = Number(last.label.slice(0, 4)) - Number(first.label.slice(0, 4)) > 1;
  const labelAt = (row: number): string => {
    const { label } = curve.find((point) => point.row >= row) ?? last;
    return spansYears ? label.slice(0, 'YYYY-MM'.length) : label;
  };
  const gains = curve.flatMap(({ gain, benchmark, cone }) => [gain, benchmark ?? 0, cone?.low ?? 0, cone?.high ?? 0]);
  const isSteep = compounded && Math.max(...gains) > STEEP_GAIN && Math.min(...gains) > -1;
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
        x: { title: '', min: first.row, max: last.row, tick: labelAt, mostTicks: spansYears ? 5 : 3 },
        y: isSteep ? wealthAxis(1 + Math.min(...gains)) : gainAxis(compounded),
        series,
        marks: unseen.length ? [unseenShade(unseen[0].row, theme)] : [],
      };
    },
  };
}
