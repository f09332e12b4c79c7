// Scan results are kept between runs in the user's cache folder, for the editor and the command line alike.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { digest } from '../../trials/trial';
import type { Scanned } from './scan-file';

const MOST_BYTES = 256 * 2 ** 20;
const MOST_FILES = 64;

function cacheFolder(): string {
  const { HURDLE_SCAN_CACHE, LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  const ownOfSystem = { win32: LOCALAPPDATA, darwin: join(homedir(), 'Library', 'Caches') }[process.platform as string];
  return HURDLE_SCAN_CACHE || join(ownOfSystem || XDG_CACHE_HOME || join(homedir(), '.cache'), 'hurdle', 'scans');
}

/** The build's id is a hash of its code, so that no result outlives the reader that made it. Throws outside a build. */
function fileOf(root: string): string {
  const build = readFileSync(join(__dirname, 'build-id.txt'), 'utf8');
  return join(cacheFolder(), `${digest(`${build} ${root}`)}.scan`);
}

/** The caller still checks each result against its file's stamp. Empty where nothing usable is kept. */
export function keptScan(root: string): Map<string, Scanned> {
  try {
    const file = fileOf(root);
    const kept: unknown = deserialize(readFileSync(file));
    utimesSync(file, new Date(), new Date());
    return kept instanceof Map ? kept : new Map();
  } catch {
    return new Map();
  }
}

/** Deletes the least recently used, until the rest fit. */
function prune(folder: string): void {
  const files = readdirSync(folder)
    .filter((name) => /^[\da-f]{16}\.scan/.test(name))
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  files.forEach(({ path, stats }, place) => {
    bytes += stats.size;
    if (bytes > MOST_BYTES || place >= MOST_FILES) rmSync(path, { force: true });
  });
}

export function keepScan(root: string, scanned: Map<string, Scanned>): void {
  try {
    const file = fileOf(root);
    const bytes = serialize(new Map([...scanned].filter(([, { stamp }]) => stamp)));
    if (bytes.length > MOST_BYTES / 2) return;
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    // Renamed into place, so that another process never reads half of it.
    const draft = `${file}.${process.pid}`;
    writeFileSync(draft, bytes);
    renameSync(draft, file);
    prune(cacheFolder());
  } catch {
    // Without the cache, the next run only takes longer.
  }
}
