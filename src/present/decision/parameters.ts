// The map of parameters: its verdict in words, and its cells for any two axes.
import type { ParameterAxis, Parameters } from '../../audit/decision/parameters';
import type { TrialRow } from '../../audit/report';
import { plural, sharpe } from '../format';

const SHAPES: Record<NonNullable<Parameters['shape']>, string> = {
  plateau: 'A plateau: the result does not hang on the exact parameters, though neighbours also share their luck.',
  slope: 'A slope: a step in the parameters costs a good part of the result.',
  spike: 'A spike: most of the result is gone one step away, as it is when a pick is lucky.',
};

export function parametersFinding({ shape, neighbours, neighbourCount, onGrid }: Parameters): string {
  const near = plural(neighbourCount, onGrid ? 'neighbour' : 'nearest trial');
  return `${shape ? `${SHAPES[shape]} ` : ''}The median Sharpe ratio of its ${near} is ${sharpe(neighbours)}.`;
}

export interface MapCell {
  /** The audited trial where it lies in this cell, and else the best one there. */
  trial: TrialRow;
  trials: number;
  isAudited: boolean;
}

export interface MapView {
  /** The labels across and down. Down has one, empty, for a single axis. */
  across: string[];
  down: string[];
  /** By row, then by column. */
  cells: (MapCell | undefined)[][];
}

/** An axis with more values than this is cut into bands of neighbouring values. */
const MOST_BANDS = 16;
const MOST_POINTS = 200;

interface Bands {
  labels: string[];
  bandOf(place: number[]): number;
}

const valueText = (value: string | number): string =>
  typeof value === 'number' && !Number.isInteger(value) ? String(Number(value.toPrecision(3))) : String(value);

function bandsOf(axes: ParameterAxis[], axis: number | undefined, most: number): Bands {
  if (axis === undefined) return { labels: [''], bandOf: () => 0 };
  const { values } = axes[axis];
  const size = Math.ceil(values.length / most);
  const labels = Array.from({ length: Math.ceil(values.length / size) }, (_, band) => {
    const [first, last] = [values[band * size], values[Math.min(values.length, (band + 1) * size) - 1]];
    return first === last ? valueText(first) : `${valueText(first)}–${valueText(last)}`;
  });
  return { labels, bandOf: (place) => Math.floor(place[axis] / size) };
}

/** `across` and `down` index the axes. Without `down` the map is a line. */
export function mapView(
  { axes, places }: Parameters,
  trials: TrialRow[],
  audited: string,
  across: number,
  down?: number,
): MapView {
  const columns = bandsOf(axes, across, down === undefined ? MOST_POINTS : MOST_BANDS);
  const rows = bandsOf(axes, down, MOST_BANDS);
  const cells = rows.labels.map(() => columns.labels.map((): MapCell | undefined => undefined));
  places.forEach((place, index) => {
    if (!place) return;
    const trial = trials[index];
    const isAudited = trial.name === audited;
    const cell = (cells[rows.bandOf(place)][columns.bandOf(place)] ??= { trial, trials: 0, isAudited });
    cell.trials++;
    const isBetter = !cell.isAudited && trial.sharpe.perPeriod > cell.trial.sharpe.perPeriod;
    if (isAudited || isBetter) Object.assign(cell, { trial, isAudited });
  });
  return { across: columns.labels, down: rows.labels, cells };
}
