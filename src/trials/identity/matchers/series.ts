// Links series that hold the same returns, or the same over most of their days.
import { append } from '../../../core/grouping';
import type { LinkRule } from '../../../core/link-rules';
import type { SeriesTrial } from '../../trial';
import {
  anchorStep,
  LEAST_NOISE,
  markAt,
  signaturesAgree,
  toleranceBetween,
  type Fingerprint,
  type Stretch,
} from '../fingerprint';
import { isRecorded, MOST_LINKS_EACH, type Link, type Sighting } from '../links';
import { signatureOver } from '../rolling-period';
import type { Signature } from '../signature';
import { signatureGrid } from '../signature-grid';
import type { Sorted } from '../sorted';

type Seen = Sighting<SeriesTrial>;

/** Some series, each by one of its signatures. */
interface View {
  of: Seen[];
  signature(series: Fingerprint): Signature | undefined;
}

type Compare = (rule: LinkRule, first: View, second: View, fits?: (a: Fingerprint, b: Fingerprint) => boolean) => void;

const MOST_ROLLED_STEPS = 4;
const SAME_SUM = 1e-9;
const NONE: Signature = [];

const differInRows = (a: Fingerprint, b: Fingerprint): boolean => a.observations !== b.observations;

function reachOf(series: Seen[]): number {
  const { rounding } = series[0].trial.series;
  if (series.every(({ trial }) => trial.series.rounding === rounding)) return LEAST_NOISE;
  return series.reduce((most, { trial }) => Math.max(most, trial.series.noise), 0);
}

/** A `Compare` that adds what it finds to `links`. The shorter of its two views is indexed, and the other looked up in it. */
function comparer(series: Seen[], links: Link[]): Compare {
  const reach = reachOf(series);
  return (rule, first, second, fits = () => true) => {
    if (!first.of.length || !second.of.length) return;
    const [indexed, sought] = first.of.length < second.of.length ? [first, second] : [second, first];
    const signatureAt = (index: number): Signature => indexed.signature(indexed.of[index].trial.series) ?? NONE;
    const grid = signatureGrid(indexed.of.length, signatureAt, reach);
    for (const own of sought.of) {
      const signature = sought.signature(own.trial.series) ?? NONE;
      const most = links.length + MOST_LINKS_EACH;
      grid.near(signature, (index) => {
        const other = indexed.of[index];
        if (other.source === own.source || other.trial.repeat !== own.trial.repeat) return true;
        const [a, b] = sought === first ? [own, other] : [other, own];
        const tolerance = toleranceBetween(a.trial.series, b.trial.series);
        if (fits(a.trial.series, b.trial.series) && signaturesAgree(signature, signatureAt(index), tolerance)) {
          // Each of the four terms varies by about 1 between unrelated series.
          links.push({ a, b, rule, chance: Math.min(1, series.length * tolerance ** 4) });
        }
        return links.length < most;
      });
    }
  };
}

/** The longer series' rows must be more: else it only starts to trade sooner. */
function compareLonger(
  compare: Compare,
  series: Seen[],
  fresh: Seen[],
  end: (series: Fingerprint) => Stretch | undefined,
): void {
  const byStep = new Map<number, Seen[]>();
  for (const sighting of series) {
    const stretch = end(sighting.trial.series);
    if (stretch) append(byStep, anchorStep(stretch.length), sighting);
  }
  const isLonger = (a: Fingerprint, b: Fingerprint): boolean => differInRows(a, b) && end(a)!.length > end(b)!.length;
  const anchor = (each: Fingerprint): Signature | undefined => end(each)?.anchor;
  for (const [step, shorter] of byStep) {
    const mark = (each: Fingerprint): Signature | undefined => end(each) && markAt(end(each)!, step);
    compare('longer', { of: fresh, signature: mark }, { of: shorter, signature: anchor }, isLonger);
    // A recorded series keeps only the anchor of its own length.
    const freshShorter = { of: shorter.filter((sighting) => !isRecorded(sighting)), signature: anchor };
    compare('longer', { of: shorter.filter(isRecorded), signature: anchor }, freshShorter, isLonger);
  }
}

/** Series that end on the same day are left to the stricter tests, so that variants that differ little stay apart. */
function compareRolled(compare: Compare, series: Seen[], fresh: Seen[]): void {
  const lastOf = (each: Fingerprint): number | undefined => each.innerPeriod?.last;
  const dated = fresh.filter(({ trial }) => trial.series.running && trial.series.innerPeriod);
  if (!dated.length) return;
  const byEnd = new Map<number, Seen[]>();
  for (const sighting of dated) append(byEnd, sighting.trial.series.innerPeriod!.to, sighting);
  const bySpan = new Map<number, Map<number, Seen[]>>();
  for (const sighting of series) {
    const span = sighting.trial.series.innerPeriod;
    if (!span) continue;
    if (!bySpan.has(span.to)) bySpan.set(span.to, new Map());
    append(bySpan.get(span.to)!, span.from, sighting);
  }
  for (const [to, byStart] of bySpan) {
    for (const [from, earlier] of byStart) {
      const last = lastOf(earlier[0].trial.series);
      const endAlike = earlier.every(({ trial }) => lastOf(trial.series) === last);
      const reaches = ({ trial: { series: own } }: Seen): boolean => {
        const [span, most] = [own.innerPeriod!, MOST_ROLLED_STEPS * own.running!.step];
        return span.to - to <= most && Math.abs(span.from - from) <= most && !(endAlike && span.last === last);
      };
      const later = [...byEnd].flatMap(([end, ending]) => (end >= to ? ending.filter(reaches) : []));
      compare(
        'rolled',
        { of: later, signature: ({ running }) => signatureOver(running!, { from, to }) },
        { of: earlier, signature: ({ innerPeriod }) => innerPeriod?.signature },
        (a, b) => lastOf(a) !== lastOf(b),
      );
    }
  }
}

/** Where all are rounded alike, copies have the same digits and so the same sum, which is far cheaper to look up. */
function mayBeCopies(series: Seen[]): Seen[] {
  if (series.length < 2 || reachOf(series) !== LEAST_NOISE) return series;
  const sums = new Float64Array(series.length);
  for (let at = 0; at < sums.length; at++) sums[at] = series[at].trial.series.sum ?? NaN;
  if (sums.includes(NaN)) return series;
  const sorted = sums.toSorted();
  const repeated = new Set<number>();
  for (let at = 1; at < sorted.length; at++) {
    if (sorted[at] - sorted[at - 1] <= SAME_SUM * (1 + Math.abs(sorted[at])))
      repeated.add(sorted[at]).add(sorted[at - 1]);
  }
  return repeated.size ? series.filter((_, at) => repeated.has(sums[at])) : [];
}

/**
 * Two recorded series are compared only as wholes, which finds what two branches or two writers both recorded. Any other
 * link between them would have kept the later one off the ledger.
 */
export function seriesLinks({ series, recorded, fresh, fittingFresh }: Sorted): Link[] {
  if (series.length < 2) return [];
  const links: Link[] = [];
  const compare = comparer(series, links);
  const view = (of: Seen[], name: 'whole' | 'tail' | 'head'): View => ({ of, signature: (each) => each[name] });
  const recordedTwice = mayBeCopies(recorded);
  compare('same-returns', view(recordedTwice, 'whole'), view(recordedTwice, 'whole'));
  compare('same-returns', view(fresh, 'whole'), view(series, 'whole'));
  const alike = fittingFresh((own, other) => own === other);
  compare('last-day', view(fresh, 'head'), view(alike, 'head'));
  // Equity cannot show its first return.
  const oneShorter = fittingFresh((own, other) => own === other - 1);
  const oneLonger = fittingFresh((own, other) => own === other + 1).filter(isRecorded);
  compare('same-returns', view(fresh, 'tail'), view(oneShorter, 'whole'), differInRows);
  compare('same-returns', view(oneLonger, 'tail'), view(fresh, 'whole'), differInRows);
  const unlike = fittingFresh((own, other) => own !== other);
  const unlikeOrFresh = unlike.length ? [...fresh, ...unlike.filter(isRecorded)] : [];
  compareLonger(compare, unlikeOrFresh, fresh, (each) => each);
  compareLonger(compare, unlikeOrFresh, fresh, ({ backwards }) => backwards);
  const aboutAsLong = fittingFresh((own, other) => own < 2 * other && other < 2 * own);
  compareRolled(compare, aboutAsLong, fresh);
  return links;
}
