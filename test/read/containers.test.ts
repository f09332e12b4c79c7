// The files here are written by pandas, polars and NumPy themselves, which also give the expected figure.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { readHeads, readTables } from '../../src/read/formats';
import { inputOf } from '../../src/read/input';
import { near, refuses } from '../support/assert';
import { read } from '../support/reading';
import { json, python, workspace, write } from '../support/workspace';

const WRITERS = {
  'plain.csv.gz': 'f.to_csv(p)',
  'tabs.tsv': 'f.to_csv(p, sep="\\t")',
  'zipped.csv.zip': 'f.to_csv(p)',
  ...Object.fromEntries(
    ['columns', 'index', 'split', 'table'].map((orient) => [
      `${orient}.json`,
      `f.to_json(p, orient="${orient}", double_precision=15, date_format="iso")`,
    ]),
  ),
  'records.json': 'f.reset_index().to_json(p, orient="records", double_precision=15, date_format="epoch")',
  'lines.jsonl': 'f.reset_index().to_json(p, orient="records", lines=True, double_precision=15, date_format="iso")',
  'snappy.parquet': 'f.to_parquet(p, row_group_size=50)',
  'tokyo.parquet': 'f.tz_localize("Asia/Tokyo").to_parquet(p)',
  'zstd.parquet': 'pl.from_pandas(f.reset_index()).write_parquet(p)',
  'long.parquet': 'f.reset_index().melt("date", var_name="strategy", value_name="ret").dropna().to_parquet(p)',
  'lz4.feather': 'f.reset_index().to_feather(p)',
  'zstd.feather': 'f.reset_index().to_feather(p, compression="zstd")',
  'polars.arrow': 'pl.from_pandas(f.reset_index()).write_ipc(p)',
  'polars-lz4.arrow': 'pl.from_pandas(f.reset_index()).write_ipc(p, compression="lz4")',
  'polars-zstd.arrow': 'pl.from_pandas(f.reset_index()).write_ipc(p, compression="zstd")',
  'stream.arrow': 'pl.from_pandas(f.reset_index()).write_ipc_stream(p)',
  ...Object.fromEntries(
    ['gzip', 'brotli', 'lz4'].map((codec) => [`${codec}.parquet`, `f.to_parquet(p, compression="${codec}")`]),
  ),
  'polars-lz4.parquet': 'pl.from_pandas(f.reset_index()).write_parquet(p, compression="lz4")',
  'book.xlsx':
    'with pd.ExcelWriter(p) as w: pd.DataFrame({"note": ["x"]}).to_excel(w, sheet_name="about"); f.to_excel(w, sheet_name="returns", startrow=2)',
  'c.npy': 'np.save(p, np.ascontiguousarray(f))',
  'fortran.npy': 'np.save(p, np.asfortranarray(f).astype(">f8"))',
};

const BINARY = Object.keys(WRITERS).filter((name) => !/\.(?:tsv|jsonl?)$/.test(name));

describe('containers', () => {
  const folder = workspace();
  let expected;
  before(() => {
    const steps = Object.entries(WRITERS).map(([name, step]) => `p = "${name}"\n${step}`);
    expected = Number(
      python(
        `import warnings; warnings.simplefilter("ignore")
import numpy as np, pandas as pd, polars as pl
f = pd.DataFrame(np.random.default_rng(1).normal(0, .01, (120, 3)), pd.bdate_range("2021-01-04", periods=120, name="date"), list("abc"))
f.iloc[:7, 1] = np.nan
${steps.join('\n')}
with pd.ExcelWriter("two.xlsx") as w: f[["a"]].to_excel(w, sheet_name="first"); f.to_excel(w, sheet_name="second")
f.to_pickle("frame.pkl")
print((f.mean() / f.std()).max())`,
        folder,
      ),
    );
  });

  const bytesOf = (name) => fs.readFileSync(path.join(folder, name));

  for (const name of Object.keys(WRITERS)) {
    it(`reads ${name}`, () => {
      const { sharpe, trials, reading } = json(folder, 'audit', name, '--alone');
      near(sharpe.perPeriod, expected);
      assert.deepEqual(
        [trials.total, reading.from?.slice(0, 7), reading.periodsPerYear],
        name.endsWith('.npy') ? [3, undefined, null] : [3, '2021-01', 252],
      );
    });

    it(`refuses ${name} when it is cut off`, () => {
      const bytes = bytesOf(name);
      const cut = bytes.subarray(0, name.endsWith('.tsv') ? -30 : Math.floor(bytes.length * 0.61));
      return assert.rejects(read(cut, {}, name), /cut off/);
    });
  }

  for (const name of BINARY) {
    it(`blames no fault of its own for damage to ${name}`, () => {
      const bytes = bytesOf(name);
      // Formats keep their structure at both ends.
      const place = fc.oneof(
        fc.nat(bytes.length - 1),
        fc.nat(300),
        fc.nat(600).map((back) => bytes.length - 1 - back),
      );
      return fc.assert(
        fc.asyncProperty(fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 }), async (edits) => {
          const damaged = Buffer.from(bytes);
          for (const [at, byte] of edits) damaged[at] = byte;
          await readTables(inputOf(name, damaged)).catch((error) => assert.ok(error.refusal, error.stack));
        }),
      );
    });
  }

  it('refuses an Arrow file that claims millions of batches', () => {
    const damaged = Buffer.from(bytesOf('polars.arrow'));
    const footer = damaged.length - 10 - damaged.readUInt32LE(damaged.length - 10);
    // The vector of one batch is its length, followed by the batch's place in the file.
    const batches = Buffer.alloc(12);
    batches.writeUInt32LE(1);
    batches.writeUInt32LE(damaged.indexOf('ffffffff', 12, 'hex'), 4);
    damaged.writeUInt32LE(900_000_000, damaged.indexOf(batches, footer));
    return refuses(() => readTables(inputOf('x.arrow', damaged)), 'unreadable', /points outside/);
  });

  it('refuses a zip whose checksum is wrong', () => {
    const damaged = Buffer.from(bytesOf('zipped.csv.zip'));
    damaged[damaged.lastIndexOf('PK\x01\x02') + 16] ^= 1;
    return refuses(() => readTables(inputOf('x.zip', damaged)), 'unreadable', /data check/);
  });

  for (const name of ['x.csv', 'x.csv.gz', 'x.json', 'x.npy', 'x.feather', 'x.db']) {
    it(`does not call ${name} damaged for an exception outside its parser`, () => {
      const fault = new TypeError('a fault of ours');
      const input = { name, size: 1000, read: () => assert.fail(fault) };
      return assert.rejects(readTables(input), (error) => error === fault);
    });
  }

  it('counts all those files as three trials', () => assert.equal(json(folder, 'trials', '.').total, 3));

  it('keeps each column of a wide Parquet file under its name, past nested ones and across row groups', () => {
    const own = workspace();
    const sharpes = JSON.parse(
      python(
        `import numpy as np, pandas as pd
f = pd.DataFrame(np.random.default_rng(2).normal(0, .01, (120, 100)), pd.bdate_range("2021-01-04", periods=120)).add_prefix("s")
print((f.mean() / f.std()).to_json(double_precision=15))
f.insert(31, "params", [{"fast": "a", "slow": {"kind": "b", "tags": ["c"]}}] * 120)
f.to_parquet("wide.parquet", row_group_size=50)`,
        own,
      ),
    );
    for (const name of ['s0', 's30', 's31', 's63', 's99']) {
      const { sharpe, trials } = json(own, 'audit', 'wide.parquet', '--column', name);
      near(sharpe.perPeriod, sharpes[name]);
      assert.equal(trials.total, 100);
    }
  });

  it('asks which sheet, and names the flag', () => {
    assert.match(json(folder, 'audit', 'two.xlsx').error.message, /--sheet, such as: first, second/);
    near(json(folder, 'audit', 'two.xlsx', '--sheet', 'second').sharpe.perPeriod, expected);
  });

  it('refuses a pickle with the line that exports it', () => {
    const { code, message } = json(folder, 'audit', 'frame.pkl').error;
    assert.deepEqual([code, /read_pickle\(.*\)\.to_csv/.test(message)], ['unsupported', true]);
  });

  const noise = Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * at * 31) % 251));
  for (const ending of ['gz', 'zip', 'parquet', 'feather', 'xlsx', 'npy', 'db', 'json', 'jsonl', 'ipynb', 'csv']) {
    it(`refuses other bytes named .${ending}`, () => {
      const file = write(workspace(), `noise.${ending}`, noise);
      assert.equal(json(folder, 'audit', file).error.code, 'unreadable');
    });
  }
});

describe('the head of a long file', () => {
  const ROWS = 12_000;
  const HEADS = {
    'bars.csv': 'f.to_csv(p, index=False)',
    'bars.csv.gz': 'f.to_csv(p, index=False)',
    'bars.csv.zip': 'f.to_csv(p, index=False)',
    'bars.json': 'f.to_json(p, orient="records", date_format="iso")',
    'bars.jsonl': 'f.to_json(p, orient="records", lines=True, date_format="iso")',
    'bars.parquet': 'f.to_parquet(p, row_group_size=1500)',
    'bars.feather': 'f.to_feather(p, chunksize=5000)',
    'polars.arrow': 'pl.from_pandas(f).write_ipc(p)',
    'polars-lz4.arrow': 'pl.from_pandas(f).write_ipc(p, compression="lz4")',
    'bars.xlsx': 'f.to_excel(p, index=False)',
  };
  const folder = workspace();
  before(() =>
    python(
      `import numpy as np, pandas as pd, polars as pl
f = pd.DataFrame({"date": pd.date_range("2021-01-01", periods=${ROWS}, freq="h"), "close": 100 + np.arange(${ROWS}) / 8})
f["volume"] = np.random.default_rng(3).random(${ROWS})
${Object.entries(HEADS)
  .map(([name, step]) => `p = "${name}"\n${step}`)
  .join('\n')}`,
      folder,
    ),
  );

  for (const name of Object.keys(HEADS)) {
    it(`is the first rows of ${name}`, async () => {
      const [{ rows, columns }] = await readHeads(inputOf(name, fs.readFileSync(path.join(folder, name))));
      assert.ok(rows > 500 && rows < ROWS, `${rows} rows`);
      const last = [columns[0].times[rows - 1], columns[1].values[rows - 1]];
      assert.deepEqual(last, [Date.UTC(2021, 0, 1, rows - 1), 100 + (rows - 1) / 8]);
    });
  }
});
