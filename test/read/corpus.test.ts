// Each folder of test/corpus/formats holds one input, and the tables or the refusal that it must give.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readTables } from '../../src/read/formats';
import { inputOf } from '../../src/read/input';
import { labelAt } from '../../src/read/table/table';
import { refuses } from '../support/assert';
import { root } from '../support/workspace';

const CORPUS = path.join(root, 'test/corpus/formats');

/** A table by its names, its length, and its first and last rows. */
function outlineOf({ columns, rows }) {
  const rowAt = (row) => columns.map((column) => labelAt(column, row)?.replace('T00:00:00.000Z', '') ?? '').join(' | ');
  return { names: columns.map(({ name }) => name).join(' | '), rows, first: rowAt(0), last: rowAt(rows - 1) };
}

describe('the corpus of formats', () => {
  for (const name of fs.readdirSync(CORPUS)) {
    const folder = path.join(CORPUS, name);
    const { why, tables, refused, message } = JSON.parse(fs.readFileSync(path.join(folder, 'expected.json'), 'utf8'));
    const file = fs.readdirSync(folder).find((each) => each !== 'expected.json');
    const read = () => readTables(inputOf(file, fs.readFileSync(path.join(folder, file))));
    it(`${name}: ${why}`, async () => {
      if (refused) await refuses(read, refused, new RegExp(message));
      else assert.deepEqual((await read()).map(outlineOf), tables);
    });
  }
});
