import { basename } from 'node:path';
import { auditSample } from '../../audit/audit';
import { prepare, withBenchmark } from '../../audit/sample';
import { isAdditive, KINDS } from '../../core/kinds';
import type { Work } from '../../core/work';
import type { ReferenceProblem } from '../../present/view';
import type { Series } from '../../read/meaning/series';
import { codeBehind } from '../code/result-code';
import type { AuditRequest } from '../request';
import { NO_PLACES, tunedWeightsOf, type Audited } from './audited';
import { evidenceOf } from './evidence';
import { inputFactsOf, requireUnit } from './input-facts';
import type { AuditInputs } from './inputs';
import { settleBenchmark } from './references/benchmark';
import { orProblem, referenceTo } from './references/file';
import { likeliestMarkets } from './references/markets';
import { regimeColumns, regimesOf } from './references/regimes';
import { subjectOf, type Subject } from './references/subject';
import { costNotes } from './trading';
import { withUnseenRows } from './unseen';

const MOST_OFFERED = 5;

/** A baseline among the columns was tried like the rest, so it still counts, but it cannot be its own rival. */
function rivalsOf({ series, placement }: AuditInputs): Series[] {
  const rivals = series.filter(({ name }) => name !== placement.corrections.benchmark);
  return rivals.length ? rivals : series;
}

function choicesOf({ inputs, audited, benchmarks }: Subject): Audited['choices'] {
  const { reading, files } = inputs;
  const beside = benchmarks.map(({ name }) => name);
  return {
    kinds: KINDS,
    benchmarks: [...beside, ...likeliestMarkets(inputs, audited.name)].slice(0, MOST_OFFERED),
    regimes: [
      ...(reading ? regimeColumns(reading.table) : []),
      ...files.filter((file) => /vix/i.test(basename(file))).slice(0, MOST_OFFERED),
    ],
  };
}

function placesOf({ reading }: AuditInputs): Audited['places'] {
  const placed = reading?.series.flatMap(({ place, name }) => (place === undefined ? [] : [[place, name]])) ?? [];
  return {
    ...NO_PLACES,
    header: reading?.table.header ?? null,
    delimiter: reading?.table.delimiter ?? null,
    columns: Object.fromEntries(placed),
  };
}

export async function auditSeries(given: AuditInputs, request: AuditRequest, work: Work): Promise<Audited> {
  const inputs = await withUnseenRows(given, request, work);
  const { placement, reading, clock } = inputs;
  const { corrections } = placement;
  const series = rivalsOf(inputs);
  if (request.settings?.riskFree && !corrections.kind) requireUnit(series[0], clock.periodsPerYear);
  const problems: ReferenceProblem[] = [];
  const regimesName = corrections.regimes ?? (reading && regimeColumns(reading.table)[0]);
  const regimesIn = referenceTo('regimes', regimesName, placement, request);
  const regimes = regimesIn && (await orProblem(regimesIn, problems, () => regimesOf(regimesIn, inputs, work)));
  work.step('Resampling');
  const sample = prepare({ ...evidenceOf(inputs, series, request), regimes }, work);
  const notices = [...inputs.notices, ...costNotes(sample, request)];
  const audited = series[sample.auditedInEvidence];
  const chosen = referenceTo('benchmark', corrections.benchmark, placement, request);
  const subject = subjectOf(inputs, audited, work);
  const { benchmark, from, assets } = await settleBenchmark(chosen, subject, problems);
  const { rate, positions, benchmarks } = subject;
  const withPositions = { ...sample, whole: { ...sample.whole, positions } };
  const origin = inputs.origins[inputs.series.indexOf(audited)];
  // A run that was joined from another file may have been made by other code.
  const isOwn = origin !== undefined && origin.reading === reading;
  const code = isOwn ? await codeBehind(request.target, inputs, origin.series.name) : undefined;
  const report = auditSample(withBenchmark(withPositions, benchmark, [...benchmarks, ...assets]), code);
  return {
    report: {
      ...report,
      reading: { ...report.reading, kind: audited.kind },
      notices,
      references: {
        benchmarkFrom: report.exposure && from,
        rate: rate
          ? { name: rate.name, mean: rate.annual ?? rate.mean, per: rate.annual === null ? 'period' : 'year' }
          : null,
        inMoney: isAdditive(audited.kind),
        tunedWeights: tunedWeightsOf(inputs),
        problems,
      },
    },
    input: inputFactsOf(inputs, audited, Boolean(report.settings.riskFree)),
    choices: choicesOf(subject),
    places: placesOf(inputs),
  };
}
