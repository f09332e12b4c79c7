import { auditReturns } from '../../audit/audit';
import { askKind } from '../../read/meaning/guess-kind';
import { isAdditive, KINDS } from '../../read/meaning/kinds';
import type { Series } from '../../read/meaning/series';
import { moments } from '../../stats/series/moments';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { indexOfName, NO_PLACES, type Audited } from './audited';
import { type Gathered } from './inputs';
import type { AuditRequest } from '../request';
import { benchmarkOf, regimeColumns, regimesOf, type SideInput } from './references';

/** The unit only matters once a risk-free rate comes off. It is open when both readings give an unusual volatility. */
function requireUnit({ name, kind, returns, unitGuessed }: Series, periodsPerYear: number | null): void {
  const asFractions = moments(returns).deviation * (kind === 'percent' ? 100 : 1) * Math.sqrt(periodsPerYear ?? 0);
  if (unitGuessed && asFractions > 1.5 && asFractions < 4) askKind(name, ['returns', 'percent']);
}

export async function auditSeries(gathered: Gathered, request: AuditRequest, work: Work): Promise<Audited> {
  const { setting, reading, clock, opened } = gathered;
  const { corrections, root } = setting;
  const side = (key: 'benchmark' | 'regimes', name: string): SideInput => ({
    name,
    root,
    trusted: request.corrections?.[key] !== undefined,
  });
  const benchmark =
    corrections.benchmark === undefined
      ? undefined
      : await benchmarkOf(side('benchmark', corrections.benchmark), reading, clock, work);
  const regimesName = corrections.regimes ?? (reading && regimeColumns(reading.table)[0]);
  const regimes = regimesName ? await regimesOf(side('regimes', regimesName), reading, clock, work) : undefined;
  // A baseline among the columns was tried like the rest, so it still counts, but it cannot be its own rival.
  const rivals = gathered.series.filter(({ returns }) => returns !== benchmark?.returns);
  const series = rivals.length ? rivals : gathered.series;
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
      ...gathered.others,
      recorded: Math.max(gathered.others.recorded ?? 0, gathered.series.length),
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
    ...(gathered.sheets.length > 1
      ? [`The file holds ${gathered.sheets.length} tables of returns; this is ${gathered.part}.`]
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
