// One sentence for each leak, on what is known too early. None quotes the user's code.
import { lineOf } from '../syntax/tree';
import type { Leak, PeekKind } from './timing';

const USERS: Record<Leak['use'], string> = {
  position: 'This position',
  signal: 'This signal',
  features: 'A feature of this model',
  indicator: 'The indicator that this returns',
  score: 'This score',
  split: 'This split',
  fill: 'This order',
};

const KNOWLEDGE: Record<PeekKind, (where: string) => string> = {
  'negative-shift': (where) => `knows a later bar, through the negative shift ${where}`,
  'later-row': (where) => `knows a later bar, through the index ${where}`,
  'centred-window': (where) => `knows later bars, through the two-sided window ${where}`,
  'backward-fill': (where) => `knows later values, which fill the missing ones ${where}`,
  'slower-timeframe': (where) => `knows a slower bar before it has closed, since the bars made ${where} are not lagged`,
  'whole-sample': (where) => `knows later bars, through a statistic of the whole sample ${where}`,
  'fit-before-split': (where) => `knows later rows, through a transform that is fitted to all of them ${where}`,
  'scored-on-training': (where) => `comes from a model that was fitted to the same rows ${where}`,
};

function whereOf({ at, origins: [origin = at] }: Leak): string {
  const cell = origin.source.cell === at.source.cell ? '' : ` of cell ${origin.source.cell}`;
  return `on line ${lineOf(origin)}${cell}`;
}

export function messageOf(leak: Leak): string {
  const { kind, use } = leak;
  if (kind === 'shuffled-split')
    return 'This split mixes the times of a series, so the model trains on rows after those that test it.';
  if (kind !== 'same-bar') return `${USERS[use]} ${KNOWLEDGE[kind](whereOf(leak))}.`;
  if (use === 'fill') return 'This order is filled at a price from before the close that decided it.';
  return 'This position is decided from the bar whose return it earns, so it knows that return.';
}
