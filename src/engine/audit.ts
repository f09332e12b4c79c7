import { basename } from 'node:path';
import { auditReturns } from '../audit/audit';
import { auditClaim, type Claim } from '../audit/claim';
import type { Report } from '../audit/report';
import { explain } from '../present/explain';
import type { Audit, InputFacts } from '../present/view';
import { isAdditive, KINDS } from '../read/kinds';
import { wordsOf } from '../read/names';
import { withUniqueNames } from '../read/reading';
import { quoted } from '../read/table';
import { median, present } from '../stats/moments';
import { refuse } from '../stats/refusal';
import type { Work } from '../stats/work';
import type { Log } from '../trials/log';
import { rowsOfLog } from '../trials/log-trials';
import { statOf } from './disk';
import { gatherRuns, gatherSingle, type Gathered } from './gather';
import type { AuditRequest } from './request';
import { benchmarkOf, regimeColumns, regimesOf, type SideInput } from './side-inputs';
import { timelineOf } from './timeline';

interface Audited {
  report: Report;
  input: Omit<InputFacts, 'path' | 'part'>;
  places: Audit['places'];
}

const NO_PLACES: Audit['places'] = { header: null, delimiter: null, columns: {}, rows: {} };
const NO_INPUT = { readAs: 'a Sharpe ratio without its returns', leftOut: {}, problems: [], reported: null };
const NORMAL_ASSUMED =
  'The returns are not at hand, so they are assumed to be normal and without memory. Fat tails or smoothing would make this verdict worse.';

export async function audit(request: AuditRequest, work: Work): Promise<Audit> {
  const { target } = request;
  if (target.kind === 'claim')
    return auditOfClaim({
      ...target.claim,
      trials: request.corrections?.trials ?? target.claim.trials,
      settings: request.settings,
    });
  if (target.kind === 'file' && target.text === undefined && statOf(target.path)?.isDirectory()) {
    return audit({ ...request, target: { kind: 'runs', path: target.path } }, work);
  }
  const gathered = await (target.kind === 'runs'
    ? gatherRuns(request, target, work)
    : gatherSingle(request, target, work));
  const { setting, reading, sheets, files } = gathered;
  const { report, input, places } = gathered.log
    ? auditLog(gathered, gathered.log, request)
    : await auditSeries(gathered, request, work);
  const path = setting.path || basename(setting.root);
  const part = target.kind === 'selection' ? 'selection' : (gathered.part ?? null);
  return {
    title: [basename(path), part].filter(Boolean).join(' › '),
    report: {
      ...report,
      explanation: explain(report),
      input: { ...input, path, part, notes: [...input.notes, ...gathered.notes] },
      sources: gathered.sources,
    },
    corrections: setting.corrections,
    choices: {
      kinds: gathered.log ? {} : KINDS,
      sheets: sheets.length > 1 ? sheets : [],
      benchmarks: reading?.benchmarks.map(({ name }) => name) ?? [],
      regimes: [
        ...(reading ? regimeColumns(reading.table) : []),
        ...files.filter((file) => /vix/i.test(basename(file))).slice(0, 5),
      ],
    },
    timeline: timelineOf(gathered.merged, report.reading.observations, report.reading.periodsPerYear),
    places,
  };
}

function auditOfClaim(claim: Claim): Audit {
  const report = auditClaim(claim);
  const notes = claim.skew === undefined && claim.kurtosis === undefined ? [NORMAL_ASSUMED] : [];
  return {
    title: 'Claim',
    report: {
      ...report,
      explanation: explain(report),
      input: { ...NO_INPUT, path: 'Claim', part: null, notes },
      sources: [],
    },
    corrections: {},
    choices: { kinds: {}, sheets: [], benchmarks: [], regimes: [] },
    timeline: [],
    places: NO_PLACES,
  };
}

/** A remembered choice that a rerun has dropped gives way to the best trial. One that was just asked for is refused. */
function indexOfName(names: string[], wanted: string | undefined, request: AuditRequest): number | undefined {
  if (wanted === undefined) return undefined;
  const index = names.indexOf(wanted);
  if (index >= 0) return index;
  if (request.corrections?.column === undefined) return undefined;
  return refuse(
    'bad-option',
    `There is no column ${quoted(wanted)} with returns. The choices are: ${names.slice(0, 12).join(', ')}${names.length > 12 ? ', …' : '.'}`,
  );
}

async function auditSeries(gathered: Gathered, request: AuditRequest, work: Work): Promise<Audited> {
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
  if (additive && benchmark && corrections.benchmark !== benchmark.name) {
    refuse(
      'bad-option',
      'Money and trades cannot be set against a benchmark’s returns. Audit the equity curve instead.',
    );
  }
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

/** A table of Sharpe ratios: its best row, as a claim among the others. */
function auditLog({ setting: { corrections }, others }: Gathered, log: Log, request: AuditRequest): Audited {
  const { rows, annual } = rowsOfLog(log);
  const scored = withUniqueNames(
    rows.flatMap(({ row, trial, written }) =>
      written === undefined ? [] : [{ row, name: trial.name, sharpe: written }],
    ),
  );
  if (!scored.length || !annual) {
    const lack = scored.length
      ? 'nothing shows that its Sharpe ratios are annual (if they are, name the column "annual_sharpe")'
      : 'it has neither returns nor a column named as a Sharpe ratio';
    refuse(
      'no-returns',
      `This is a log of ${rows.length} trials. They ${log.doubt ? 'can be counted' : 'count'} towards the hurdle, but ${lack}. Audit the returns of the best one.`,
    );
  }
  const stated = log.table.columns.find(({ name }) => wordsOf(name) === 'years');
  const years = corrections.years ?? (stated && median(present(stated.values)));
  if (!years) {
    refuse(
      'ambiguous',
      `This table holds the Sharpe ratios of ${rows.length} trials, and not their returns. How many years of data did the backtests cover?`,
      {
        setting: 'years',
        answers: [1, 2, 3, 5, 10, 20].map((value) => ({ label: `${value} year${value > 1 ? 's' : ''}`, value })),
      },
    );
  }
  const names = scored.map(({ name }) => name);
  const chosen =
    scored[indexOfName(names, corrections.column, request) ?? -1] ??
    scored.reduce((a, b) => (b.sharpe > a.sharpe ? b : a));
  const { periodsPerYear, trials } = corrections;
  const report = auditClaim({
    ...others,
    name: chosen.name,
    sharpe: chosen.sharpe,
    rivals: scored.filter((each) => each !== chosen),
    years,
    periodsPerYear,
    trials,
    settings: request.settings,
  });
  const { header, delimiter, lines, problems = [] } = log.table;
  return {
    report,
    input: { ...NO_INPUT, readAs: 'annual Sharpe ratios', problems, notes: [NORMAL_ASSUMED] },
    places: {
      ...NO_PLACES,
      header: header ?? null,
      delimiter: delimiter ?? null,
      rows: Object.fromEntries(lines ? scored.map(({ row, name }) => [lines[row], name]) : []),
    },
  };
}
