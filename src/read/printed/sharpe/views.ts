// One strategy is often printed in several views: train and test, gross and net, daily and annual.
import { allWords, ownWords, type Figure } from './figure';
import { periodNamed, saysGross, stretchOf, type Stretch } from './labels';

/** "Daily Sharpe" often means annualised from daily returns. It does where the figure is this large. */
const LARGEST_PER_PERIOD: Record<string, number> = { daily: 0.2, weekly: 0.45, monthly: 0.9 };
const LEAST_WINDOWS = 3;
const TRAINING_CLOCK = /\b(?:epoch|episode|timestep)s?\b/i;
const VOLATILITY_LEVEL = /^(?:high|mid|medium|low)[ _-]vol(?:atility)?$/i;
const DATE_RANGE = /(?:19|20)\d\d[-/\d]* ?(?:to|->|[-–~]) ?(?:19|20)\d\d[-/\d]*/;

export function stretchOfFigure({ label, subject, heading, fields }: Figure): Stretch {
  if (Object.keys(fields).some((key) => /^(?:fold|split|year)$/i.test(key))) return 'period';
  return stretchOf(label) ?? stretchOf(subject) ?? stretchOf(heading) ?? 'whole';
}

export function periodOf({ label, sharpe }: Figure): string | undefined {
  const period = periodNamed(label);
  return period && Math.abs(sharpe) >= LARGEST_PER_PERIOD[period] ? undefined : period;
}

/** A model that is scored after each epoch is one trial, and its last score is its result. */
function withoutEarlierEpochs(figures: Figure[]): Figure[] {
  const isEpoch = (figure: Figure): boolean =>
    [ownWords(figure), ...Object.keys(figure.fields)].some((words) => TRAINING_CLOCK.test(words));
  const last = figures.findLast(isEpoch);
  return figures.filter((figure) => figure === last || !isEpoch(figure));
}

const differing = (labels: (string | undefined)[]): number => new Set(labels.filter(Boolean)).size;

/**
 * Lines that each have other dates are the windows of a walk forward.
 * High beside low volatility are regimes, although "low volatility" alone is a strategy.
 */
function withPeriodsNumbered(figures: Figure[]): Figure[] {
  const ranges = figures.map((figure) => DATE_RANGE.exec(ownWords(figure))?.[0]);
  const levels = figures.map((figure) => VOLATILITY_LEVEL.exec(figure.subject || figure.label)?.[0]);
  const areWindows = differing(ranges) >= LEAST_WINDOWS;
  const areRegimes = differing(levels) > 1;
  return figures.map((figure, at) => {
    const isPeriod = (areWindows && ranges[at]) || (areRegimes && levels[at]);
    return isPeriod ? { ...figure, fields: { fold: String(at) } } : figure;
  });
}

/** The view with the most figures is the one that a search compared. Of equals, the first in `views`. */
function commonest<View>(figures: Figure[], viewOf: (figure: Figure) => View, views: View[]): Figure[] {
  const own = figures.map(viewOf);
  const groups = views.map((view) => figures.filter((_, at) => own[at] === view));
  const most = groups.reduce((kept, group) => (group.length > kept.length ? group : kept));
  return most.length ? most : figures;
}

export function inOneView(all: Figure[]): Figure[] {
  const final = withPeriodsNumbered(withoutEarlierEpochs(all));
  const annual = commonest(final, (figure) => periodOf(figure) === undefined, [true, false]);
  const whole = commonest(annual, stretchOfFigure, ['whole', 'test', 'validation', 'train']);
  return commonest(whole, (figure) => saysGross(allWords(figure)), [false, true]);
}
