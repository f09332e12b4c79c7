import { auditClaim } from '../../audit/claim';
import { wordsOf } from '../../read/meaning/vocabulary';
import { withUniqueNames } from '../../read/meaning/reading';
import { median, present } from '../../stats/series/moments';
import { refuse } from '../../core/refusal';
import { rowsOfLog } from '../../trials/logs/rows';
import type { Log } from '../../trials/logs';
import { indexOfName, NO_INPUT, NO_PLACES, NORMAL_ASSUMED, type Audited } from './audited';
import { type AuditInputs } from './inputs';
import type { AuditRequest } from '../request';

/** A table of Sharpe ratios: its best row, as a claim among the others. */
export function auditLog(
  { placement: { corrections }, others }: AuditInputs,
  log: Log,
  request: AuditRequest,
): Audited {
  const { rows, annual } = rowsOfLog(log);
  const scored = withUniqueNames(
    rows.flatMap(({ row, trial, written }) =>
      written === undefined ? [] : [{ row, name: trial.name, sharpe: written }],
    ),
  );
  if (!scored.length || !annual) {
    const lack = scored.length
      ? 'nothing shows that its Sharpe ratios are annual (if they are, name the column "annual_sharpe")'
      : (log.lack ?? 'it has neither returns nor a column named as a Sharpe ratio');
    refuse(
      'no-returns',
      rows.length === 1
        ? `This is the record of one trial. It ${log.doubt ? 'can be counted' : 'counts'} towards the hurdle, but ${lack}. Audit its returns.`
        : `This is a log of ${rows.length} trials. They ${log.doubt ? 'can be counted' : 'count'} towards the hurdle, but ${lack}. Audit the returns of the best one.`,
    );
  }
  const stated = log.table.columns.find(({ name }) => wordsOf(name) === 'years');
  const years = corrections.years ?? (stated && median(present(stated.values)));
  if (!years) {
    refuse(
      'ambiguous',
      `This table holds the Sharpe ratios of ${rows.length} trials, and not their returns. How many years of data did the backtests cover?`,
      {
        correction: 'years',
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
