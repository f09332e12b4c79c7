// The earlier versions of result files, from git.
import { execFileSync } from 'node:child_process';
import { LIMITS } from '../../core/limits';
import { refusalOf, refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { inputOf } from '../../read/input';
import type { Source } from '../../trials/trial';
import { isSkippedFolder, mayHoldTrials } from '../files/file-types';
import { parseInput } from '../files/parsed-file';
import type { Workspace } from '../scan/scan';
import { readOptions, sourcesOfFile } from '../scan/scan-file';

function git(root: string, ...args: string[]): Buffer {
  // A partial clone would otherwise fetch missing versions from its remote.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  return execFileSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: root,
    env,
    maxBuffer: LIMITS.unpackedBytes.most,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
}

function versionsOf(root: string, start: string): { path: string; blob: string; at: number }[] {
  let log;
  try {
    const format = [
      '--format=%x01%ct',
      '--raw',
      '-z',
      '--no-abbrev',
      '--no-renames',
      '--no-show-signature',
      '--relative',
      '-m',
    ];
    log = git(root, '--literal-pathspecs', 'log', '--all', '--reverse', ...format, '--', start || '.').toString();
  } catch {
    return refuse(
      'unreadable',
      'The git history cannot be read. Check that git is installed, and that this folder is in a repository.',
    );
  }
  return log.split('\x01').flatMap((commit) =>
    Array.from(commit.matchAll(/:\d+ 100\d+ \w+ (\w+) [AMT]\0([^\0]+)\0/g), ([, blob, path]) => ({
      path,
      blob,
      at: 1000 * parseInt(commit),
    })),
  );
}

export async function historySources({ root, config, scope }: Workspace, start: string, work: Work): Promise<Source[]> {
  const sources: Source[] = [];
  const seen = new Set<string>();
  for (const { path, blob, at } of versionsOf(root, start)) {
    work.step('Reading git history');
    const names = path.split('/');
    if (
      seen.has(blob + path) ||
      !mayHoldTrials(names[names.length - 1]) ||
      names.some(isSkippedFolder) ||
      scope.isExcluded(path)
    )
      continue;
    seen.add(blob + path);
    try {
      const parsed = await parseInput(inputOf(path, git(root, 'cat-file', 'blob', blob)), work);
      sources.push(
        ...sourcesOfFile(path, parsed, readOptions(config.readings?.[path]), at).map((source) => ({
          ...source,
          why: `${source.why}, from git history`,
          past: true as const,
        })),
      );
    } catch (error) {
      // A version that cannot be read holds no trials that can be counted.
      if (refusalOf(error).code === 'cancelled') throw error;
    }
  }
  return sources;
}
