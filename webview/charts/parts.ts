// The lines, bars, marks and axes that the charts are made of.
import type { AnnotationOptions } from 'chartjs-plugin-annotation';
import type { Ratio } from '../../src/audit/report';
import { percent, sharpeUnit } from '../../src/present/format';
import type { Axis, Dataset } from './chart';
import type { Theme } from './theme';

export function line(label: string, data: unknown[], colour: string, dash: number[] = []): Dataset {
  return {
    type: 'line',
    label,
    data,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    borderDash: dash,
    pointRadius: data.length === 1 ? 3 : 0,
  };
}

export function bars(label: string, data: unknown[], colour: string | string[]): Dataset {
  return {
    type: 'bar',
    label,
    data,
    backgroundColor: colour,
    barPercentage: 0.9,
    categoryPercentage: 1,
    grouped: false,
    maxBarThickness: 36,
  };
}

export function rule(
  axis: 'x' | 'y',
  value: number,
  theme: Theme,
  text?: string,
  position: 'start' | 'end' = 'start',
): AnnotationOptions {
  return {
    type: 'line',
    scaleID: axis,
    value,
    borderColor: theme.text,
    borderWidth: 1,
    borderDash: [3, 3],
    label: {
      display: Boolean(text),
      content: text ?? null,
      position,
      color: theme.text,
      backgroundColor: theme.surface,
      padding: 2,
      font: { size: 11, weight: 'normal' },
    },
  };
}

export function dot(x: number, y: number, colour: string, theme: Theme): AnnotationOptions {
  return {
    type: 'point',
    xValue: x,
    yValue: y,
    radius: 5,
    backgroundColor: colour,
    borderColor: theme.surface,
    borderWidth: 1.5,
  };
}

export function sharpeAxis(example: Ratio): Axis {
  return { title: `Sharpe, ${sharpeUnit(example)}` };
}

export function shareAxis(title: string): Axis {
  return { title, min: 0, tick: percent };
}

export function trialsAxis(most: number): Axis {
  const names = ['1', '10', '100', '1k', '10k', '100k', '1M', '10M', '100M', '1B'];
  return {
    title: 'Trials',
    type: 'logarithmic',
    min: 1,
    max: most,
    tick: (value) => names.find((_, power) => value === 10 ** power),
  };
}

/** Turns a per-period Sharpe ratio into the unit that is shown. */
export function scaleOf(periodsPerYear: number | null): number {
  return Math.sqrt(periodsPerYear ?? 1);
}
