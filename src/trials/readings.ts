// Which stored corrections hold for a file: its own, then those of the folders above it, then its study's.
import { correctionNamed, type CorrectionName, type Corrections } from '../core/corrections';
import type { Config } from './config';

/** Where a correction is stored, as seen from a file. */
export type Level = 'file' | 'folder' | 'study';

/** One entry of the config: `readings[key]`, or `studyReadings[key]`. */
export interface Entry {
  level: Level;
  key: string;
}

export interface StoredCorrections {
  corrections: Corrections;
  inheritedFrom: Partial<Record<CorrectionName, Exclude<Level, 'file'>>>;
}

/** The key of the workspace's root. */
export const ROOT_KEY = '.';

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function sectionOf({ level }: Entry): 'readings' | 'studyReadings' {
  return level === 'study' ? 'studyReadings' : 'readings';
}

/** Nearest first. The root comes after the study, which is the narrower of the two. */
export function entriesFor(path: string, study: string): Entry[] {
  const entries: Entry[] = [{ level: 'file', key: path || ROOT_KEY }];
  for (let folder = parentOf(path); folder; folder = parentOf(folder)) entries.push({ level: 'folder', key: folder });
  if (study) entries.push({ level: 'study', key: study });
  if (path) entries.push({ level: 'folder', key: ROOT_KEY });
  return entries;
}

export function storedAt(config: Config, entry: Entry): Corrections {
  const section = config[sectionOf(entry)];
  return section && Object.hasOwn(section, entry.key) ? section[entry.key] : {};
}

/** The nearest value wins, but for a declared count: each is a lower bound, so the largest holds. */
export function storedCorrections(config: Config, path: string, study: string): StoredCorrections {
  const corrections: Record<string, unknown> = {};
  const inheritedFrom: StoredCorrections['inheritedFrom'] = {};
  for (const entry of config.readings || config.studyReadings ? entriesFor(path, study) : []) {
    for (const [name, value] of Object.entries(storedAt(config, entry)) as [CorrectionName, unknown][]) {
      if (entry.level !== 'file' && !isInherited(name)) continue;
      const isLargerCount = name === 'trials' && Number(value) > Number(corrections.trials);
      if (name in corrections && !isLargerCount) continue;
      corrections[name] = value;
      if (entry.level !== 'file') inheritedFrom[name] = entry.level;
    }
  }
  return { corrections, inheritedFrom };
}

export function isInherited(name: CorrectionName): boolean {
  return correctionNamed(name).inherited === true;
}
