// A run's test and live files.
import { append } from '../../../core/grouping';
import type { Work } from '../../../core/work';
import { isAdditive } from '../../../core/kinds';
import { present } from '../../../stats/series/moments';
import type { Merged, Sighting } from '../../../trials/identity';
import { sampled, sampleOf, type Sample } from '../../../trials/identity/run-name';
import type { Clock } from '../../../trials/join';
import type { Source } from '../../../trials/trial';
import type { AuditInputs, Origin } from '../inputs';
import { loadRuns, sightingsToJoin, type Failure, type FoundRun, type Wanted } from '../runs';

const MOST_NAMED = 3;

export interface LaterRun extends FoundRun {
  sample: Sample;
}

/** A fold's test rows are followed by the next fold's training rows, so they are not held out. */
export function heldOutSample(source: Pick<Source, 'path' | 'part'>): Sample | undefined {
  const sample = sampleOf(source);
  const isFold = /\d/.test(sampled(source)?.sample ?? '');
  return sample === 'train' || isFold ? undefined : sample;
}

/** Validation rows helped to choose where there are test rows too. */
function samplesOf(trial: Merged): Sample[] {
  const samples = new Set(trial.map(({ source }) => heldOutSample(source)));
  const wanted: Sample[] = [samples.has('test') ? 'test' : 'validation', 'live'];
  return wanted.filter((sample) => samples.has(sample));
}

/** Without dates, only a training file of its length tells that a series is the backtest. */
function isBacktest({ trial = [], series }: Origin): boolean {
  const { length } = present(series.returns);
  return trial.some(
    (each) =>
      sampleOf(each.source) === 'train' && each.trial.kind === 'series' && each.trial.series.observations === length,
  );
}

function wantedBy(origin: Origin, clock: Clock): Wanted[] {
  const { trial } = origin;
  if (!trial || trial.length < 2 || (!clock.times && !isBacktest(origin))) return [];
  return samplesOf(trial).flatMap((sample) => {
    const isOfSample = ({ source }: Sighting): boolean => heldOutSample(source) === sample;
    return sightingsToJoin([trial], isOfSample, clock.periodsPerYear);
  });
}

function misfit({ clock: own, series }: FoundRun, { clock, series: [backtest] }: AuditInputs): string | undefined {
  if (!own.times !== !clock.times) return 'only one of the two has dates';
  if ((series.kind === 'trades') !== (backtest.kind === 'trades')) return 'only one of the two is a list of trades';
  if (isAdditive(series.kind) !== isAdditive(backtest.kind)) return 'money and returns do not mix';
  if (own.times && clock.times && own.times[own.times.length - 1] < clock.times[0])
    return 'it ends before the backtest starts';
  const isOtherFrequency =
    own.periodsPerYear &&
    clock.periodsPerYear &&
    Math.abs(Math.log(own.periodsPerYear / clock.periodsPerYear)) > Math.LN2;
  return isOtherFrequency && series.kind !== 'trades' ? 'it has another frequency' : undefined;
}

/** For each of the inputs' series, its held-out runs in their order. `notices` collects those that cannot be used. */
export async function laterRuns(inputs: AuditInputs, notices: string[], work: Work): Promise<LaterRun[][]> {
  const { origins, clock, placement } = inputs;
  const wanted = origins.flatMap((origin) => wantedBy(origin, clock));
  const failures: Failure[] = [];
  const sampleAt = new Map(wanted.map(({ sighting: { source } }) => [source.path, heldOutSample(source)]));
  const byTrial = new Map<Merged | undefined, LaterRun[]>();
  for (const run of wanted.length ? await loadRuns(placement, wanted, {}, failures, work) : []) {
    const reason = misfit(run, inputs);
    if (reason) failures.push({ name: run.path, reason });
    else append(byTrial, run.trial, { ...run, sample: sampleAt.get(run.path) ?? 'test' });
  }
  for (const { name, reason } of failures.slice(0, MOST_NAMED)) {
    notices.push(`${name} holds unseen rows that cannot be used: ${reason.replace(/\.$/, '')}.`);
  }
  return origins.map(({ trial }) => byTrial.get(trial) ?? []);
}
