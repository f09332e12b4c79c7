// Data from outside the program. Its name may say that it is a price or a return.
import { dataOf, unknown, type Data } from '../evaluator/values';
import type { Place } from '../syntax/tree';
import { stampedAtStart } from './shifts';
import { asSeries, AT_OPEN, PRICES, unaligned, type Timing } from './timing';
import {
  namesClose,
  namesExtreme,
  namesOpen,
  namesPosition,
  namesReturn,
  namesSlowerBars,
  namesVolume,
} from './vocabulary';

function renamedSources(timing: Timing, rename: (source: string) => string, later = 0): Timing {
  const { newest, covers } = timing;
  return {
    ...timing,
    newest: Object.fromEntries(Object.entries(newest).map(([source, bar]) => [rename(source), bar + later])),
    covers: covers && { ...covers, sources: covers.sources.map(rename) },
  };
}

/** A column that the program did not make, in a table with this timing. */
export function timingOfColumn(table: Timing, name: string): Timing {
  if (table.mixed) return unaligned(table);
  const { level } = table;
  const isOpen = namesOpen(name);
  const isExtreme = namesExtreme(name);
  if (isOpen || isExtreme || namesClose(name)) {
    const time = isOpen ? AT_OPEN : 0;
    const price = asSeries(renamedSources(table, () => PRICES, time));
    // Houses have a price too. Only bars have a close.
    const temporal = table.temporal || !/^price/i.test(name);
    return { ...price, level: level === undefined || isExtreme ? undefined : level + time, temporal };
  }
  const column = renamedSources(table, (source) => (source === PRICES ? source : `${source}/${name}`));
  if (level === undefined) return column;
  if (namesPosition(name)) return { ...column, level: undefined, stance: 'named' };
  if (/^volume$/i.test(name)) return { ...asSeries(column), level: undefined, temporal: true };
  if (namesVolume(name)) return { ...column, level: undefined };
  if (!namesReturn(name)) return column;
  return { ...column, level: undefined, covers: { from: level - 1, to: level, sources: Object.keys(column.newest) } };
}

/** Loaded bars that are named for a slower timeframe. Exchanges stamp bars with their start. */
export function withTimeframe(data: Data, name: string, at: Place): Data {
  const isLoaded = data.timing.rows?.assumed && !data.columns && !data.made && !data.linear;
  if (!isLoaded || !namesSlowerBars(name)) return data;
  return { ...data, timing: stampedAtStart({ ...asSeries(data.timing), resampled: 'other' }, at, true) };
}

/** An argument or an attribute of which only the name is known. */
export function inputNamed(name: string): Data {
  const input = unknown();
  return { ...dataOf(timingOfColumn(input.timing, name)), id: input.id };
}
