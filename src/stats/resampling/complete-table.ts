import type { RowRange } from './block-sums';

interface Extent extends RowRange {
  values: Float64Array;
}

/**
 * The rows and columns that give the largest table with no missing cell that holds column `keep` and one more.
 * Exact for columns that start late or stop early; gaps inside a column are then settled greedily.
 */
export function completeTable(columns: Float64Array[], keep: number): Float64Array[] {
  if (!columns.some((values) => values.includes(NaN))) return columns;
  const extents = columns.map((values) => ({
    values,
    start: values.findIndex((value) => !Number.isNaN(value)),
    end: values.findLastIndex((value) => !Number.isNaN(value)) + 1,
  }));
  const window = bestWindow(extents, extents[keep]);
  const inside = extents.filter(({ start, end }) => start <= window.start && end >= window.end);
  const clipped = inside.map(({ values }) => values.subarray(window.start, window.end));
  return withoutGaps(clipped, inside.indexOf(extents[keep]));
}

function bestWindow(extents: Extent[], own: Extent): RowRange {
  const byEnd = extents.toSorted((a, b) => b.end - a.end);
  let [best, bestArea] = [own as RowRange, 0];
  for (const start of new Set(extents.map((extent) => Math.max(extent.start, own.start)))) {
    let count = 1;
    for (const extent of byEnd) {
      if (extent === own || extent.start > start) continue;
      const end = Math.min(extent.end, own.end);
      const area = ++count * (end - start);
      if (area > bestArea) [best, bestArea] = [{ start, end }, area];
    }
  }
  return best;
}

function withoutGaps(columns: Float64Array[], keep: number): Float64Array[] {
  const gaps = columns.map((values) => values.reduce((count, value) => count + Number(Number.isNaN(value)), 0));
  const others = [...columns.keys()].filter((column) => column !== keep).sort((a, b) => gaps[a] - gaps[b]);
  const order = [keep, ...others];
  // For each row, how many columns of that order can be taken before one of them lacks it.
  const lasts = new Int32Array(columns[0].length).fill(order.length);
  let [rows, taken, bestArea] = [lasts.length, 1, 0];
  order.forEach((column, place) => {
    for (let row = 0; gaps[column] && row < lasts.length; row++) {
      if (lasts[row] <= place || !Number.isNaN(columns[column][row])) continue;
      lasts[row] = place;
      rows--;
    }
    if (place > 0 && rows * (place + 1) >= bestArea) [taken, bestArea] = [place + 1, rows * (place + 1)];
  });
  const chosen = order.slice(0, taken).sort((a, b) => a - b);
  if (lasts.every((last) => last >= taken)) return chosen.map((column) => columns[column]);
  return chosen.map((column) => columns[column].filter((_, row) => lasts[row] >= taken));
}

export function distinctColumns(columns: Float64Array[]): Float64Array[] {
  const byChecksum = new Map<number, Float64Array[]>();
  return columns.filter((values) => {
    let checksum = 0;
    for (let row = 0; row < values.length; row++) checksum += values[row] * (row + 1);
    const alike = byChecksum.get(checksum) ?? [];
    if (alike.some((other) => other.every((value, row) => value === values[row]))) return false;
    byChecksum.set(checksum, [...alike, values]);
    return true;
  });
}
