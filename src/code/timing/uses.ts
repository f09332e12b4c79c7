// Uses of the future that never meet a return: a signal, or an indicator that a function hands back.
import type { Call, Run } from '../evaluator/run';
import { dataOf, is, partsOf, timingOf, type Value } from '../evaluator/values';
import type { Place } from '../syntax/tree';
import { confirm, leakOf, peeksAfter } from './earnings';
import { isSeries, PRICES, type Leak, type Peek, type Timing } from './timing';
import * as vocabulary from './vocabulary';

export function excuse(run: Run, peeks: Peek[]): void {
  for (const { at } of peeks) run.notes.excused.add(at);
}

export function notePlot(run: Run, values: Value[]): void {
  for (const { at } of values.flatMap((value) => timingOf(value).peeks)) run.notes.plotted.add(at);
}

function unintended(timing: Timing): Peek[] {
  return isSeries(timing)
    ? peeksAfter(timing, 0).filter(({ deliberate, sample }) => !deliberate && !sample?.assumed)
    : [];
}

function namedTiming(run: Run, timing: Timing, name: string, at: Place): Timing {
  if (vocabulary.namesStrategyReturn(name)) confirm(run, timing, 'named');
  else if (vocabulary.namesReturn(name) || /^(?:results?|net|gross|earn\w*)$/.test(name)) confirm(run, timing, 'added');
  const isForwardReturn = timing.covers !== undefined && timing.covers.to > 0;
  const isLabel = vocabulary.namesTarget(name) || vocabulary.namesFuture(name) || isForwardReturn;
  if (isLabel && timing.peeks.length)
    return { ...timing, peeks: timing.peeks.map((peek) => ({ ...peek, deliberate: true })) };
  if (timing.covers) return timing;
  const isPosition = vocabulary.namesPosition(name);
  if ((isPosition || vocabulary.namesOrder(name)) && timing.chosen) {
    // `buy_sell` is as often a classifier's label as an order.
    const unlabelled = unintended(timing).filter(({ likeLabel }) => isPosition || !likeLabel);
    // The next item of a list that is not prices may be anything.
    const peeks = unlabelled.filter(({ kind }) => kind !== 'later-row' || PRICES in timing.newest);
    if (peeks.length && !run.counting) run.notes.doubts.push({ use: 'signal', at, peeks });
  }
  if (isPosition) return { ...timing, stance: 'named', decidedAt: at };
  if (vocabulary.namesOrder(name)) return { ...timing, decidedAt: at };
  // Positions in a list are no market data.
  if (/(?:^|_)(?:idxs?|indices|indexes)$/.test(name)) return { ...timing, newest: {} };
  return vocabulary.namesWeight(name) ? { ...timing, stance: 'weights', decidedAt: at } : timing;
}

/** A value as it takes a name, which may say what it is for. */
export function named(run: Run, value: Value, name: string, at: Place): Value {
  if (!is(value, 'data') || value.made || value.columns?.size) return value;
  const timing = namedTiming(run, value.timing, name, at);
  return timing === value.timing ? value : { ...value, timing };
}

function isWithin(inner: Place, outer: Place): boolean {
  return inner.source === outer.source && inner.from >= outer.from && inner.to <= outer.to;
}

/** The peeks that make a value a leaky indicator. Without a name that says it is one, it must look like one. */
function indicatorPeeks(timing: Timing, isNamedIndicator: boolean): Peek[] {
  // A return is an outcome, and a price from a later row is where a trade is filled.
  const isOutcome = timing.covers?.earned || (timing.covers?.to ?? 0) > 0;
  const peeks = unintended(timing).filter(
    ({ kind, likeLabel }) => !likeLabel && kind !== 'scored-on-training' && kind !== 'fit-before-split',
  );
  if (isOutcome) return [];
  if (isNamedIndicator) return peeks;
  const isFromPrices = PRICES in timing.newest && timing.level === undefined && !timing.covers;
  return isFromPrices ? peeks.filter(({ kind }) => kind !== 'whole-sample' || timing.chosen) : [];
}

/** Notes what a function hands back: its result, or the frames that it changed in place. */
export function noteResult(run: Run, { definition, self }: Call, value: Value, at: Place): void {
  if (run.counting) return;
  const names = [definition.name, is(self, 'instance') ? self.of.name : ''];
  if (names.some((name) => vocabulary.namesTarget(name) || vocabulary.namesFuture(name))) {
    excuse(
      run,
      timingOf(value).peeks.filter((peek) => isWithin(peek.at, definition)),
    );
    return;
  }
  const parts = is(value, 'data') ? [dataOf(value.timing), ...partsOf(value)] : partsOf(value);
  const isIndicator = names.some(vocabulary.namesIndicator);
  if (!isIndicator) for (const part of parts) confirm(run, timingOf(part), 'added');
  const isForReturns = !isIndicator && vocabulary.namesReturn(definition.name);
  if (!definition.name || isForReturns || vocabulary.namesReport(definition.name)) return;
  const peeks = parts.flatMap((part) => indicatorPeeks(timingOf(part), isIndicator));
  const followed = run.statement !== undefined;
  if (peeks.length) run.notes.doubts.push({ use: 'indicator', at, peeks: [...new Set(peeks)], followed });
}

/** The leaks of a finished pass. Each peek is reported once, at its most telling use. */
export function leaksOf({ notes }: Run): Leak[] {
  const standing = notes.doubts.flatMap(({ use, at, peeks, followed }) => {
    if (followed && notes.backtests) return [];
    const isHarmless = (origin: Place): boolean =>
      notes.excused.has(origin) || (use === 'indicator' && notes.plotted.has(origin));
    const left = peeks.filter((peek) => !isHarmless(peek.at));
    const kinds = new Set(left.map(({ kind }) => kind));
    return [...kinds].map((kind) =>
      leakOf(
        left.filter((peek) => peek.kind === kind),
        use,
        at,
      ),
    );
  });
  const signalsFirst = standing.sort((a, b) => Number(b.use === 'signal') - Number(a.use === 'signal'));
  const blamed = new Set<Place>();
  return [...notes.leaks, ...signalsFirst].filter(({ kind, at, origins }) => {
    const causes = kind === 'same-bar' || !origins.length ? [at] : origins;
    const isNew = causes.some((cause) => !blamed.has(cause));
    for (const cause of causes) blamed.add(cause);
    return isNew;
  });
}
