/** Lines and characters count from 0, as in the editor. */
export interface SelectedRange {
  start: { line: number; character: number };
  end: { line: number; character: number };
}

/** From `start` up to `end`, in characters. A bare cursor has both the same. */
export interface Extent {
  start: number;
  end: number;
}

/** The part of each line that the ranges select, by line. A range that only touches a line's edge has none of it. */
export function extentsByLine(lines: string[], ranges: SelectedRange[]): Map<number, Extent[]> {
  const extents = new Map<number, Extent[]>();
  for (const { start, end } of ranges) {
    for (let line = start.line; line <= Math.min(end.line, lines.length - 1); line++) {
      const { length } = lines[line];
      const from = line === start.line ? Math.min(start.character, length) : 0;
      const to = line === end.line ? Math.min(end.character, length) : length;
      if (from === to && length > 0 && start.line !== end.line) continue;
      extents.set(line, [...(extents.get(line) ?? []), { start: from, end: to }]);
    }
  }
  return extents;
}

export function overlapOf(a: Extent, b: Extent): number {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}

/** A cursor takes the item that it stands in, and a range each item of which it holds at least half. */
export function takes(selected: Extent, item: Extent): boolean {
  const isPoint = selected.start === selected.end || item.start === item.end;
  if (isPoint) return selected.start <= item.end && item.start <= selected.end;
  return 2 * overlapOf(selected, item) >= item.end - item.start;
}
