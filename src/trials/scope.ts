// What the config says of a source: whether it counts, and in which study.
import picomatch from 'picomatch/posix';
import type { Config } from './config';
import { parentOf } from './readings';
import type { Source, StudyName } from './trial';

export interface Scope {
  isExcluded(path: string): boolean;
  isIncluded(path: string): boolean;
  counts(source: Source): boolean;
  /** The empty name is the study of everything that no named study takes. */
  studyOf(path: string): string;
  /** Its own study first, then any that its file was moved out of. */
  studiesOf(source: Source): string[];
  /** Logged tries whose study the config no longer has under any name. They count in every study. */
  isStray(source: Source): boolean;
}

export function isUnder(path: string, folder: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}

export function plainPattern(pattern: string): string {
  return pattern.replace(/^\.\/|\/$/g, '');
}

export function isGlob(pattern: string): boolean {
  return /[*?{]/.test(pattern);
}

/** A pattern is also taken literally, since real file names hold brackets. */
export function matcher(patterns: string[] = []): (path: string) => boolean {
  const plain = patterns.map(plainPattern).filter(Boolean);
  const globs = plain.filter(isGlob).flatMap((pattern) => [pattern, `${pattern}/**`]);
  const glob = globs.length ? picomatch(globs, { dot: true, noextglob: true }) : undefined;
  return (path) => path !== '' && (plain.some((pattern) => isUnder(path, pattern)) || (glob?.(path) ?? false));
}

export function studyNamed({ studies = {} }: Config, name: string): StudyName {
  return { name, globs: Object.hasOwn(studies, name) ? studies[name] : [] };
}

/** `exists` tells a folder that the user has taken out of a study from one that is gone. */
export function scopeOf(config: Config, exists: (path: string) => boolean = () => true): Scope {
  const [isExcluded, isIncluded] = [matcher(config.exclude), matcher(config.include)];
  const studies = Object.entries(config.studies ?? {}).map(([name, globs]) => ({ name, globs, holds: matcher(globs) }));
  const studyOf = (path: string): string => studies.find(({ holds }) => holds(path))?.name ?? '';

  /** By its name, or by a glob that it had, or else as the study that has taken over the folder of one. */
  function findStudy({ name, globs }: StudyName): string | undefined {
    const same =
      studies.find((each) => each.name === name) ??
      studies.find((each) => each.globs.some((glob) => globs.includes(glob)));
    if (same || !name) return same?.name ?? '';
    const folder = globs.map((glob) => picomatch.scan(plainPattern(glob)).base).find((base) => base && exists(base));
    return folder && studyOf(`${folder}/file`);
  }

  const isStray = ({ path, recorded }: Source): boolean =>
    !path && studies.length > 0 && recorded?.study !== undefined && findStudy(recorded.study) === undefined;

  function ownStudy({ path, recorded }: Source): string {
    const byPath = studyOf(path || (recorded?.path ?? ''));
    if (byPath || !recorded?.study) return byPath;
    // A version whose folder is gone stays in the study that it was recorded in.
    return path && exists(parentOf(path)) ? '' : (findStudy(recorded.study) ?? '');
  }

  return {
    isExcluded,
    isIncluded,
    counts: ({ path, doubt }) => !isExcluded(path) && (!doubt || isIncluded(path)),
    studyOf,
    isStray,
    studiesOf(source) {
      if (isStray(source)) return ['', ...studies.map(({ name }) => name)];
      const left = source.recorded?.leftStudies?.flatMap((study) => findStudy(study) ?? []) ?? [];
      return [...new Set([ownStudy(source), ...left])];
    },
  };
}
