import type { Settings } from '../../audit/settings';
import { rowIndices, type RowIndices, type SplitMethod } from '../../audit/splits';
import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { withDates } from '../../read/table/date-column';
import { periodsPerYear } from '../../read/table/frequency';
import { requireWhole } from '../../read/table/table';
import { understand } from '../files/parsed-file';
import type { AuditRequest } from '../request';
import { placementOf } from '../workspace/placement';
import { choose, parseTarget } from './target-table';

/** Indices count the file's own rows from 0, so they are refused for a file that is not in time order. */
export async function splitsOf(request: AuditRequest, method: SplitMethod, work: Work): Promise<RowIndices> {
  const { target } = request;
  if (target.kind === 'claim' || target.kind === 'runs')
    return refuse('bad-option', 'Splits count the rows of one table. Audit a single file first.');
  const { corrections } = placementOf(request, target);
  const parsed = await parseTarget(target, work);
  const table =
    parsed.tables.length === 1
      ? parsed.tables[0]
      : choose(understand('', parsed, corrections), parsed, corrections).table;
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
