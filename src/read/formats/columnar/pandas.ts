// Undoes how pandas stores a frame in Parquet and Arrow: tuples as names, and periods as whole numbers.
import { timeColumn, type Column } from '../../table/table';
import { dig, listAt, parseJson } from '../json/text';
import { periodClock } from './periods';

/** `('5', '50')` becomes `5_50`, as several header rows do. */
function plainName(stored: string): string {
  if (!/^\(.*,.*\)$/.test(stored)) return stored.replace(/^__index_level_\d+__$/, 'index');
  const levels = stored.replace(/np\.\w+\(|[()'"]/g, '').split(/,\s*/);
  return levels.filter(Boolean).join('_');
}

/** pandas' description of each column, by its stored name. */
export function describedColumns(metadata: string | undefined): Map<unknown, unknown> {
  const described = listAt(metadata && parseJson(metadata, 'Its pandas metadata'), 'columns');
  return new Map(described.map((column) => [dig(column, 'field_name'), column]));
}

export function pandasColumns(columns: Column[], described: Map<unknown, unknown>): Column[] {
  return columns.map((column) => {
    const name = plainName(column.name);
    const timeOfOrdinal = periodClock(String(dig(described.get(column.name), 'numpy_type')));
    return timeOfOrdinal ? timeColumn(name, column.values.map(timeOfOrdinal)) : { ...column, name };
  });
}
