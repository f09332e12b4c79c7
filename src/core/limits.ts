import { refuse } from './refusal';

/** The limits stated in docs/performance.md. */
export const LIMITS = {
  cells: { most: 60_000_000, unit: 'cells' },
  columns: { most: 50_000, unit: 'columns' },
  lineBytes: { most: 8 * 2 ** 20, unit: 'bytes in one line' },
  textBytes: { most: 2 * 2 ** 30, unit: 'bytes of delimited text' },
  unpackedBytes: { most: 400 * 2 ** 20, unit: 'bytes, once unpacked' },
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
