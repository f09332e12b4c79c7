import { auditReturns } from '../../audit/audit';
import { askKind } from '../../read/meaning/guess-kind';
import { isAdditive, KINDS } from '../../read/meaning/kinds';
import type { Series } from '../../read/meaning/series';
import { moments } from '../../stats/series/moments';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { indexOfName, NO_PLACES, type Audited } from './audited';
import { type AuditInputs } from './inputs';
import type { AuditRequest } from '../request';
import { benchmarkOf, regimeColumns, regimesOf, type Reference } from './references';

/** The unit only matters once a risk-free rate comes off. It is open when both readings give an unusual volatility. */
function requireUnit({ name, kind, returns, unitGuessed }: Series, periodsPerYear: number | null): void {
  const asFractions = moments(returns).deviation * (kind === 'percent' ? 100 : 1) * Math.sqrt(periodsPerYear ?? 0);
  if (unitGuessed && asFractions > 1.5 && asFractions < 4) askKind(name, ['returns', 'percent']);
}

export async function auditSeries(inputs: AuditInputs, request: AuditRequest, work: Work): Promise<Audited> {
  const { placement, reading, clock, opened } = inputs;
  const { corrections, root } = placement;
  const reference = (key: 'benchmark' | 'regimes', name: string): Reference => ({
    name,
    root,
    trusted: request.corrections?.[key] !== undefined,
  });
  const benchmark =
    corrections.benchmark === undefined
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
      benchmark,
      regimes,
      settings: request.settings,
    },
    work,
  );
  const { kind, reported } = series[names.indexOf(report.reading.column)];
  const table = reading?.table;
  const notes = [
    ...(table?.notes ?? []),
    ...(additive && report.settings.riskFree
      ? ['No risk-free rate is taken off money or trades, since there is no balance that would earn it.']
      : []),
    ...(reading?.market
      ? ['This looks like market data, which is audited on request and is not recorded as a trial.']
      : []),
    ...(inputs.sheets.length > 1
      ? [`The file holds ${inputs.sheets.length} tables of returns; this is ${inputs.part}.`]
      : []),
  ];
  const placed = reading?.series.flatMap(({ place, name }) => (place === undefined ? [] : [[place, name]])) ?? [];
  return {
    report: { ...report, reading: { ...report.reading, kind } },
    input: {
      readAs: KINDS[kind],
      leftOut: table?.leftOut ?? {},
      problems: reading?.problems ?? [],
      reported: reported ?? null,
      notes,
    },
    places: {
      ...NO_PLACES,
      header: table?.header ?? null,
      delimiter: table?.delimiter ?? null,
      columns: Object.fromEntries(placed),
    },
  };
}
