// Where each trial lies among the search's parameters, and how the audited one's neighbours did.
import { median } from '../../stats/series/moments';
import type { Ratio } from '../report';
import type { Params } from './parameter-names';

export interface ParameterAxis {
  name: string;
  /** Ascending where they are numbers. */
  values: (string | number)[];
}

export interface Parameters {
  axes: ParameterAxis[];
  /** For each row of the table of trials, its index on each axis; null for a trial that is off the map. */
  places: (number[] | null)[];
  /** The median of the trials one step away, diagonals too. */
  neighbours: Ratio;
  neighbourCount: number;
  /** False where the trials lie on no grid, and the nearest ones stand in. */
  onGrid: boolean;
  /** Null unless the audited Sharpe ratio is positive. */
  shape: 'plateau' | 'slope' | 'spike' | null;
}

/** The neighbours keep at least this share of the Sharpe ratio on a plateau, and less than that on a spike. */
const PLATEAU = 0.75;
const SPIKE = 0.5;
const LEAST_TRIALS = 3;
const NEAREST = 8;
const MOST_AXES = 12;
/** A grid on which the trials fill less than this share of the cells is a random search. */
const LEAST_FILL = 0.1;

const isOrdered = ({ values }: ParameterAxis): boolean => values.every((value) => typeof value === 'number');

function axesOf(trials: Map<string, string | number>[], own: Params): ParameterAxis[] {
  const axes = own.map(([name]): ParameterAxis => {
    const axis = { name, values: [...new Set(trials.flatMap((trial) => trial.get(name) ?? []))] };
    if (isOrdered(axis)) axis.values.sort((a, b) => Number(a) - Number(b));
    return axis;
  });
  // A word that every trial has its own of is a name, and no parameter.
  const isParameter = (axis: ParameterAxis): boolean =>
    axis.values.length > 1 && (isOrdered(axis) || axis.values.length < trials.length);
  return axes.filter(isParameter).slice(0, MOST_AXES);
}

/** `params` and `sharpes` are by trial. Null where no number varies among trials like the audited one. */
export function parametersOf(
  params: (Params | undefined)[],
  sharpes: number[],
  audited: number,
  ratio: (perPeriod: number) => Ratio,
): Parameters | null {
  const own = params[audited];
  if (!own) return null;
  const byName = params.map((each) => each && new Map(each));
  const axes = axesOf(
    byName.filter((each) => each !== undefined),
    own,
  );
  const ordered = axes.map(isOrdered);
  if (!ordered.includes(true)) return null;
  const indices = axes.map(({ values }) => new Map(values.map((value, index) => [value, index])));
  const places = sharpes.map((_, trial) => {
    const place = axes.map(({ name }, axis) => indices[axis].get(byName[trial]?.get(name) ?? NaN) ?? -1);
    return place.includes(-1) ? null : place;
  });
  const centre = places[audited] ?? [];
  const mapped = places.flatMap((place, trial) =>
    place ? [{ sharpe: sharpes[trial], steps: place.map((index, axis) => Math.abs(index - centre[axis])) }] : [],
  );
  // Words have no order, so a neighbour shares them.
  const others = mapped.filter(
    ({ steps }) => steps.some(Boolean) && steps.every((step, axis) => ordered[axis] || !step),
  );
  if (mapped.length < LEAST_TRIALS || !others.length) return null;

  const adjacent = others.filter(({ steps }) => steps.every((step) => step <= 1));
  const cells = axes.reduce((product, { values }) => product * values.length, 1);
  const onGrid = adjacent.length > 0 && mapped.length >= LEAST_FILL * cells;
  const distance = ({ steps }: { steps: number[] }): number =>
    Math.hypot(...steps.map((step, axis) => step / axes[axis].values.length));
  const near = onGrid ? adjacent : others.sort((a, b) => distance(a) - distance(b)).slice(0, NEAREST);
  const neighbours = median(near.map(({ sharpe }) => sharpe));
  return {
    axes,
    places,
    neighbours: ratio(neighbours),
    neighbourCount: near.length,
    onGrid,
    shape: sharpes[audited] > 0 ? shapeOf(neighbours / sharpes[audited]) : null,
  };
}

function shapeOf(kept: number): Parameters['shape'] {
  if (kept >= PLATEAU) return 'plateau';
  return kept < SPIKE ? 'spike' : 'slope';
}
