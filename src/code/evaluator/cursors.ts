import { END, exactly, newSymbol, symbol } from './linear';
import type { Cursor, Run } from './run';

/** The positions that a loop over rows runs through. */
export type Extent = Pick<Cursor, 'start' | 'stop'>;

/** Reads a body at row `i`, and again at `i + 1`, where last row's variables are one bar old. */
export function overRows(run: Run, extent: Extent | undefined, pass: (cursor: Cursor) => void): void {
  const cursor: Cursor = {
    start: exactly(0),
    stop: symbol(END),
    ...extent,
    name: newSymbol(),
    pass: 0,
    used: false,
    depth: run.path.length,
  };
  run.cursors.push(cursor);
  pass(cursor);
  cursor.pass = 1;
  if (cursor.used) pass(cursor);
  run.cursors.pop();
}
