import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { correctionsSchema, type CorrectionName } from '../../core/corrections';
import { refuse } from '../../core/refusal';
import { CONFIG_VERSION, type Config } from '../../trials/config';
import type { Move } from '../../trials/ledger/records';
import { configAfter } from '../../trials/moves';
import { entriesFor, isInherited, ROOT_KEY, sectionOf, storedAt, type Entry, type Level } from '../../trials/readings';
import { scopeOf } from '../../trials/scope';
import { diskRefusal, prepareStore, statOf } from '../files/disk';
import { configPath } from '../files/paths';
import { readConfig } from './config-file';

/** Under a lock, and by renaming a whole new file into place, so that neither a second window nor a crash loses an edit. */
async function editConfig(root: string, edit: (config: Config) => void): Promise<void> {
  const path = configPath(root);
  const draft = `${path}.draft`;
  prepareStore(path);
  const retries = { retries: 60, minTimeout: 20, maxTimeout: 200 };
  const release = await lock(path, { realpath: false, stale: 5000, retries }).catch((error: unknown) =>
    diskRefusal(error, 'write', path),
  );
  try {
    const config = readConfig(root);
    edit(config);
    rmSync(draft, { force: true });
    writeFileSync(draft, `${JSON.stringify({ version: CONFIG_VERSION, ...config }, null, 2)}\n`, {
      flag: 'wx',
      flush: true,
    });
    renameSync(draft, path);
  } catch (error) {
    diskRefusal(error, 'write', path);
  } finally {
    await release();
  }
}

export interface CorrectionEdit {
  root: string;
  /** The file or folder that is being audited, from the root. */
  path: string;
  /** A null value takes back the one in force, wherever it is stored. A null `changes` takes back all of the path's own. */
  changes: Record<string, unknown> | null;
  /** Where new values go: to the path itself, the folder above it, or its study. */
  scope?: Level;
}

function store(config: Config, entry: Entry, changes: Record<string, unknown> | null): void {
  const changed = changes ? { ...storedAt(config, entry), ...changes } : {};
  const kept = Object.entries(changed).filter(([, value]) => value !== null);
  const parsed = correctionsSchema.safeParse(Object.fromEntries(kept));
  if (!parsed.success) refuse('bad-option', `That is no valid value for ${parsed.error.issues[0].path.join('.')}.`);
  const others = Object.entries(config[sectionOf(entry)] ?? {}).filter(([key]) => key !== entry.key);
  config[sectionOf(entry)] = Object.fromEntries(kept.length ? [...others, [entry.key, parsed.data]] : others);
}

export function saveCorrections({ root, path: given, changes, scope = 'file' }: CorrectionEdit): Promise<void> {
  const path = given === ROOT_KEY ? '' : given;
  return editConfig(root, (config) => {
    const study = scopeOf(config).studyOf(path);
    const entries = entriesFor(path, study);
    if (!changes) return store(config, entries[0], null);
    const isWanted = ({ level }: Entry): boolean => level === scope;
    // Outside a named study, the study is the whole workspace, whose entry comes last.
    const wanted = entries.some(isWanted) ? entries.findIndex(isWanted) : entries.length - 1;
    for (const [name, value] of Object.entries(changes) as [CorrectionName, unknown][]) {
      const reaching = isInherited(name) ? entries : entries.slice(0, 1);
      const holding = reaching.filter((entry) => name in storedAt(config, entry));
      const target = reaching[wanted] ?? entries[0];
      const hiding = holding.filter((entry) => entries.indexOf(entry) < entries.indexOf(target));
      for (const entry of value === null ? holding.slice(0, 1) : hiding) store(config, entry, { [name]: null });
      if (value !== null) store(config, target, { [name]: value });
    }
  });
}

export function followMoves(root: string, moves: Move[]): Promise<void> {
  return editConfig(root, (config) => Object.assign(config, configAfter(config, moves)));
}

/** Makes a folder a study of its own. It comes first, since a file belongs to the first study that matches it. */
export async function addStudy(root: string, folder: string, name = folder): Promise<void> {
  if (!folder || !statOf(join(root, folder))?.isDirectory())
    refuse('bad-option', 'A study of its own needs a folder inside the workspace.');
  await editConfig(root, (config) => {
    const { [name]: globs = [], ...others } = config.studies ?? {};
    const inherited = storedAt(config, { level: 'study', key: scopeOf(config).studyOf(`${folder}/file`) });
    config.studies = { [name]: [...new Set([...globs, folder])], ...others };
    if (!globs.length && Object.keys(inherited).length) store(config, { level: 'study', key: name }, inherited);
  });
}

export function setCounted(root: string, path: string, counted: boolean): Promise<void> {
  return editConfig(root, (config) => {
    const without = (patterns: string[] = []): string[] => patterns.filter((pattern) => pattern !== path);
    config.exclude = [...without(config.exclude), ...(counted ? [] : [path])];
    config.include = [...without(config.include), ...(counted ? [path] : [])];
    if (counted && scopeOf(config).isExcluded(path))
      refuse('bad-option', `A pattern under "exclude" in .hurdle/config.json covers ${path}. Narrow it there.`);
  });
}
