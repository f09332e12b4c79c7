// The Sharpe ratio to expect: one estimate of the audited trial's true ratio, from whatever is known of the search.
import { fieldOf } from '../../stats/forecast/field';
import { afterMeasuring, estimateOf, meanOfMixture, type Component, type Estimate } from '../../stats/forecast/mixture';
import { trueSharpe } from '../../stats/forecast/true-sharpe';
import type { Moments } from '../../stats/series/moments';
import type { Count, ScoredTrial } from '../count';
import type { Ratio } from '../report';

export interface Expected {
  sharpe: Ratio;
  /** The 90% range. */
  low: Ratio;
  high: Ratio;
  /** What is known of the other trials: their returns, their Sharpe ratios, their number, or that there are none. */
  basis: 'returns' | 'log' | 'count' | 'alone';
  /** Whether unseen rows have entered it. */
  withUnseen: boolean;
}

export interface SearchFacts {
  count: Count;
  /** The distinct trials that are known by name, and the index of the audited one among them. */
  trials: Pick<ScoredTrial, 'sharpe' | 'observations' | 'flat'>[];
  audited: number;
  /** The standard error of its per-period Sharpe ratio. */
  error: number;
  periodsPerYear: number | null;
  /** The returns of `trials`, where they are at hand. */
  returns?: { columns: Float64Array[]; described: Moments[] };
  /** For a winner that was built: how many independent trials the building amounts to. */
  builtFrom?: number;
}

export interface Belief {
  components: Component[];
  /** Annual ratios are per-period ones times this. */
  scale: number;
  basis: Expected['basis'];
  withUnseen: boolean;
}

/** The priors are annual. A sample of unknown frequency is taken to be as long as the usual backtest. */
const USUAL_YEARS = 5;
/** A trial this many errors below 0 is a plain loser, which says nothing of how good the best may be. */
const PLAIN_LOSER = -2.5;

export function beliefOf({ count, trials, audited, error, periodsPerYear, returns, builtFrom }: SearchFacts): Belief {
  const own = trials[audited];
  const scale = Math.sqrt(periodsPerYear ?? own.observations / USUAL_YEARS);
  const isRival = (sharpe: number): boolean => own.sharpe <= 0 || sharpe > PLAIN_LOSER * error;
  const comparable = [...trials.keys()].filter((trial) => {
    const { flat, observations } = trials[trial];
    return !flat && observations >= own.observations / 2;
  });
  const rivals = builtFrom ? [audited] : comparable.filter((trial) => isRival(trials[trial].sharpe));
  const hasField = returns !== undefined && rivals.length > 1 && comparable.length > count.comparable.length;
  const logged = hasField || builtFrom ? [] : count.comparable;
  const sharpes = [...rivals.map((trial) => trials[trial].sharpe), ...logged.filter(isRival)];
  const unknown = builtFrom
    ? Math.max(builtFrom, count.charged) - 1
    : count.charged - comparable.length - logged.length;
  const place = rivals.indexOf(audited);
  const ofRivals = <Item>(items: Item[]): Item[] => rivals.map((trial) => items[trial]);
  const noise = (error * scale) ** 2;
  const alone = trueSharpe({ sharpes: [own.sharpe * scale], audited: 0, noise, field: null, unknown: 0 });
  const searched = trueSharpe({
    sharpes: sharpes.map((sharpe) => sharpe * scale),
    audited: place,
    noise,
    field: hasField ? fieldOf(ofRivals(returns.columns), ofRivals(returns.described), place) : null,
    unknown,
  });
  // A study may hold unrelated strategies, so better ones beside this trial must not raise what to expect of it.
  const lower = meanOfMixture(searched) <= meanOfMixture(alone) ? searched : alone;
  const components = atMost(lower, Math.max(0, own.sharpe * scale));
  return { components, scale, withUnseen: false, basis: basisOf(hasField, sharpes.length, count.charged) };
}

/** The priors allow for real edges, and on a short sample that hope would outweigh a poor backtest. */
function atMost(belief: Component[], most: number): Component[] {
  const excess = meanOfMixture(belief) - most;
  return excess > 0 ? belief.map((component) => ({ ...component, mean: component.mean - excess })) : belief;
}

function basisOf(hasField: boolean, known: number, total: number): Expected['basis'] {
  if (hasField) return 'returns';
  if (known > 1) return 'log';
  return total > 1 ? 'count' : 'alone';
}

/** `sharpe` and `error` are per period. */
export function withUnseen(belief: Belief, sharpe: number, error: number): Belief {
  const { components, scale } = belief;
  return { ...belief, withUnseen: true, components: afterMeasuring(components, sharpe * scale, (error * scale) ** 2) };
}

export function expectedOf(belief: Belief, ratio: (perPeriod: number) => Ratio): Expected {
  const estimate = estimateOf(belief.components);
  const at = (key: keyof Estimate): Ratio => ratio(estimate[key] / belief.scale);
  return { sharpe: at('mean'), low: at('low'), high: at('high'), basis: belief.basis, withUnseen: belief.withUnseen };
}
