// The earlier versions of result files, from git.
import { execFileSync } from 'node:child_process';
import { basename, dirname } from 'node:path';
import { LIMITS } from '../../core/limits';
import { refusalOf, refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { plural } from '../../present/format';
import { inputOf } from '../../read/input';
import type { Source } from '../../trials/trial';
import { isSkippedFolder, mayHoldTrials } from '../files/file-types';
import { parseInput } from '../files/parsed-file';
import { isOwnOutput } from '../scan/own-output';
import { scanOptions, scanParsed } from '../scan/scan-file';
import { mayHideTrials } from '../scan/unread';
import type { Workspace } from './workspace';

interface FileVersion {
  path: string;
  blob: string;
  at: number;
}

const LFS_POINTER = 'version https://git-lfs.github.com/spec/';
const HEAD_BYTES = 4096;
const MOST_NAMED = 3;

/** Windows looks for a program in the current folder first, so git is never started in the workspace. */
function git(root: string, ...args: string[]): Buffer {
  // A partial clone would otherwise fetch missing versions from its remote.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  return execFileSync('git', ['-C', root, '-c', 'core.fsmonitor=false', ...args], {
    cwd: dirname(process.execPath),
    env,
    maxBuffer: LIMITS.unpackedBytes.most,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

/** Each flag overrules a setting of the user's that would change the output, as `--root` does `log.showRoot`. */
function logOf(root: string, start: string): string {
  const format = ['--format=%x01%ct', '--raw', '-z', '--root', '--no-abbrev', '--no-renames', '--no-show-signature'];
  const commits = ['--all', '--reverse', '--full-history', '--no-follow', '--relative', '-m'];
  try {
    return git(root, '--literal-pathspecs', 'log', ...commits, ...format, '--', start || '.').toString();
  } catch {
    return refuse(
      'unreadable',
      'The git history cannot be read. Check that git is installed, and that this folder is in a repository.',
    );
  }
}

function versionsOf({ root, scope }: Workspace, start: string): FileVersion[] {
  const versions = new Map<string, FileVersion>();
  for (const commit of logOf(root, start).split('\x01')) {
    for (const [, blob, path] of commit.matchAll(/:\d+ 100\d+ \w+ (\w+) [AMT]\0([^\0]+)\0/g)) {
      const isWanted =
        mayHoldTrials(basename(path)) && !path.split('/').some(isSkippedFolder) && !scope.isExcluded(path);
      if (isWanted && !versions.has(blob + path))
        versions.set(blob + path, { path, blob, at: 1000 * parseInt(commit) });
    }
  }
  return [...versions.values()];
}

function skippedNote(skipped: FileVersion[], cause: string): string[] {
  const paths = [...new Set(skipped.map(({ path }) => path))];
  const named = paths.slice(0, MOST_NAMED).join(', ') + (paths.length > MOST_NAMED ? ', …' : '');
  return skipped.length
    ? [`Git history: ${plural(skipped.length, 'version')} (${named}) ${cause}, and not counted.`]
    : [];
}

export async function historyOf(
  workspace: Workspace,
  start: string,
  work: Work,
): Promise<{ sources: Source[]; notes: string[] }> {
  const sources: Source[] = [];
  const [pointers, unread]: FileVersion[][] = [[], []];
  for (const version of versionsOf(workspace, start)) {
    work.step('Reading git history');
    const { path, blob, at } = version;
    let head = '';
    try {
      const bytes = git(workspace.root, 'cat-file', 'blob', blob);
      head = bytes.toString('utf8', 0, HEAD_BYTES);
      if (head.startsWith(LFS_POINTER)) pointers.push(version);
      if (head.startsWith(LFS_POINTER) || isOwnOutput(head)) continue;
      const parsed = await parseInput(inputOf(path, bytes), work);
      for (const source of scanParsed(path, parsed, scanOptions(workspace, path), at).sources) {
        sources.push({ ...source, why: `${source.why}, from git history`, past: true });
      }
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal.code === 'cancelled') throw error;
      if (mayHideTrials(path, refusal, () => head)) unread.push(version);
    }
  }
  return { sources, notes: [...skippedNote(pointers, 'kept in Git LFS'), ...skippedNote(unread, 'unreadable')] };
}
