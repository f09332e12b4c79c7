// What a report says about how its input was read.
import { isAdditive, KINDS } from '../../core/kinds';
import type { InputFacts } from '../../present/reading';
import { askKind } from '../../read/meaning/candidate';
import type { Series } from '../../read/meaning/series';
import { moments } from '../../stats/series/moments';
import type { Log } from '../../trials/logs';
import type { AuditInputs } from './inputs';

export type ReadFacts = Omit<InputFacts, 'path' | 'part'>;

export const NO_INPUT = {
  readAs: 'a Sharpe ratio without its returns',
  leftOut: {},
  passedOver: [],
  problems: [],
  reported: null,
};
export const NORMAL_ASSUMED =
  'The returns are not at hand, so they are assumed to be normal and without memory. Fat tails or smoothing would make this verdict worse.';
const NO_RATE_OFF_MONEY =
  'No risk-free rate is taken off money or trades, since there is no balance that would earn it.';
const MARKET_DATA = 'This looks like market data, which is audited on request and is not recorded as a trial.';

/** The unit only matters once a risk-free rate comes off. It is open when both readings give an unusual volatility. */
export function requireUnit({ name, kind, returns, unitGuessed }: Series, periodsPerYear: number | null): void {
  const asFractions = moments(returns).deviation * (kind === 'percent' ? 100 : 1) * Math.sqrt(periodsPerYear ?? 0);
  if (unitGuessed && asFractions > 1.5 && asFractions < 4) askKind(name, ['returns', 'percent']);
}

export function inputFactsOf(inputs: AuditInputs, { kind, reported }: Series, hasRiskFree: boolean): ReadFacts {
  const { reading, sheets, part } = inputs;
  const notes = [...(reading?.table.notes ?? []), ...(reading?.notes ?? [])];
  if (isAdditive(kind) && hasRiskFree) notes.push(NO_RATE_OFF_MONEY);
  if (reading?.market) notes.push(MARKET_DATA);
  if (sheets.length > 1) notes.push(`The file holds ${sheets.length} tables of returns; this is ${part}.`);
  return {
    readAs: KINDS[kind],
    leftOut: reading?.table.leftOut ?? {},
    passedOver: reading?.passedOver ?? [],
    problems: reading?.problems ?? [],
    reported: reported ?? null,
    notes,
  };
}

export function logFactsOf({ table }: Log, notes: string[]): ReadFacts {
  return {
    ...NO_INPUT,
    readAs: 'annual Sharpe ratios',
    leftOut: table.leftOut ?? {},
    problems: table.problems ?? [],
    notes: [NORMAL_ASSUMED, ...notes],
  };
}
