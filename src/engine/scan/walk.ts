import { readdirSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { append } from '../../core/grouping';
import { enforceLimit } from '../../core/limits';
import type { Work } from '../../core/work';
import { isSkippedFolder, mayHoldTrials } from '../files/file-types';
import { staysInside } from '../files/paths';

/** Paths are from the workspace's root. */
export interface Found {
  files: string[];
  /** MLflow's run folders, by the folder of their experiment. */
  experiments: Map<string, string[]>;
  unread: { path: string; reason: string }[];
}

/** Git-ignored folders are walked, since results live there. Links are not followed, so there are no loops. */
export function walk(root: string, start: string, isExcluded: (path: string) => boolean, work: Work): Found {
  const found: Found = { files: [], experiments: new Map(), unread: [] };
  let seen = 0;
  const visit = (folder: string): void => {
    work.step('Counting trials');
    let entries: Dirent[];
    try {
      entries = readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      found.unread.push({
        path: folder,
        reason: `The folder cannot be read (${(error as NodeJS.ErrnoException).code}).`,
      });
      return;
    }
    enforceLimit('files', (seen += entries.length));
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name);
    if (folder !== start && (holds('pyvenv.cfg') || holds('conda-meta') || holds('.hurdle'))) return;
    const isRun = /(?:^|\/)[0-9a-f]{32}$/.test(folder) && holds('meta.yaml');
    if (isRun) {
      const experiment = folder.slice(0, -33);
      append(found.experiments, experiment, folder);
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isFile()) {
        if (mayHoldTrials(entry.name)) found.files.push(path);
      } else if (isSkippedFolder(entry.name) || (isRun && entry.name !== 'artifacts')) continue;
      else if (entry.isDirectory()) {
        if (isExcluded(path)) found.unread.push({ path, reason: '' });
        else visit(path);
      } else if (entry.isSymbolicLink() && leadsOutside(root, path)) {
        found.unread.push({
          path,
          reason: 'It is a link that leads outside the workspace. Open that folder as a workspace of its own.',
        });
      }
    }
  };
  visit(start);
  return found;
}

function leadsOutside(root: string, path: string): boolean {
  // W&B leaves a link to its own log in every run.
  if (path.endsWith('.log')) return false;
  try {
    return (statSync(join(root, path)).isDirectory() || mayHoldTrials(path)) && !staysInside(root, join(root, path));
  } catch {
    // A broken or looping link leads nowhere.
    return false;
  }
}
