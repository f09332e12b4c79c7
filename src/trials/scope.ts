import picomatch from 'picomatch/posix';
import type { Config } from './config';
import type { Source } from './trial';

export interface Scope {
  isExcluded(path: string): boolean;
  counts(source: Source): boolean;
  /** The empty name is the study of everything that no named study takes. */
  studyOf(source: Pick<Source, 'path' | 'study'>): string;
}

export function isUnder(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

/** A pattern is also taken literally, since real file names hold brackets. */
function matcher(patterns: string[] = []): (path: string) => boolean {
  const plain = patterns.map((pattern) => pattern.replace(/^\.\/|\/$/g, '')).filter(Boolean);
  const globs = plain.filter((pattern) => /[*?{]/.test(pattern));
  const glob = globs.length
    ? picomatch(
        globs.flatMap((pattern) => [pattern, `${pattern}/**`]),
        { dot: true, noextglob: true },
      )
    : undefined;
  return (path) => path !== '' && (plain.some((pattern) => isUnder(path, pattern)) || (glob?.(path) ?? false));
}

export function scopeOf(config: Config): Scope {
  const [isExcluded, isIncluded] = [matcher(config.exclude), matcher(config.include)];
  const studies = Object.entries(config.studies ?? {}).map(([name, patterns]) => ({ name, holds: matcher(patterns) }));
  return {
    isExcluded,
    counts: ({ path, doubt }) => !isExcluded(path) && (!doubt || isIncluded(path)),
    studyOf: ({ path, study }) => studies.find(({ name, holds }) => name === study || holds(path))?.name ?? '',
  };
}
