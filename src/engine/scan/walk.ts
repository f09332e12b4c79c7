import { readdirSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { append } from '../../core/grouping';
import { enforceLimit } from '../../core/limits';
import type { Work } from '../../core/work';
import { statOf } from '../files/disk';
import { isSkippedFolder, mayHoldTrials } from '../files/file-types';
import { partsOf } from '../files/partitioned';
import { staysInside } from '../files/paths';

/** Paths are from the workspace's root. */
export interface Found {
  /** A folder that holds one table in parts stands here as a file. */
  files: string[];
  /** MLflow's run folders, by the folder of their experiment. */
  experiments: Map<string, string[]>;
  /** Subfolders with a `.hurdle` of their own. */
  nested: string[];
  unread: { path: string; reason: string }[];
}

const MLFLOW_RUN = /(?:^|\/)[0-9a-f]{32}$/;
const LINK_OUTSIDE = 'It is a link that leads outside the workspace. Open that folder as a workspace of its own.';

/** Git-ignored folders are walked, since results live there. Links are not followed, so there are no loops. */
export function walk(root: string, start: string, isExcluded: (path: string) => boolean, work: Work): Found {
  const found: Found = { files: [], experiments: new Map(), nested: [], unread: [] };
  let seen = 0;

  function entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(join(root, folder), { withFileTypes: true });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      found.unread.push({ path: folder, reason: `The folder cannot be read (${code}).` });
      return [];
    }
  }

  function visit(folder: string): void {
    work.step('Counting trials');
    const entries = entriesOf(folder);
    seen += entries.length;
    enforceLimit('files', seen);
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name);
    const isPythonEnvironment = holds('pyvenv.cfg') || holds('conda-meta');
    if (folder !== start && isPythonEnvironment) return;
    if (partsOf(join(root, folder), entries)) return void found.files.push(folder || '.');
    if (folder && holds('.hurdle')) found.nested.push(folder);
    const isRun = MLFLOW_RUN.test(folder) && holds('meta.yaml');
    if (isRun) append(found.experiments, folder.replace(MLFLOW_RUN, ''), folder);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (entry.isFile()) {
        if (mayHoldTrials(entry.name)) found.files.push(path);
      } else if (!isSkippedFolder(entry.name) && (!isRun || entry.name === 'artifacts')) {
        visitFolderOrLink(entry, path);
      }
    }
  }

  function visitFolderOrLink(entry: Dirent, path: string): void {
    if (entry.isSymbolicLink() && leadsOutside(root, path)) found.unread.push({ path, reason: LINK_OUTSIDE });
    if (!entry.isDirectory()) return;
    if (isExcluded(path)) found.unread.push({ path, reason: '' });
    else visit(path);
  }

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

/** `start` is a folder or a file, from the root. */
export function listing(root: string, start: string, isExcluded: (path: string) => boolean, work: Work): Found {
  const stats = statOf(join(root, start));
  if (stats?.isDirectory()) return walk(root, start, isExcluded, work);
  return { files: stats ? [start] : [], experiments: new Map(), nested: [], unread: [] };
}
