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
import { readTheme, useTheme, type Theme } from './theme';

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
  mostTicks?: number;
  /** For names, none of which can be guessed from the others. */
  everyTick?: boolean;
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
  /** Takes the index of the point nearest to a click. */
  onPick?(index: number): unknown;
  draw(theme: Theme): Drawing;
}

function scaleOf({ title, type = 'linear', tick, mostTicks = 8, everyTick, ...range }: Axis, theme: Theme): object {
  const callback = tick && { callback: (value: string | number) => tick(Number(value)) };
  return {
    ...range,
    type,
    offset: type === 'category',
    title: { display: Boolean(title), text: title, color: theme.text, padding: 2 },
    grid: { color: theme.grid, offset: false, display: type !== 'category' },
    border: { color: theme.muted },
    ticks: {
      color: theme.text,
      maxRotation: 0,
      maxTicksLimit: type === 'logarithmic' ? 100 : mostTicks,
      autoSkip: !everyTick,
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

const PRINT_EVENTS = ['beforeprint', 'afterprint'];

export function Plot({ chart: plan, quiet }: { chart: ChartPlan; quiet?: boolean }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart | null>(null);
  const theme = useTheme();
  useLayoutEffect(() => () => chart.current?.destroy(), []);
  useLayoutEffect(() => {
    const draw = (colours: Theme): void => {
      const drawing = plan.draw(colours);
      const data = { datasets: drawing.series as ChartDataset[] };
      const options = optionsOf(drawing, colours);
      options.onClick = (_, [nearest]) => nearest && plan.onPick?.(nearest.index);
      if (chart.current) Object.assign(chart.current, { data, options }).update('none');
      else chart.current = new Chart(canvas.current as HTMLCanvasElement, { type: 'line', data, options });
    };
    // Printing waits for nothing, so the chart takes the paper's size and colours at once.
    const redraw = (): void => {
      chart.current?.resize();
      draw(readTheme());
    };
    draw(theme);
    for (const event of PRINT_EVENTS) addEventListener(event, redraw);
    return () => PRINT_EVENTS.forEach((event) => removeEventListener(event, redraw));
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
