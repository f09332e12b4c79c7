import { auditClaim } from '../../audit/claim';
import type { Log } from '../../trials/logs';
import { sharpeTableOf } from '../../trials/logs/sharpe-table';
import type { AuditRequest } from '../request';
import { indexOfName, NO_CHOICES, NO_PLACES, type Audited } from './audited';
import { logFactsOf } from './input-facts';
import type { AuditInputs } from './inputs';

/** A table of Sharpe ratios: its best row, as a claim among the others. */
export function auditLog(
  { placement: { corrections }, others }: AuditInputs,
  log: Log,
  request: AuditRequest,
): Audited {
  const { rows: scored, years, notes } = sharpeTableOf(log, corrections.years);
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
  const { header, delimiter, lines } = log.table;
  return {
    report,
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
