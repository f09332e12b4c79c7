import { refuse } from './refusal';

/** The limits stated in docs/performance.md. */
export const LIMITS = {
  cells: { most: 60_000_000, unit: 'cells' },
  columns: { most: 50_000, unit: 'columns' },
  lineBytes: { most: 8 * 2 ** 20, unit: 'bytes in one line' },
  textBytes: { most: 2 * 2 ** 30, unit: 'bytes of delimited text' },
  unpackedBytes: { most: 400 * 2 ** 20, unit: 'bytes, once unpacked' },
  zipMembers: { most: 20_000, unit: 'files in one zip' },
  jsonValues: { most: 30_000_000, unit: 'values in one JSON file' },
  jsonContainers: { most: 5_000_000, unit: 'lists and objects in one JSON file' },
  nesting: { most: 64, unit: 'levels of nesting' },
  blocks: { most: 20, unit: 'blocks' },
  blockCells: { most: 16_000_000, unit: 'partial sums for PBO (use fewer blocks)' },
  windows: { most: 5_000, unit: 'windows or folds' },
  trials: { most: 1_000_000_000, unit: 'trials' },
  files: { most: 1_000_000, unit: 'files in one workspace (exclude folders in .hurdle/config.json)' },
} as const;

export function enforceLimit(limit: keyof typeof LIMITS, amount: number): void {
  const { most, unit } = LIMITS[limit];
  if (amount > most) refuse('too-large', `This is past Hurdle's limit of ${most.toLocaleString('en-US')} ${unit}.`);
}

/** Real results pack to between a half and a thirtieth of their size. Any file may unpack to the floor. */
const EXPANSION = { most: 100, floor: 8 * 2 ** 20 };

function mostExpanded(sizeOnDisk: number): number {
  return Math.max(EXPANSION.floor, EXPANSION.most * sizeOnDisk);
}

/** Refuses a small file that stands for a vast table, before `bytes` of memory are spent on it. */
export function enforceExpansion(bytes: number, sizeOnDisk: number): void {
  if (bytes <= mostExpanded(sizeOnDisk)) return;
  refuse(
    'too-large',
    `This would take over ${EXPANSION.most} times its own size in memory, which is past Hurdle's limit. ` +
      'Save just the results, as a plain CSV.',
  );
}

export function mostUnpacked(sizeOnDisk: number): number {
  return Math.min(LIMITS.unpackedBytes.most, mostExpanded(sizeOnDisk));
}

export function enforceUnpacked(bytes: number, sizeOnDisk: number): void {
  enforceLimit('unpackedBytes', bytes);
  enforceExpansion(bytes, sizeOnDisk);
}
