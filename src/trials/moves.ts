// Files and folders that were renamed or moved, and what the config says of them.
import { correctionNamed, type CorrectionName, type Corrections } from '../core/corrections';
import type { Config } from './config';
import type { Move } from './ledger/records';
import { parentOf, ROOT_KEY } from './readings';
import { isUnder, plainPattern } from './scope';

/** Where a path or a glob is after the move. Undefined if the move leaves it alone. */
export function movedPath(path: string, { from, to }: Move): string | undefined {
  const plain = plainPattern(path);
  return from && isUnder(plain, from) ? to + plain.slice(from.length) : undefined;
}

/** The moves of folders that would explain a file's, from the widest: `a/x/r.csv` to `b/x/r.csv` gives `a` to `b` first. */
function foldersOf({ from, to }: Move): Move[] {
  const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
  const above = { from: parentOf(from), to: parentOf(to) };
  return nameOf(from) === nameOf(to) && above.from && above.to ? [...foldersOf(above), above] : [];
}

/**
 * Takes the moves of files as the move of their folder where it is gone, all went the same way, and the place where they
 * went is new. Versions whose files were deleted long ago then move with the rest.
 */
export function widenMoves(moves: Move[], exists: (path: string) => boolean, known: string[]): Move[] {
  const isWhole = (folder: Move): boolean =>
    !exists(folder.from) &&
    !known.some((path) => isUnder(path, folder.to)) &&
    moves.every(({ from, to }) => (movedPath(from, folder) ?? to) === to);
  const widened: Move[] = [];
  for (const move of moves) {
    if (!widened.some(({ from }) => isUnder(move.from, from))) widened.push(foldersOf(move).find(isWhole) ?? move);
  }
  return widened;
}

/**
 * What is said of a moved file or folder by name is said of its new place too, unless that has corrections of its own. The
 * old entry stays, since a rerun may fill that place again; only a study's glob gives way.
 */
export function configAfter(config: Config, moves: Move[]): Config {
  return moves.reduce((earlier, move): Config => {
    const moved = (pattern: string): string => movedPath(pattern, move) ?? pattern;
    const both = (patterns: string[] | undefined): string[] | undefined =>
      patterns && [...new Set([...patterns, ...patterns.map(moved)])];
    const readings = Object.entries(earlier.readings ?? {}).map(([path, corrections]) => [moved(path), corrections]);
    const studies = Object.entries(earlier.studies ?? {}).map(([name, globs]) => [
      name,
      [...new Set(globs.map(moved))],
    ]);
    const movedValues = (section: Config['readings']): Config['readings'] =>
      Object.fromEntries(
        Object.entries(section ?? {}).map(([key, corrections]) => [key, withMovedFiles(corrections, move)]),
      );
    return {
      ...earlier,
      exclude: both(earlier.exclude),
      include: both(earlier.include),
      studies: earlier.studies && Object.fromEntries(studies),
      readings: earlier.readings && movedValues({ ...Object.fromEntries(readings), ...earlier.readings }),
      studyReadings: earlier.studyReadings && movedValues(earlier.studyReadings),
    };
  }, config);
}

/** A benchmark's file moves with its folder. */
function withMovedFiles(corrections: Corrections, move: Move): Corrections {
  const entries = Object.entries(corrections).map(([name, value]) => {
    const isFile = correctionNamed(name as CorrectionName).mayBePath && /\.\w+$/.test(String(value));
    return [name, isFile ? (movedPath(String(value), move) ?? value) : value];
  });
  return Object.fromEntries(entries);
}

/** Adds what a subfolder's own config says of its files. Its studies are left out: the workspace around it names those. */
export function withNestedConfig(config: Config, folder: string, nested: Config): Config {
  const prefixed = (path: string): string => (path === ROOT_KEY ? folder : `${folder}/${plainPattern(path)}`);
  const readings = Object.entries(nested.readings ?? {}).map(([path, corrections]) => [prefixed(path), corrections]);
  return {
    ...config,
    exclude: [...(config.exclude ?? []), ...(nested.exclude ?? []).map(prefixed)],
    include: [...(config.include ?? []), ...(nested.include ?? []).map(prefixed)],
    readings: { ...Object.fromEntries(readings), ...config.readings },
  };
}
