// The files here are written by pandas, polars and NumPy themselves, which also give the expected figure.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { near } from '../support/assert';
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
  'book.xlsx':
    'with pd.ExcelWriter(p) as w: pd.DataFrame({"note": ["x"]}).to_excel(w, sheet_name="about"); f.to_excel(w, sheet_name="returns", startrow=2)',
  'c.npy': 'np.save(p, np.ascontiguousarray(f))',
  'fortran.npy': 'np.save(p, np.asfortranarray(f).astype(">f8"))',
};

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

  for (const name of Object.keys(WRITERS)) {
    it(`reads ${name}, and refuses it when it is cut off`, () => {
      const { sharpe, trials, reading } = json(folder, 'audit', name, '--alone');
      near(sharpe.perPeriod, expected);
      assert.deepEqual(
        [trials.total, reading.from?.slice(0, 7), reading.periodsPerYear],
        name.endsWith('.npy') ? [3, undefined, null] : [3, '2021-01', 252],
      );
      const bytes = fs.readFileSync(path.join(folder, name));
      const cut = write(
        workspace(),
        name,
        bytes.subarray(0, name.endsWith('.tsv') ? -30 : Math.floor(bytes.length * 0.61)),
      );
      assert.match(json(folder, 'audit', cut).error.message, /cut off/);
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

  it('refuses other bytes under each ending', () => {
    for (const ending of ['gz', 'zip', 'parquet', 'feather', 'xlsx', 'npy', 'db', 'json', 'jsonl', 'ipynb', 'csv']) {
      const file = write(
        workspace(),
        `noise.${ending}`,
        Buffer.from(Array.from({ length: 4000 }, (_, at) => (at * at * 31) % 251)),
      );
      assert.equal(json(folder, 'audit', file).error.code, 'unreadable', ending);
    }
  });
});
