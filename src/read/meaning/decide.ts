// From the rules' scores and the user's word to the columns that are audited, and their kinds.
import { append } from '../../core/grouping';
import { isLevel, KINDS, type Kind } from '../../core/kinds';
import { refuse, type Question } from '../../core/refusal';
import { sharpeOf } from '../../stats/series/moments';
import { commonest } from '../table/layout';
import { quoted } from '../table/table';
import { askKind, kindsOf, type Candidate } from './candidate';
import type { Cast, PassedOver } from './cast';
import { toReturns } from './kinds';
import type { Neighbours } from './neighbours';
import type { ReadOptions } from './reading';
import { namesBenchmark, namesMeasure, says } from './vocabulary';

const MOST_ANSWERS = 8;

export const NO_RETURNS =
  'No returns, prices or equity were found here. Hurdle needs a column of numbers over time; name it "return" or "equity", or choose the column.';

function columnQuestion(candidates: Candidate[]): Question | undefined {
  const names = candidates.map(({ column }) => column.name).filter(Boolean);
  const answers = names.slice(0, MOST_ANSWERS).map((name) => ({ label: `Audit ${quoted(name)}`, value: name }));
  return answers.length ? { correction: 'column', answers } : undefined;
}

/** Says why each of the first columns was passed over, and offers them all the same. */
export function refuseColumns(passedOver: PassedOver[]): never {
  const likeliest = passedOver.toSorted((a, b) => +namesMeasure(b.candidate.name) - +namesMeasure(a.candidate.name));
  const reasons = likeliest
    .slice(0, 3)
    .map(({ candidate, because }) => ` ${quoted(candidate.column.name)} was passed over, because ${because}.`);
  return refuse(
    'no-returns',
    NO_RETURNS + reasons.join(''),
    columnQuestion(likeliest.map(({ candidate }) => candidate)),
  );
}

export function refuseUnrelated(because: string, strategies: Candidate[]): never {
  return refuse('no-returns', `This is no strategy’s result, because ${because}.`, columnQuestion(strategies));
}

/** Adjusted closes before closes, and closes before any other price. */
export function bestPrices({ prices, candles }: Neighbours): Candidate[] {
  const named = [...prices].filter(({ name }) => says(name, 'price'));
  const choices = [
    named.filter(({ name }) => /\badj/.test(name.words)),
    named.filter(({ name }) => /\bclose\b/.test(name.words)),
    named,
    candles.map(({ close }) => close),
  ];
  return choices.find(({ length }) => length) ?? [];
}

/** The benchmarks that the table holds, each once, and named ones before prices. */
export function benchmarksOf({ passedOver, neighbours }: Cast): Candidate[] {
  const all = passedOver.filter(({ role }) => role === 'benchmark').map(({ candidate }) => candidate);
  const prices = bestPrices(neighbours);
  const isOfPrice = (each: Candidate): boolean =>
    neighbours.prices.has(each) ||
    (neighbours.sameSeries.get(each) ?? []).some(({ other }) => neighbours.prices.has(other));
  const kept = new Set<Candidate>();
  const namedFirst = all.toSorted((a, b) => +namesBenchmark(b.name) - +namesBenchmark(a.name));
  for (const each of namedFirst.filter((candidate) => !isOfPrice(candidate))) {
    if (!neighbours.sameSeries.get(each)?.some(({ other }) => kept.has(other))) kept.add(each);
  }
  return [...kept, ...prices];
}

/** What the user has named or selected is audited whatever it is called. Undefined where they have said nothing. */
export function chosenByUser(found: Candidate[], all: Candidate[], options: ReadOptions): Candidate[] | undefined {
  const named = options.column === undefined ? undefined : all.find(({ column }) => column.name === options.column);
  if (named && found.includes(named)) return found;
  // One more variant joins a sweep. Beside a single strategy it takes its place.
  if (named) return found.length > 1 ? [...found, named] : [named];
  const selected = all.filter(({ column }) => column.selected);
  const selectedResults = found.filter(({ column }) => column.selected);
  if (selected.length) return selectedResults.length ? selectedResults : selected;
  if (!options.kind) return undefined;
  return found.length ? found : all.slice(-1);
}

/** A column that might be a strategy matters only if it would beat those that surely are. */
export function askIfClose({ strategies, passedOver }: Cast): void {
  const close = passedOver.filter(({ isClose, candidate }) => isClose && !candidate.profile.isFlat);
  if (!close.length) return;
  const sharpe = (each: Candidate): number => sharpeOf(toReturns(each.column.values, kindsOf(each)[0]));
  const best = strategies.reduce((a, b) => (sharpe(b) > sharpe(a) ? b : a));
  const rivals = close.filter(({ candidate }) => sharpe(candidate) > sharpe(best));
  if (!rivals.length) return;
  const [{ candidate, because }] = rivals;
  refuse(
    'ambiguous',
    `${quoted(candidate.column.name)} did better than ${quoted(best.column.name)}, but may be no strategy, because ${because}. Which is to be audited?`,
    columnQuestion([best, ...rivals.map((each) => each.candidate)]),
  );
}

/** A gain of 100% is written as this, where the column compounds to a curve beside it. */
const KIND_BY_SCALE: [scale: number, kind: Kind][] = [
  [1, 'returns'],
  [100, 'percent'],
  [10_000, 'bps'],
];

function kindsInTable(candidate: Candidate, { sameSeries }: Neighbours): Kind[] {
  const own = kindsOf(candidate);
  const scale = sameSeries.get(candidate)?.find(({ other, scale }) => scale && other.forms[0] === 'level')?.scale;
  if (!scale || candidate.forms[0] !== 'change' || own[0] === 'log') return own;
  const proved = KIND_BY_SCALE.find(([usual]) => Math.abs(scale / usual - 1) < 0.05);
  return proved ? [proved[1]] : own;
}

function groupOf({ name, column }: Candidate): string {
  const terms = [...name.terms].filter((term) =>
    ['returns', 'pnl', 'equity', 'log', 'cumulative', 'percent'].includes(term),
  );
  return `${name.stem ? '' : name.words} ${terms.sort().join()} ${column.kind} ${!column.percentSigns}`;
}

function areAlike(a: Kind, b: Kind): boolean {
  return (isLevel(a) && isLevel(b)) || [a, b].every((kind) => ['returns', 'percent', 'pnl'].includes(kind));
}

/** The kind that most of a group surely has. */
function usualKind(group: Candidate[], possible: Map<Candidate, Kind[]>): Kind | undefined {
  const moving = group.filter(({ profile }) => !profile.isFlat).map((each) => possible.get(each) ?? []);
  const sure = moving.filter(({ length }) => length === 1).map(([kind]) => kind);
  return sure.length >= moving.length / 2 ? commonest(sure) : undefined;
}

function fitsUsual({ profile, forms }: Candidate, own: Kind[], usual: Kind): boolean {
  if (profile.isFlat) return true;
  if (own.length === 1) return own[0] === usual || areAlike(own[0], usual);
  // No majority makes returns of a column that wanders like a level.
  const wouldBeReturns = forms.includes('change') && areAlike(usual, 'returns');
  return own.includes(usual) && !(wouldBeReturns && profile.roughness < 0.3);
}

/** Columns that are named alike are read alike: most of them settle the few that look different. */
export function settleKinds(audited: Candidate[], neighbours: Neighbours, chosen: Kind | undefined): Kind[] {
  if (chosen && !(chosen in KINDS)) refuse('bad-option', `The kind must be one of: ${Object.keys(KINDS).join(', ')}.`);
  if (chosen) return audited.map(() => chosen);
  const possible = new Map(audited.map((each) => [each, kindsInTable(each, neighbours)]));
  const groups = new Map<string, Candidate[]>();
  for (const each of audited) append(groups, groupOf(each), each);
  const settled = new Map<Candidate, Kind>();
  for (const group of groups.values()) {
    const usual = usualKind(group, possible);
    for (const each of group) {
      const own = possible.get(each) ?? [];
      if (usual && fitsUsual(each, own, usual)) settled.set(each, usual);
      else settled.set(each, own.length === 1 ? own[0] : askKind(each.column.name, own));
    }
  }
  return audited.map((each) => settled.get(each) as Kind);
}
