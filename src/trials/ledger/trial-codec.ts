// Format 2's trials, field by field. A field of a trial is stored only if it is listed here.
import { LIMITS } from '../../core/limits';
import { MOST_NOISE, type Fingerprint } from '../identity/fingerprint';
import type { Signature } from '../identity/signature';
import { ASPECTS, type Trial, type Written } from '../trial';
import {
  numberReader,
  packNumbers,
  packTexts,
  textReader,
  type NumberColumn,
  type Reader,
  type TextColumn,
} from './columns';

export interface PackedTrials {
  size: number;
  texts: Record<string, TextColumn | undefined>;
  numbers: Record<string, NumberColumn | undefined>;
  /** Four columns each. */
  signatures: Record<string, (NumberColumn | null)[] | undefined>;
}

/** Steps to the unit. Without any, a number is kept exactly. */
const [EXACT, WHOLE, MILLIONTHS] = [undefined, 1, 1e6];
const TERMS = [0, 1, 2, 3];
const LARGEST_TERM = 1e9;
const MOST_ALIKE = 1000;

const row = (trial: Trial): Extract<Trial, { kind: 'row' }> | undefined => (trial.kind === 'row' ? trial : undefined);
const tries = (trial: Trial): Extract<Trial, { kind: 'count' }> | undefined =>
  trial.kind === 'count' ? trial : undefined;
const run = (trial: Trial): Extract<Trial, { kind: 'series' }> | undefined =>
  trial.kind === 'series' ? trial : undefined;
const series = (trial: Trial): Fingerprint | undefined => run(trial)?.series;

const TEXTS = {
  kind: (trial) => trial.kind,
  name: (trial) => trial.name,
  runId: (trial) => trial.runId,
  logId: (trial) => row(trial)?.logId,
  params: (trial) => trial.params,
  aspect: (trial) => trial.aspect,
} satisfies Record<string, (trial: Trial) => string | undefined>;

const NUMBERS = {
  repeat: [WHOLE, (trial) => trial.repeat],
  namedParams: [WHOLE, (trial) => trial.namedParams],
  brokenDown: [WHOLE, (trial) => (row(trial)?.brokenDown ? 1 : undefined)],
  count: [WHOLE, (trial) => tries(trial)?.count],
  searched: [WHOLE, (trial) => tries(trial)?.searched],
  score: [EXACT, (trial) => row(trial)?.score?.value],
  scoreTolerance: [EXACT, (trial) => row(trial)?.score?.tolerance],
  total: [EXACT, (trial) => row(trial)?.total?.value],
  totalTolerance: [EXACT, (trial) => row(trial)?.total?.tolerance],
  annualSharpe: [EXACT, (trial) => row(trial)?.sharpe],
  periodsPerYear: [EXACT, (trial) => (trial.sharpe === undefined ? undefined : run(trial)?.periodsPerYear)],
  checksum: [WHOLE, (trial) => run(trial)?.checksum],
  sharpe: [EXACT, (trial) => series(trial)?.sharpe],
  observations: [WHOLE, (trial) => series(trial)?.observations],
  length: [WHOLE, (trial) => series(trial)?.length],
  backwardsLength: [WHOLE, (trial) => series(trial)?.backwards?.length],
  rounding: [EXACT, (trial) => series(trial)?.rounding],
  noise: [MILLIONTHS, (trial) => series(trial)?.noise],
  sum: [EXACT, (trial) => series(trial)?.sum],
  growth: [EXACT, (trial) => series(trial)?.growth],
  comb: [WHOLE, (trial) => series(trial)?.comb],
  from: [WHOLE, (trial) => series(trial)?.period?.from],
  to: [WHOLE, (trial) => series(trial)?.period?.to],
  innerFrom: [WHOLE, (trial) => series(trial)?.innerPeriod?.from],
  innerTo: [WHOLE, (trial) => series(trial)?.innerPeriod?.to],
  innerLast: [WHOLE, (trial) => series(trial)?.innerPeriod?.last],
  firstLevel: [EXACT, (trial) => series(trial)?.levels?.first],
  lastLevel: [EXACT, (trial) => series(trial)?.levels?.last],
} satisfies Record<string, [steps: number | undefined, of: (trial: Trial) => number | undefined]>;

const SIGNATURES = {
  whole: (each) => each.whole,
  tail: (each) => each.tail,
  head: (each) => each.head,
  anchor: (each) => each.anchor,
  backwards: (each) => each.backwards?.anchor,
  inner: (each) => each.innerPeriod?.signature,
} satisfies Record<string, (fingerprint: Fingerprint) => Signature | undefined>;

function mapFields<Name extends string, Field, Result>(
  fields: Record<Name, Field>,
  change: (field: Field, name: Name) => Result,
): Record<Name, Result> {
  const entries = Object.entries<Field>(fields).map(([name, field]) => [name, change(field, name as Name)]);
  return Object.fromEntries(entries);
}

export function packTrials(trials: Trial[]): PackedTrials {
  const fingerprints = trials.map(series);
  return {
    size: trials.length,
    texts: mapFields(TEXTS, (of) => packTexts(trials.map(of))),
    numbers: mapFields(NUMBERS, ([steps, of]) => packNumbers(trials.map(of), steps)),
    signatures: mapFields(SIGNATURES, (of) => {
      const signatures = fingerprints.map((each) => each && of(each));
      if (!signatures.some((each) => each?.length)) return undefined;
      return TERMS.map(
        (term) =>
          packNumbers(
            signatures.map((each) => each?.[term]),
            MILLIONTHS,
          ) ?? null,
      );
    }),
  };
}

type Readers = Record<keyof typeof NUMBERS, Reader<number>> & Record<keyof typeof SIGNATURES, Reader<Signature>>;

const isTerm = (value: number | undefined): value is number => value !== undefined && Math.abs(value) <= LARGEST_TERM;

function signatureReader(columns: (NumberColumn | null)[] | undefined, size: number): Reader<Signature> {
  const [first, second, third, fourth] = TERMS.map((term) =>
    numberReader(columns?.[term] ?? undefined, size, MILLIONTHS),
  );
  return (index) => {
    const [a, b, c, d] = [first(index), second(index), third(index), fourth(index)];
    return isTerm(a) && isTerm(b) && isTerm(c) && isTerm(d) ? [a, b, c, d] : undefined;
  };
}

/** Reads each field when it is asked for. As plain objects, 200,000 fingerprints take seconds to make, and most are never used. */
class StoredFingerprint implements Fingerprint {
  constructor(
    private readonly read: Readers,
    private readonly index: number,
  ) {}
  get sharpe(): number {
    return this.read.sharpe(this.index) ?? 0;
  }
  get observations(): number {
    return this.read.observations(this.index) ?? 0;
  }
  get length(): number {
    return this.read.length(this.index) ?? 0;
  }
  get rounding(): number {
    return this.read.rounding(this.index) ?? 0;
  }
  get noise(): number {
    return Math.min(MOST_NOISE, Math.abs(this.read.noise(this.index) ?? 0));
  }
  get sum(): Fingerprint['sum'] {
    return this.read.sum(this.index);
  }
  get growth(): Fingerprint['growth'] {
    return this.read.growth(this.index);
  }
  get comb(): Fingerprint['comb'] {
    return this.read.comb(this.index);
  }
  get whole(): Signature {
    return this.read.whole(this.index) ?? [];
  }
  get tail(): Signature {
    return this.read.tail(this.index) ?? [];
  }
  get head(): Fingerprint['head'] {
    return this.read.head(this.index);
  }
  get anchor(): Signature {
    return this.read.anchor(this.index) ?? [];
  }
  get backwards(): Fingerprint['backwards'] {
    const length = this.read.backwardsLength(this.index);
    return length === undefined ? undefined : { length, anchor: this.read.backwards(this.index) ?? [] };
  }
  get period(): Fingerprint['period'] {
    const from = this.read.from(this.index);
    return from === undefined ? undefined : { from, to: this.read.to(this.index) ?? from };
  }
  get innerPeriod(): Fingerprint['innerPeriod'] {
    const { read, index } = this;
    const signature = read.inner(index);
    return (
      signature && {
        from: read.innerFrom(index) ?? 0,
        to: read.innerTo(index) ?? 0,
        last: read.innerLast(index) ?? 0,
        signature,
      }
    );
  }
  get levels(): Fingerprint['levels'] {
    const first = this.read.firstLevel(this.index);
    return first === undefined ? undefined : { first, last: this.read.lastLevel(this.index) ?? first };
  }
}

/** Throws where a column is damaged. */
export function unpackTrials({ size, texts, numbers, signatures }: PackedTrials): Trial[] {
  const text = mapFields(TEXTS, (_, name) => textReader(texts[name], size));
  const read: Readers = {
    ...mapFields(NUMBERS, ([steps], name) => numberReader(numbers[name], size, steps)),
    ...mapFields(SIGNATURES, (_, name) => signatureReader(signatures[name], size)),
  };
  const written = (value: number | undefined, tolerance = 0): Written | undefined =>
    value === undefined ? undefined : { value, tolerance };

  function trialAt(index: number): Trial {
    const kind = text.kind(index);
    const name = text.name(index) ?? '';
    const runId = text.runId(index);
    const params = text.params(index);
    const repeat = read.repeat(index);
    const aspect = texts.aspect === undefined ? undefined : ASPECTS.find((each) => each === text.aspect(index));
    if (kind === 'series') {
      const fingerprint = new StoredFingerprint(read, index);
      const periodsPerYear = read.periodsPerYear(index);
      const sharpe = periodsPerYear ? fingerprint.sharpe * Math.sqrt(periodsPerYear) : undefined;
      const checksum = read.checksum(index);
      return { kind, name, runId, params, aspect, sharpe, repeat, periodsPerYear, series: fingerprint, checksum };
    }
    if (kind === 'row') {
      const score = written(read.score(index), read.scoreTolerance(index));
      const total = written(read.total(index), read.totalTolerance(index));
      const [namedParams, sharpe] = [read.namedParams(index), read.annualSharpe(index)];
      const [logId, brokenDown] = [text.logId(index), read.brokenDown(index) ? true : undefined] as const;
      return { kind, name, runId, params, aspect, sharpe, repeat, namedParams, score, total, logId, brokenDown };
    }
    const count = read.count(index) ?? 0;
    if (kind !== 'count' || !Number.isInteger(count) || count < 1 || count > LIMITS.trials.most)
      throw new RangeError('This is no kind of trial.');
    return { kind, name, runId, count, searched: read.searched(index) };
  }

  // Trials differ in some field, so a size that no column bears out is damage.
  const isListed = [...Object.values(texts), ...Object.values(numbers)].some((column) => typeof column === 'object');
  if (size > MOST_ALIKE && !isListed) throw new RangeError('No column holds that many trials.');
  const trials: Trial[] = [];
  for (let index = 0; index < size; index++) trials.push(trialAt(index));
  return trials;
}
