import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
  type ChartDataset,
  type ChartOptions,
} from 'chart.js';
import annotationPlugin, { type AnnotationOptions } from 'chartjs-plugin-annotation';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useTheme, type Theme } from './theme';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
  annotationPlugin,
);

export interface Axis {
  title: string;
  type?: 'linear' | 'logarithmic' | 'category';
  labels?: string[];
  min?: number;
  max?: number;
  suggestedMin?: number;
  suggestedMax?: number;
  /** Undefined leaves the tick out. */
  tick?(value: number): string | undefined;
}

export type Dataset = ChartDataset<'line' | 'bar', unknown[]>;

export interface Drawing {
  x: Axis;
  y: Axis;
  series: Dataset[];
  marks?: AnnotationOptions[];
  horizontal?: boolean;
}

export interface ChartPlan {
  /** Says what the chart shows, to those who see it and to those who do not. */
  caption: string;
  draw(theme: Theme): Drawing;
}

function scaleOf({ title, type = 'linear', tick, ...range }: Axis, theme: Theme): object {
  const callback = tick && { callback: (value: string | number) => tick(Number(value)) };
  return {
    ...range,
    type,
    offset: type === 'category',
    title: { display: true, text: title, color: theme.text, padding: 2 },
    grid: { color: theme.grid, offset: false, display: type !== 'category' },
    border: { color: theme.muted },
    ticks: {
      color: theme.text,
      maxRotation: 0,
      maxTicksLimit: type === 'logarithmic' ? 100 : 8,
      autoSkipPadding: 8,
      font: { size: 11 },
      ...callback,
    },
  };
}

function optionsOf({ x, y, series, marks = [], horizontal }: Drawing, theme: Theme): ChartOptions {
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: 'en-US',
    indexAxis: horizontal ? 'y' : 'x',
    interaction: { mode: 'nearest', intersect: false },
    scales: { x: scaleOf(x, theme), y: scaleOf(y, theme) },
    plugins: {
      legend: {
        display: series.length > 1,
        position: 'bottom',
        onClick: () => undefined,
        labels: {
          color: theme.text,
          boxWidth: 16,
          boxHeight: series[0].type === 'bar' ? 8 : 0,
          padding: 8,
          font: { size: 11 },
        },
      },
      annotation: { annotations: marks },
    },
  };
}

export function Plot({ chart: plan, quiet }: { chart: ChartPlan; quiet?: boolean }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart | null>(null);
  const theme = useTheme();
  useLayoutEffect(() => () => chart.current?.destroy(), []);
  useLayoutEffect(() => {
    const drawing = plan.draw(theme);
    const [data, options] = [{ datasets: drawing.series as ChartDataset[] }, optionsOf(drawing, theme)];
    if (chart.current) Object.assign(chart.current, { data, options }).update('none');
    else chart.current = new Chart(canvas.current as HTMLCanvasElement, { type: 'line', data, options });
  }, [plan, theme]);
  return (
    <figure>
      <div class="canvas">
        <canvas ref={canvas} role="img" aria-label={plan.caption} />
      </div>
      {!quiet && <figcaption aria-hidden="true">{plan.caption}</figcaption>}
    </figure>
  );
}
