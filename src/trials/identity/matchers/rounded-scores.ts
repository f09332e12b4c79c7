// Links sightings with the same rounded score, and the same parameters, name or id. One such pair proves little: of a hundred
// rows on a shared grid, one agrees to two decimals by chance. So the pairs between two sweeps are weighed together.
import { append } from '../../../core/grouping';
import type { LinkRule } from '../../../core/link-rules';
import { countBelow } from '../../../stats/series/moments';
import type { RowTrial } from '../../trial';
import { isRow, isSeries, MOST_CHANCE, MOST_LINKS_EACH, placeOf, type Link, type Sighting } from '../links';
import { runNames } from '../run-name';
import type { Sorted } from '../sorted';
import { scoresOf } from './figures';
import { areOtherUnscoredRuns, haveOtherNames } from './same-result';

interface Agreement {
  a: Sighting;
  b: Sighting;
  score: number;
  /** That these two alone agree by chance; 1 for rows without a score. */
  chance: number;
  /** How many others share their group. */
  rivals: number;
}

const MOST_SHARE_OF_A_SCORE = 0.1;

const scoreOf = ({ trial }: Sighting<RowTrial>): number => trial.score?.value ?? 0;

/** Unrelated scores differ by about 1. Rows that both state a total return must agree in that too. */
function chanceBetween(a: RowTrial, b: RowTrial, rule: LinkRule): number | undefined {
  if (rule === 'parameters' && (a.repeat !== b.repeat || haveOtherNames(a, b))) return undefined;
  // Only an id says much of two rows that have no score.
  if (rule === 'name' && !a.score?.value) return undefined;
  if (!a.score?.value || !b.score?.value)
    return a.score?.value === b.score?.value && !areOtherUnscoredRuns(a, b) ? 1 : undefined;
  const tolerance = Math.max(a.score.tolerance, b.score.tolerance);
  if (Math.abs(a.score.value - b.score.value) > tolerance) return undefined;
  if (!a.total || !b.total) return tolerance;
  const [own, other] = [a.total, b.total];
  const agreesAs = (scale: number): boolean =>
    Math.abs(own.value * scale - other.value) <= own.tolerance * scale + other.tolerance;
  if (![1, 100, 0.01].some(agreesAs)) return undefined;
  return tolerance * Math.min(1, own.tolerance / Math.abs(own.value), other.tolerance / Math.abs(other.value));
}

function agreementsIn(group: Sighting[], rule: LinkRule): Agreement[] {
  const rows = group.filter(isRow).sort((a, b) => scoreOf(a) - scoreOf(b));
  if (!rows.length) return [];
  const widest = rows.reduce((most, { trial }) => Math.max(most, trial.score?.tolerance ?? 0), 0);
  const found: Agreement[] = [];
  const rivals = group.length - 1;
  rows.forEach((a, first) => {
    for (let at = first + 1; at <= first + MOST_LINKS_EACH && at < rows.length; at++) {
      const b = rows[at];
      if (scoreOf(b) - scoreOf(a) > widest) break;
      const chance = a.source === b.source ? undefined : chanceBetween(a.trial, b.trial, rule);
      if (chance !== undefined) found.push({ a, b, score: scoreOf(a), chance, rivals });
    }
  });
  const values = rows.map(scoreOf);
  for (const b of group.filter(isSeries)) {
    const matches = new Map<Sighting<RowTrial>, number>();
    for (const own of scoresOf(b)) {
      const start = countBelow(values, own.value - Math.max(widest, own.tolerance));
      for (const a of rows.slice(start, start + MOST_LINKS_EACH)) {
        const tolerance = Math.max(own.tolerance, a.trial.score?.tolerance ?? 0);
        if (scoreOf(a) && Math.abs(scoreOf(a) - own.value) <= tolerance) matches.set(a, tolerance);
      }
    }
    // A year of 252 days or of 365 would each have done.
    for (const [a, tolerance] of matches) found.push({ a, b, score: scoreOf(a), chance: 2 * tolerance, rivals });
  }
  return found;
}

function logOfChoices(all: number, chosen: number): number {
  let sum = 0;
  for (let at = 1; at <= Math.min(chosen, all - chosen); at++) sum += Math.log((all - at + 1) / at);
  return sum;
}

/**
 * The chance that so many of `compared` rows agree, by the union bound: C(n, k) times the chances of the k. A score that
 * recurs, such as a placeholder, is evidence once. Undefined unless most rows agree, as those of a copy do.
 */
function chanceOfCopy(scored: Agreement[], compared: number): number | undefined {
  const agreements = [...new Map(scored.map((each) => [each.a, each])).values()].slice(0, compared);
  const byScore = new Map<number, Agreement[]>();
  for (const each of agreements) append(byScore, each.score, each);
  const disagreeing = compared - agreements.length;
  const isPlaceholder = ({ length }: Agreement[]): boolean => length > MOST_SHARE_OF_A_SCORE * agreements.length;
  const telling = [...byScore.values()].reduce((sum, own) => sum + (isPlaceholder(own) ? 1 : own.length), 0);
  if (telling < disagreeing) return undefined;
  const distinct = [...byScore.values()].map(([{ chance }]) => chance);
  const logChance = distinct.reduce((sum, chance) => sum + Math.log(chance), 0);
  return Math.exp(logOfChoices(disagreeing + distinct.length, distinct.length) + logChance);
}

/** For two sweeps, how many of their scored sightings share a group. */
function overlapCounter(groups: Sighting[][], sweepOf: Sorted['sweepOf']): (first: number, second: number) => number {
  // Each sweep's groups come out in ascending order.
  const groupsOf = new Map<number, number[]>();
  groups.forEach((group, index) => {
    for (const each of group) if (!isRow(each) || scoreOf(each)) append(groupsOf, sweepOf(each), index);
  });
  return (first, second) => {
    const [few, many] = [first, second].map((sweep) => groupsOf.get(sweep) ?? []).sort((a, b) => a.length - b.length);
    let [shared, at] = [0, few.length ? countBelow(many, few[0]) : 0];
    for (const group of few) {
      while (at < many.length && many[at] < group) at++;
      if (many[at] !== group) continue;
      shared++;
      at++;
    }
    return shared;
  };
}

function linksOf(agreements: Agreement[], compared: number, rule: LinkRule): Link[] {
  const scored = agreements.filter(({ chance }) => chance < 1);
  const ofCopy = compared ? chanceOfCopy(scored, compared) : undefined;
  return agreements.flatMap(({ a, b, chance: own, rivals }): Link[] => {
    // Where neither has any score, the parameters are all there is to go by.
    if (!compared) return [{ a, b, rule, chance: null }];
    const chance = rivals * Math.min(ofCopy ?? 1, own * compared);
    return chance <= MOST_CHANCE ? [{ a, b, rule, chance }] : [];
  });
}

function linksWithin(groups: Sighting[][], { sweepOf }: Sorted, rule: LinkRule): Link[] {
  const agreements = groups.flatMap((group) => agreementsIn(group, rule));
  if (!agreements.length) return [];
  const overlapOf = overlapCounter(groups, sweepOf);
  const byPair = new Map<string, Agreement[]>();
  for (const each of agreements) append(byPair, [sweepOf(each.a), sweepOf(each.b)].sort().join(), each);
  return [...byPair.values()].flatMap((own) => {
    const [first, second] = [sweepOf(own[0].a), sweepOf(own[0].b)];
    // Within one folder of runs, a repeated run says nothing of the next.
    if (first === second) return own.flatMap((each) => linksOf([each], each.chance < 1 ? 1 : 0, rule));
    return linksOf(own, overlapOf(first, second), rule);
  });
}

export function parameterLinks(sorted: Sorted): Link[] {
  return sorted.rows.length ? linksWithin(sorted.byParams, sorted, 'parameters') : [];
}

/** A summary's row "Dual Momentum" with `dual_momentum/metrics.json` or `dual_momentum_equity.csv`. */
export function nameLinks(sorted: Sorted): Link[] {
  const listed = sorted.rows.filter(({ trial }) => !trial.aspect && trial.score);
  const keyOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
  const byName = new Map<string, Sighting[]>();
  for (const sighting of listed.length ? [...sorted.rows, ...sorted.series] : []) {
    if (!sighting.trial.aspect) continue;
    const { path, part } = placeOf(sighting.source);
    for (const key of new Set([sighting.trial.name, ...runNames(path, part)].map(keyOf))) append(byName, key, sighting);
  }
  if (!byName.size) return [];
  const named = new Set<Sighting[]>();
  for (const row of listed) {
    const group = byName.get(keyOf(row.trial.name));
    if (group) named.add(group);
    group?.push(row);
  }
  return linksWithin([...named], sorted, 'name');
}

/** With the id to go by, the scores need only not disagree. */
export function logIdLinks({ rows }: Sorted): Link[] {
  const byId = new Map<string, Sighting[]>();
  for (const row of rows) if (row.trial.logId) append(byId, row.trial.logId, row);
  const agreements = [...byId.values()].flatMap((group) => (group.length > 1 ? agreementsIn(group, 'log-id') : []));
  return agreements.map(({ a, b }) => ({ a, b, rule: 'log-id', chance: null }));
}
