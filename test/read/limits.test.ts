// Each audit runs under a cap on memory and time, which building the table would break.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { csvOf, times, trials } from '../support/simulate';
import { cli, python, workspace, write } from '../support/workspace';

const megabyte = gzipSync(Buffer.alloc(2 ** 20, '1\n'));
const wideHeader = String(times(40_000, (column) => `c${column}`));

const WRITTEN_HERE = {
  'cells.csv': () => `${wideHeader}\n${`${'0.1,'.repeat(39_999)}0.2\n`.repeat(12)}${'\n'.repeat(2000)}`,
  'gaps.csv': () => `${wideHeader}\n${'0.1,0.2\n'.repeat(1400)}`,
  'columns.csv': () => `${'0.1,'.repeat(60_000)}0.2\n`.repeat(3),
  'line.csv': () => '1'.repeat(9 * 2 ** 20),
  'nesting.json': () => '['.repeat(100_000) + ']'.repeat(100_000),
  'objects.json': () => `[${'{},'.repeat(6_000_000)}{}]`,
  'keys.json': () => JSON.stringify(times(7000, (row) => ({ [`k${row}`]: 1 }))),
  'unpacked.csv.gz': () => Buffer.concat(Array(2000).fill(megabyte)),
  'zeros.json.gz': () => gzipSync(`[${'0,'.repeat(20_000_000)}0]`),
  'twice.csv.gz.gz': () => gzipSync(Buffer.concat(Array(300).fill(megabyte))),
  'shape.npy': () =>
    Buffer.from(
      "\x93NUMPY\x01\x00\x76\x00{'descr': '<f8', 'fortran_order': False, 'shape': (9000000000, 9), }".padEnd(128),
      'latin1',
    ),
};

const WRITTEN_BY_PYTHON = {
  'ones.csv.zip': 'with zipfile.ZipFile(p, "w", 8) as z: z.writestr("x.csv", "1\\n" * 20_000_000)',
  'constant.parquet': 'pq.write_table(pa.table({"ret": np.ones(5_000_000)}), p)',
  'nulls.parquet': 'pq.write_table(pa.table({"ret": pa.nulls(20_000_000)}), p)',
  'constant.feather': 'feather.write_feather(pa.table({"ret": np.ones(5_000_000)}), p, compression="zstd")',
  'nulls.arrow': 'feather.write_feather(pa.table({"ret": pa.nulls(50_000_000)}), p, compression="uncompressed")',
  'diagonal.xlsx': 'b = openpyxl.Workbook(); [b.active.cell(i, i, 0.5) for i in range(1, 7000)]; b.save(p)',
};

describe('input past a limit', () => {
  const folder = workspace();
  const run = (...args) => {
    const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=200' };
    return JSON.parse(cli(folder, [...args, '--json'], { timeout: 60_000, env }).stdout);
  };
  before(() => {
    for (const [name, content] of Object.entries(WRITTEN_HERE)) write(folder, name, content());
    const steps = Object.entries(WRITTEN_BY_PYTHON).map(([name, step]) => `p = "${name}"\n${step}`);
    const imports =
      'import zipfile, openpyxl, numpy as np, pyarrow as pa, pyarrow.parquet as pq\nfrom pyarrow import feather';
    python([imports, ...steps].join('\n'), folder);
  });

  for (const name of Object.keys({ ...WRITTEN_HERE, ...WRITTEN_BY_PYTHON }))
    it(`refuses ${name}`, () => assert.equal(run('audit', name, '--alone').error.code, 'too-large'));

  it('never stops the audit of a neighbour', () => {
    fs.writeFileSync(path.join(folder, 'returns.csv'), csvOf({ return: trials(1, 100)[0] }));
    assert.equal(run('audit', 'returns.csv').reading.observations, 100);
  });
});
