import { basename } from 'node:path';
import { auditReturns } from '../../audit/audit';
import { isAdditive, KINDS } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import type { AuditRequest } from '../request';
import { indexOfName, NO_PLACES, type Audited } from './audited';
import { inputFactsOf, requireUnit } from './input-facts';
import type { AuditInputs } from './inputs';
import { benchmarkOf, regimeColumns, regimesOf, type Reference } from './references';

export async function auditSeries(inputs: AuditInputs, request: AuditRequest, work: Work): Promise<Audited> {
  const { placement, reading, clock, opened } = inputs;
  const { corrections, root } = placement;
  const reference = (key: 'benchmark' | 'regimes', name: string): Reference => ({
    name,
    root,
    trusted: request.corrections?.[key] !== undefined,
  });
  const benchmark =
    corrections.benchmark === undefined || corrections.benchmark === 'none'
      ? undefined
      : await benchmarkOf(reference('benchmark', corrections.benchmark), reading, clock, work);
  const regimesName = corrections.regimes ?? (reading && regimeColumns(reading.table)[0]);
  const regimes = regimesName ? await regimesOf(reference('regimes', regimesName), reading, clock, work) : undefined;
  // A baseline among the columns was tried like the rest, so it still counts, but it cannot be its own rival.
  const rivals = inputs.series.filter(({ returns }) => returns !== benchmark?.returns);
  const series = rivals.length ? rivals : inputs.series;
  const names = series.map(({ name }) => name);
  const wanted = opened && corrections.column === reading?.series[0].name ? opened : (corrections.column ?? opened);
  const additive = series.some(({ kind }) => isAdditive(kind));
  if (benchmark && additive !== Boolean(benchmark.additive)) {
    refuse(
      'bad-option',
      'Money or trades cannot be set against returns. Give both the strategy and the benchmark as returns or as equity.',
    );
  }
  if (request.settings?.riskFree && !corrections.kind) requireUnit(series[0], clock.periodsPerYear);
  const report = auditReturns(
    {
      ...inputs.others,
      recorded: Math.max(inputs.others.recorded ?? 0, inputs.series.length),
      trials: corrections.trials,
      returns: series.map(({ returns }) => returns),
      names,
      column: indexOfName(names, wanted, request) ?? indexOfName(names, opened, request),
      times: clock.times ?? undefined,
      periodsPerYear: clock.periodsPerYear,
      windows: reading?.windows,
      additive,
      benchmark: corrections.benchmark === 'none' ? 'none' : benchmark,
      regimes,
      settings: request.settings,
    },
    work,
  );
  const audited = series[names.indexOf(report.reading.column)];
  const table = reading?.table;
  const placed = reading?.series.flatMap(({ place, name }) => (place === undefined ? [] : [[place, name]])) ?? [];
  return {
    report: { ...report, reading: { ...report.reading, kind: audited.kind } },
    input: inputFactsOf(inputs, audited, Boolean(report.settings.riskFree)),
    choices: {
      kinds: KINDS,
      benchmarks: reading?.benchmarks.map(({ name }) => name) ?? [],
      regimes: [
        ...(reading ? regimeColumns(reading.table) : []),
        ...inputs.files.filter((file) => /vix/i.test(basename(file))).slice(0, 5),
      ],
    },
    places: {
      ...NO_PLACES,
      header: table?.header ?? null,
      delimiter: table?.delimiter ?? null,
      columns: Object.fromEntries(placed),
    },
  };
}
