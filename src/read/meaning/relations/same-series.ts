// Columns that hold one series in different kinds, such as returns beside the equity that they compound to.
import { append } from '../../../core/grouping';
import { kindsOf, type Candidate } from '../candidate';
import { says } from '../vocabulary';
import { driftsWith, movesOf, scaleBetween } from './agreement';

export interface SameSeries {
  other: Candidate;
  /** The one compounds to the other, where a sum of money only adds up to it. */
  compounds: boolean;
  /** How this column writes a gain of 100%, where the other is a curve that it compounds to. */
  scale?: number;
}

/** Variants of a sweep are written alike. Two of them stay two trials, even where they are equal. */
function spellingOf(candidate: Candidate): string {
  const { name } = candidate;
  return `${kindsOf(candidate)[0]} ${says(name, 'returns')} ${says(name, 'price')}`;
}

function compare(a: Candidate, b: Candidate): [SameSeries, SameSeries] | undefined {
  const hasMoney = [a, b].some((each) => kindsOf(each)[0].endsWith('pnl'));
  for (const own of movesOf(a)) {
    for (const theirs of movesOf(b)) {
      const scale = scaleBetween(own, theirs);
      const drifts = !scale && hasMoney && !(a.isCurve && b.isCurve) && driftsWith(own, theirs);
      if (!scale && !drifts) continue;
      // Two levels in proportion, such as one price in two units, say nothing about trading.
      const compounds =
        Boolean(scale) && a.forms[0] !== b.forms[0] && (own.from === 'growth' || theirs.from === 'growth');
      return [
        { other: b, compounds, scale: theirs.from === 'growth' ? scale : undefined },
        { other: a, compounds, scale: own.from === 'growth' && scale ? 1 / scale : undefined },
      ];
    }
  }
  return undefined;
}

/** Beyond this many pairs of two spellings, only columns with the same stem are compared. */
const MOST_PAIRS = 40_000;

function* pairsOf(first: Candidate[], second: Candidate[]): Generator<[Candidate, Candidate]> {
  const byStem = new Map<string, Candidate[]>();
  for (const each of second) append(byStem, each.name.stem, each);
  const comparesAll = first.length * second.length <= MOST_PAIRS;
  for (const a of first) for (const b of comparesAll ? second : (byStem.get(a.name.stem) ?? [])) yield [a, b];
}

export function findSameSeries(moving: Candidate[]): Map<Candidate, SameSeries[]> {
  const bySpelling = new Map<string, Candidate[]>();
  for (const each of moving) append(bySpelling, spellingOf(each), each);
  const groups = [...bySpelling.values()];
  const found = new Map<Candidate, SameSeries[]>();
  groups.forEach((group, at) => {
    for (const [a, b] of groups.slice(at + 1).flatMap((later) => [...pairsOf(group, later)])) {
      const links = compare(a, b);
      if (!links) continue;
      append(found, a, links[0]);
      append(found, b, links[1]);
    }
  });
  return found;
}
