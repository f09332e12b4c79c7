import { basename } from 'node:path';
import { auditClaim, type Claim } from '../../audit/claim';
import { NO_BENCHMARK } from '../../core/benchmarks';
import { refuse } from '../../core/refusal';
import type { ReferenceFacts, ReferenceProblem } from '../../present/view';
import { quoted } from '../../read/table/table';
import type { Log } from '../../trials/logs';
import { sharpeTableOf, type SharpeTable } from '../../trials/logs/sharpe-table';
import { codeBehind } from '../code/result-code';
import type { AuditRequest } from '../request';
import { indexOfName, NO_CHOICES, NO_PLACES, tunedWeightsOf, type Audited } from './audited';
import { logFactsOf } from './input-facts';
import type { AuditInputs } from './inputs';

interface TableBenchmark {
  benchmark: Claim['benchmark'];
  from: ReferenceFacts['benchmarkFrom'];
  problems: ReferenceProblem[];
}

/** With no returns at hand, a benchmark can only be another Sharpe ratio of the same table. */
function benchmarkOf({ rows, benchmark }: SharpeTable, chosen: string | undefined): TableBenchmark {
  if (chosen === NO_BENCHMARK) return { benchmark: 'none', from: null, problems: [] };
  const row = rows.find(({ name }) => name === chosen);
  if (row) return { benchmark: row, from: 'chosen', problems: [] };
  const problems: ReferenceProblem[] = [];
  if (chosen !== undefined && chosen !== benchmark?.name) {
    const message = `The benchmark ${quoted(basename(chosen))} cannot be used. A table of Sharpe ratios can only be set against one of its own rows.`;
    problems.push({ role: 'benchmark', code: 'bad-option', message });
  }
  return { benchmark: benchmark ?? 'unknown', from: benchmark ? 'column' : null, problems };
}

/** A table of Sharpe ratios: its best row, as a claim among the others. */
export async function auditLog(inputs: AuditInputs, log: Log, request: AuditRequest): Promise<Audited> {
  const { corrections } = inputs.placement;
  if (request.corrections?.costBps || request.corrections?.unseenFrom) {
    refuse('bad-option', 'A cost and a date of unseen rows need the returns, and this table holds only Sharpe ratios.');
  }
  const table = sharpeTableOf(log, corrections.years, corrections.periodsPerYear);
  const { years, notes } = table;
  const { benchmark, from, problems } = benchmarkOf(table, corrections.benchmark);
  const rivals = table.rows.filter((row) => row !== benchmark);
  const scored = rivals.length ? rivals : table.rows;
  const names = scored.map(({ name }) => name);
  const chosen =
    scored[indexOfName(names, corrections.column, request) ?? -1] ??
    scored.find(({ name }) => name === table.headline) ??
    scored.reduce((a, b) => (b.sharpe > a.sharpe ? b : a));
  const { periodsPerYear, trials, combined, checked } = corrections;
  const claim: Claim = {
    ...inputs.others,
    recorded: Math.max(inputs.others.recorded ?? 0, table.rows.length),
    name: chosen.name,
    sharpe: chosen.sharpe,
    params: chosen.params,
    rivals: scored.filter((each) => each !== chosen),
    // The best rows of a search lie close together, so their spread gives way to that of luck.
    spread: table.isPart ? 1 / Math.sqrt(years) : undefined,
    years,
    periodsPerYear,
    trials,
    combined,
    checked,
    benchmark,
    settings: request.settings,
  };
  const report = auditClaim(claim, await codeBehind(request.target, inputs, chosen.name));
  const { header, delimiter, lines } = log.table;
  return {
    report: {
      ...report,
      references: { benchmarkFrom: from, rate: null, inMoney: false, tunedWeights: tunedWeightsOf(inputs), problems },
    },
    input: logFactsOf(log, notes),
    choices: NO_CHOICES,
    places: {
      ...NO_PLACES,
      header: header ?? null,
      delimiter: delimiter ?? null,
      rows: Object.fromEntries(lines ? scored.map(({ row, name }) => [lines[row], name]) : []),
    },
  };
}
