// A table that Spark, Dask, pyarrow, polars or DuckDB has saved as a folder of parts.
import { readdirSync, type Dirent } from 'node:fs';
import { basename, join } from 'node:path';
import { mayHoldTrials } from './file-types';

export interface Part {
  path: string;
  /** The values that its folders state, as `year=2020/` does. */
  keys: Record<string, string>;
}

/** `part-00000.snappy`, `part.0`, or pyarrow's UUID and a number. */
const PART_NAME = /^(?:part[-._]\d+|[\da-f]{32}-\d+\.)/;
/** People name their runs like this too, so these count only in a folder such as `year=2020`. */
const NUMBERED_NAME = /^(?:data_\d+|0[\d_]*|[\da-f]{32})\./;
const PART_ENDING = /\.(?:parquet|pq|arrow|feather|ipc|csv|csv\.gz)$/i;
const COLUMNAR_ENDING = /\.(?:parquet|pq|arrow|feather|ipc)$/i;
const KEY_FOLDER = /^([^=]+)=([^=]*)$/;
const TIME_KEY = /^(?:\w+_)?(?:year|quarter|month|week|day|date|dt|ds|hour|ym|yyyymm(?:dd)?)$/i;
/** `_SUCCESS`, `_metadata` and checksums. */
const MARKER = /^(?:\.|_[^=]*$)/;
/** Its log says which of the parts still belong to the table. */
const DELTA_LOG = '_delta_log';
const NO_VALUE = '__HIVE_DEFAULT_PARTITION__';

/** `part-2` comes before `part-10`, and `month=2` before `month=10`. */
function inNaturalOrder(a: Dirent, b: Dirent): number {
  const [first, second] = [a, b].map(({ name }) => name.replace(/\d+/g, (digits) => digits.padStart(20, '0')));
  return first < second ? -1 : 1;
}

function valueOfKey(written: string): string {
  if (written === NO_VALUE) return '';
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // It is then no table, and whoever walks it reports the fault.
    return [];
  }
}

/**
 * A file with a name of its own is a part only where it is alone in a folder for a stretch of time:
 * `year=2020/returns.parquet` is one, and `lookback=20/returns.parquet` is a run.
 */
function isPart(name: string, folder: string, keys: Part['keys'], isAlone: boolean): boolean {
  if (!PART_ENDING.test(name)) return false;
  // `part_1.csv` is as likely a person's name for a run, so among text files only Spark's names count.
  if (COLUMNAR_ENDING.test(name) ? PART_NAME.test(name) : /^part-\d{5}/.test(name)) return true;
  const folderName = basename(folder);
  if (COLUMNAR_ENDING.test(folderName) || (KEY_FOLDER.test(folderName) && NUMBERED_NAME.test(name))) return true;
  const names = Object.keys(keys);
  return isAlone && names.length > 0 && names.every((key) => TIME_KEY.test(key));
}

function partsUnder(folder: string, entries: Dirent[], keys: Part['keys']): Part[] | undefined {
  if (entries.some(({ name }) => name === DELTA_LOG)) return undefined;
  const shown = entries.filter((entry) => !MARKER.test(entry.name) && (!entry.isFile() || mayHoldTrials(entry.name)));
  const belongs = (entry: Dirent): boolean =>
    entry.isDirectory()
      ? KEY_FOLDER.test(entry.name)
      : entry.isFile() && isPart(entry.name, folder, keys, shown.length === 1);
  if (!shown.every(belongs)) return undefined;
  const parts: Part[][] = [];
  for (const entry of shown.sort(inNaturalOrder)) {
    const path = join(folder, entry.name);
    const [, key, value] = (entry.isDirectory() && KEY_FOLDER.exec(entry.name)) || [];
    const inner = key ? partsUnder(path, entriesOf(path), { ...keys, [key]: valueOfKey(value) }) : [{ path, keys }];
    if (!inner) return undefined;
    parts.push(inner);
  }
  return parts.flat();
}

/** In the order of their rows. Undefined for a file, and for a folder that holds anything but parts. */
export function partsOf(folder: string, entries = entriesOf(folder)): Part[] | undefined {
  const parts = partsUnder(folder, entries, {});
  return parts?.length ? parts : undefined;
}
