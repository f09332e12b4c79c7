import assert from 'node:assert/strict';
import { readTables } from '../../src/read/formats';
import { inputOf } from '../../src/read/input';
import { interpret } from '../../src/read/meaning/reading';
import { refuse } from '../../src/core/refusal';
import { allNear } from './assert';

export async function read(content, options = {}, name = 'results.csv') {
  const [table] = await readTables(inputOf(name, content));
  return table ? interpret(table, options) : refuse('no-returns', 'No table.');
}

/** `expected` maps each strategy's name to its returns. */
export function assertSeries(reading, expected, tolerance = 1e-9) {
  assert.deepEqual(
    reading.series.map(({ name }) => name),
    Object.keys(expected),
  );
  for (const { name, returns } of reading.series)
    allNear(
      returns.filter((value) => !Number.isNaN(value)),
      [...expected[name]],
      tolerance,
    );
}
