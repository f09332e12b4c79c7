// Columns that are made from a strategy's returns by adding or taking away: costs, a benchmark, or its legs.
import { append } from '../../../core/grouping';
import type { Candidate } from '../candidate';
import { says } from '../vocabulary';
import { agreesWith, movesOf, ROWS_COMPARED } from './agreement';

/** Ten differences that all point one way happen by chance twice in a thousand. */
const LEAST_CHARGED_ROWS = 10;
/** Costs are small beside the swings of what pays them. */
const LARGEST_CHARGE = 0.35;
/** Versions of one strategy stand together. */
const NEIGHBOURS = 4;

/** Positive when `a` is `b` before some cost: never below it, and often a little above. Negative the other way round. */
function chargeBetween(a: Candidate, b: Candidate): number {
  const [first, second] = [a, b].map((each) => movesOf(each)[0]);
  const blur = first.from === 'itself' ? 1e-12 : first.blur + second.blur + 1e-12;
  let [above, below, squares, swings] = [0, 0, 0, 0];
  for (let row = 0; row < first.values.length && !(above && below); row++) {
    const gap = first.values[row] - second.values[row];
    above += +(gap > blur);
    below += +(gap < -blur);
    squares += gap * gap || 0;
    swings += first.values[row] ** 2 || 0;
  }
  const isCharge = !(above && below) && above + below >= LEAST_CHARGED_ROWS && squares < LARGEST_CHARGE ** 2 * swings;
  return isCharge ? above - below : 0;
}

/** Whether the first rows already differ both ways, which spares measuring nearly every pair of a sweep. */
function crossEarly({ column: a }: Candidate, { column: b }: Candidate): boolean {
  let [above, below] = [false, false];
  for (let row = 0; row < Math.min(a.values.length, ROWS_COMPARED) && !(above && below); row++) {
    above ||= a.values[row] > b.values[row];
    below ||= a.values[row] < b.values[row];
  }
  return above && below;
}

/** Each strategy that stands here at several cost levels, from the cheapest to the dearest. */
export function findCostLevels(strategies: Candidate[]): Candidate[][] {
  const groupOf = new Map<Candidate, Candidate[]>();
  const byStem = new Map<string, Candidate[]>();
  strategies.forEach((each, at) => {
    const namesCost = says(each.name, 'net', 'gross', 'cost');
    const near = strategies.slice(Math.max(0, at - NEIGHBOURS), at);
    const earlier = [...near, ...(namesCost ? (byStem.get(each.name.stem) ?? []) : [])];
    const twin = earlier.find(
      (other) => other.isCurve === each.isCurve && !crossEarly(other, each) && chargeBetween(other, each),
    );
    if (namesCost) append(byStem, each.name.stem, each);
    if (!twin) return;
    const group = groupOf.get(twin) ?? [twin];
    group.push(each);
    groupOf.set(twin, group).set(each, group);
  });
  return [...new Set(groupOf.values())].map((group) => group.sort((a, b) => chargeBetween(b, a)));
}

const MOST_TRIED = 12;

/** Each column that is another less one of `bases`, such as a return in excess of the benchmark, and that other. */
export function findExcesses(gains: Candidate[], bases: Candidate[]): Map<Candidate, Candidate> {
  const found = new Map<Candidate, Candidate>();
  const tried = gains.filter((each) => !bases.includes(each)).slice(0, MOST_TRIED);
  for (const base of bases.slice(0, MOST_TRIED)) {
    const [taken] = movesOf(base);
    for (const excess of tried) {
      const isExcessOf = ({ column: { values } }: Candidate): boolean => {
        const gap = { ...taken, values: taken.values.map((_, row) => values[row] - excess.column.values[row]) };
        return agreesWith(gap, (row) => taken.values[row], 2 * movesOf(excess)[0].blur);
      };
      const whole = tried.find((each) => each !== excess && isExcessOf(each));
      if (whole) found.set(excess, whole);
    }
  }
  return found;
}

/** The column that is the sum of all the other `gains`, as a portfolio's P&L is of its tickers'. */
export function findSum(gains: Candidate[]): Candidate | undefined {
  if (gains.length < 3) return undefined;
  const sumAt = (row: number): number => gains.reduce((sum, { column }) => sum + (column.values[row] || 0), 0);
  // The total stands first or last. With it, all the columns add up to twice the total.
  return [gains[gains.length - 1], gains[0]].find((total) => {
    const [moves] = movesOf(total);
    return agreesWith(moves, (row) => sumAt(row) - total.column.values[row], gains.length * moves.blur);
  });
}
