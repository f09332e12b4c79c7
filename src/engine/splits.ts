import type { Settings } from '../audit/settings';
import { rowIndices, type RowIndices, type SplitMethod } from '../audit/splits';
import { periodsPerYear } from '../read/frequency';
import { requireWhole } from '../read/table';
import { withDates } from '../read/timeline';
import { refuse } from '../stats/refusal';
import type { Work } from '../stats/work';
import { understand } from './contents';
import type { AuditRequest } from './request';
import { settingOf } from './setting';
import { choose, contentsOfTarget } from './subject';

/** Indices count the file's own rows from 0, so they are refused for a file that is not in time order. */
export async function splitsOf(request: AuditRequest, method: SplitMethod, work: Work): Promise<RowIndices> {
  const { target } = request;
  if (target.kind === 'claim' || target.kind === 'runs')
    return refuse('bad-option', 'Splits count the rows of one table. Audit a single file first.');
  const { corrections } = settingOf(request, target);
  const contents = await contentsOfTarget(target, work);
  const table =
    contents.tables.length === 1
      ? contents.tables[0]
      : choose(understand('', contents, corrections), contents, corrections).table;
  requireWhole(table);
  const times = withDates(table, corrections.dateOrder)?.columns[0].times;
  if (times?.some((time, row) => row && !(time > times[row - 1]))) {
    refuse(
      'bad-option',
      'The rows are not one a date and oldest first, so neighbouring rows are not neighbours in time. Sort the file, and try again.',
    );
  }
  const settings: Partial<Settings> = request.settings ?? {};
  return rowIndices(method, table.rows, corrections.periodsPerYear ?? (times ? periodsPerYear(times) : null), settings);
}
