// Gives each column of a table its role, and leaves one column for each strategy.
import { quoted } from '../table/table';
import { kindsOf, type Candidate } from './candidate';
import { neighboursOf, type Neighbours } from './neighbours';
import { findCostLevels, findSum } from './relations/parts';
import { ROLE_RULES, type Role } from './rules/roles';
import { CLEAR_LEAD, rank, scoreOf, type Scored } from './scoring';
import { namesMeasure, says } from './vocabulary';

export interface PassedOver {
  candidate: Candidate;
  role: Role;
  because: string;
  /** It came so close to being a strategy that the user is asked, where that would change the result. */
  isClose?: boolean;
}

export interface Cast {
  strategies: Candidate[];
  passedOver: PassedOver[];
  /** For a strategy that stands here at several cost levels, all of them, the cheapest first. */
  costLevels: Map<Candidate, Candidate[]>;
  neighbours: Neighbours;
}

const SURE_BENCHMARK = 10;
/** Enough for one name or one relation. */
const SURE_TASK = 6;

/** What a column that is no strategy does. Each reason against it adds to "other", so a known task comes first. */
function roleAmong(rivals: Scored<Role>[], columns: number): Pick<PassedOver, 'role' | 'because'> {
  const task = rivals.find(({ choice, score }) => choice !== 'other' && choice !== 'benchmark' && score >= SURE_TASK);
  const [best] = rivals;
  if (!best) return { role: 'other', because: 'its values look like neither returns nor an equity curve' };
  if (best.choice !== 'benchmark') return { role: (task ?? best).choice, because: (task ?? best).because };
  // A guess is enough to keep a column from winning, but not to judge a strategy against it, unless it is the only other.
  const isGuess = best.score < SURE_BENCHMARK && columns > 2;
  return { role: isGuess ? 'other' : 'benchmark', because: best.because };
}

/** Undefined for a strategy. */
function passOver(candidate: Candidate, table: Neighbours): PassedOver | undefined {
  const ranking = rank(ROLE_RULES, { ...candidate, self: candidate, table });
  const rivals = ranking.filter(({ choice }) => choice !== 'strategy');
  const own = scoreOf(ranking, 'strategy');
  const lead = own - (rivals[0]?.score ?? 0);
  if (own > 0 && (!rivals.length || lead >= CLEAR_LEAD)) return undefined;
  const couldBeResult = (candidate.isReturnLike || candidate.isCurve) && !says(candidate.name, 'otherField');
  const isClose = lead > -CLEAR_LEAD && couldBeResult;
  return { candidate, ...roleAmong(rivals, table.all.length), isClose };
}

/** Of one series in several kinds, the most direct. Money is last, since its scale moves with the balance. */
const KINDS_BY_PREFERENCE = ['returns', 'log', 'gross', 'percent', 'bps', 'equity', 'prices', 'cumulative'];

function preferenceOf(candidate: Candidate): number {
  const kinds = kindsOf(candidate);
  const place = KINDS_BY_PREFERENCE.indexOf(kinds[0]);
  const isUnsettled = kinds.length > 1;
  return (place < 0 ? 10 : place) + (isUnsettled ? 20 : 0) + (namesMeasure(candidate.name) ? 0 : 0.5);
}

function otherKinds(strategies: Candidate[], { sameSeries }: Neighbours): PassedOver[] {
  // P&L may be tied to the returns only through the equity that both give.
  const keptFor = new Map<Candidate, Candidate>();
  const linked = strategies.filter((each) => sameSeries.has(each));
  const passedOver: PassedOver[] = [];
  for (const candidate of linked.sort((a, b) => preferenceOf(a) - preferenceOf(b))) {
    const kept = sameSeries.get(candidate)?.flatMap(({ other }) => keptFor.get(other) ?? [])[0];
    keptFor.set(candidate, kept ?? candidate);
    if (kept)
      passedOver.push({ candidate, role: 'other', because: `it is the same series as ${quoted(kept.column.name)}` });
  }
  return passedOver;
}

/** The cost that a name states, such as 5 for "ret_5bps". */
export function costBpsOf({ name }: Candidate): number | undefined {
  const stated = /(\d+(?: \d+(?= ?bp))?) ?bps?\b/.exec(says(name, 'bps') ? name.words : '')?.[1];
  return stated === undefined ? undefined : Number(stated.split(' ').at(-1));
}

/** The cheapest level that is not free. */
function chosenLevel(levels: Candidate[]): Candidate {
  return costBpsOf(levels[0]) ? levels[0] : levels[1];
}

function otherCostLevels(costLevels: Cast['costLevels']): PassedOver[] {
  return [...costLevels].flatMap(([chosen, levels]) =>
    levels
      .filter((level) => level !== chosen)
      .map((candidate) => {
        const when = levels.indexOf(candidate) < levels.indexOf(chosen) ? 'before costs' : 'at a higher cost';
        return { candidate, role: 'other' as const, because: `it is ${quoted(chosen.column.name)} ${when}` };
      }),
  );
}

/** Where costs are not a plain charge on each row, the names still tell gross from net. */
function grossByName(strategies: Candidate[]): PassedOver[] {
  const netStems = new Set(strategies.filter(({ name }) => !says(name, 'gross')).map(({ name }) => name.stem));
  return strategies
    .filter(({ name }) => says(name, 'gross') && netStems.has(name.stem))
    .map((candidate) => ({ candidate, role: 'other', because: 'it is before costs' }));
}

function partsOfSum(strategies: Candidate[]): PassedOver[] {
  const gains = strategies.filter(({ isReturnLike }) => isReturnLike);
  const total = findSum(gains);
  return gains
    .filter((each) => total && each !== total)
    .map((candidate) => ({ candidate, role: 'other', because: `it is a part of ${quoted(total?.column.name ?? '')}` }));
}

/** A backtester's adapter has said which columns matter. */
function declaredRole(candidate: Candidate): PassedOver | undefined {
  const { kind, benchmark } = candidate.column;
  if (benchmark) return { candidate, role: 'benchmark', because: 'it is the backtester’s benchmark' };
  return kind ? undefined : { candidate, role: 'other', because: 'the backtester keeps its result in another column' };
}

export function castOf(all: Candidate[]): Cast {
  const isDeclared = all.some(({ column }) => column.kind);
  const neighbours = neighboursOf(isDeclared ? [] : all);
  const cast: Cast = { strategies: all, passedOver: [], costLevels: new Map(), neighbours };
  const drop = (dropped: PassedOver[]): void => {
    const gone = new Set(dropped.map(({ candidate }) => candidate));
    cast.strategies = cast.strategies.filter((each) => !gone.has(each));
    cast.passedOver = cast.passedOver.concat(dropped);
  };
  drop(all.flatMap((each) => (isDeclared ? declaredRole(each) : passOver(each, neighbours)) ?? []));
  if (isDeclared) return cast;
  const moving = cast.strategies.filter(({ profile }) => !profile.isFlat);
  cast.costLevels = new Map(findCostLevels(moving).map((levels) => [chosenLevel(levels), levels]));
  drop(otherCostLevels(cast.costLevels));
  drop(grossByName(cast.strategies));
  drop(otherKinds(cast.strategies, neighbours));
  drop(partsOfSum(cast.strategies));
  return cast;
}
