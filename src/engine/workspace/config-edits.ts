import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { lock } from 'proper-lockfile';
import { correctionsSchema } from '../../core/corrections';
import { refuse } from '../../core/refusal';
import { CONFIG_VERSION, type Config } from '../../trials/config';
import { scopeOf } from '../../trials/scope';
import { diskRefusal, prepareStore } from '../files/disk';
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

/** A null value takes one correction back, and a null `changes` all of them. */
export function saveCorrections(root: string, path: string, changes: Record<string, unknown> | null): Promise<void> {
  return editConfig(root, (config) => {
    const { [path]: earlier, ...others } = config.readings ?? {};
    const kept = Object.entries(changes ? { ...earlier, ...changes } : {}).filter(([, value]) => value !== null);
    const parsed = correctionsSchema.safeParse(Object.fromEntries(kept));
    if (!parsed.success) refuse('bad-option', `That is no valid value for ${parsed.error.issues[0].path.join('.')}.`);
    config.readings = kept.length ? { ...others, [path]: parsed.data } : others;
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
