import { dig, listAt, parseJson } from '../formats/json/text';
import type { Column } from '../table/table';

/** Undoes how pandas stores a frame in Parquet and Arrow: tuples as names, and zoned times as UTC. */
export function pandasColumns(columns: Column[], metadata: string | undefined): Column[] {
  const described = listAt(metadata && parseJson(metadata), 'columns');
  const zones = new Map(described.map((column) => [dig(column, 'field_name'), dig(column, 'metadata', 'timezone')]));
  return columns.map((column) => {
    const zone = zones.get(column.name);
    const name = /^\(.*,.*\)$/.test(column.name)
      ? column.name
          .replace(/np\.\w+\(|[()'"]/g, '')
          .split(/,\s*/)
          .filter(Boolean)
          .join('_')
      : column.name.replace(/^__index_level_\d+__$/, 'index');
    return {
      ...column,
      name,
      times: column.times && typeof zone === 'string' ? inZone(column.times, zone) : column.times,
    };
  });
}

/** Keeps daily rows on their own dates. Finer rows stay in UTC, where summer time repeats no hour. */
function inZone(times: Float64Array, timeZone: string): Float64Array {
  if (!Intl.supportedValuesOf('timeZone').includes(timeZone) || Math.abs(times[1] - times[0]) < 72_000_000)
    return times;
  const clock = new Intl.DateTimeFormat('sv', { timeZone, dateStyle: 'short', timeStyle: 'medium' });
  return times.map((time) => (Number.isNaN(time) ? time : Date.parse(`${clock.format(time).replace(' ', 'T')}Z`)));
}
