import assert from 'node:assert/strict';
import path from 'node:path';
import { partsOf } from '../../src/engine/files/partitioned';
import { near } from '../support/assert';
import { json, python, tempFolder, workspace } from '../support/workspace';

describe('which folders are one table', () => {
  const UUID = 'a'.repeat(32);
  const partsAmong = (files) => {
    const folder = tempFolder(Object.fromEntries(files.map((file) => [file, ''])));
    return partsOf(folder)?.map((part) => path.relative(folder, part.path).replaceAll(path.sep, '/'));
  };

  const TABLES = {
    'Spark’s parts': ['part-00000-x-c000.snappy.parquet', 'part-00001-x-c000.snappy.parquet'],
    'Spark’s CSV parts': ['part-00000-x.csv', 'part-00001-x.csv'],
    'Dask’s parts, in the order of their numbers': ['part.2.parquet', 'part.10.parquet'],
    'pyarrow’s keys': [`year=2020/month=2/${UUID}-0.parquet`, `year=2020/month=10/${UUID}-0.parquet`],
    'DuckDB’s keys': ['strategy=a/data_0.parquet', 'strategy=b/data_0.parquet'],
    'a named file for each year': ['year=2020/returns.parquet', 'year=2021/returns.parquet'],
  };
  for (const [name, files] of Object.entries(TABLES))
    it(`takes ${name}`, () => assert.deepEqual(partsAmong([...files, '_SUCCESS', '.x.crc', 'README.md']), files));

  const RUNS = {
    'a named file for each parameter': ['lookback=10/returns.parquet', 'lookback=20/returns.parquet'],
    'numbered runs': ['data_0.parquet', 'data_1.parquet'],
    'runs named by id': [`${UUID}.parquet`],
    'parts beside another result': ['part-0.parquet', 'summary.csv'],
    'a Delta table, which keeps its old parts': ['part-00000-x.parquet', '_delta_log/0.json'],
  };
  for (const [name, files] of Object.entries(RUNS))
    it(`leaves ${name}`, () => assert.equal(partsAmong(files), undefined));
});

describe('a folder of partitions', () => {
  const WRITERS = {
    by_year: 'f.assign(year=f.date.dt.year).to_parquet(p, partition_cols=["year"])',
    by_month: 'f.assign(year=f.date.dt.year, month=f.date.dt.month).to_parquet(p, partition_cols=["year", "month"])',
    by_day: 'f.assign(date=f.date.dt.date).to_parquet(p, partition_cols=["date"])',
    by_strategy: 'f.melt("date", var_name="strategy", value_name="ret").to_parquet(p, partition_cols=["strategy"])',
    by_chunk: 'f.assign(chunk=f.index // 20).to_parquet(p, partition_cols=["chunk"])',
    polars: 'pl.from_pandas(f.assign(year=f.date.dt.year)).write_parquet(p, partition_by="year")',
  };
  const folder = workspace();
  let best;
  before(() => {
    const script = `import numpy as np, pandas as pd, polars as pl
f = pd.DataFrame(np.random.default_rng(1).normal(0, .01, (120, 3)), columns=["ma_10", "ma_20", "ma_30"])
print((f.mean() / f.std()).max())
f.insert(0, "date", pd.bdate_range("2020-10-01", periods=120))
${Object.entries(WRITERS)
  .map(([name, step]) => `p = "${name}"; ${step}`)
  .join('\n')}`;
    best = Number(python(script, folder));
  });

  for (const name of Object.keys(WRITERS)) {
    it(`is audited whole when written ${name}`, () => {
      const { sharpe, reading, trials } = json(folder, 'audit', name, '--alone');
      near(sharpe.perPeriod, best);
      assert.deepEqual([reading.observations, reading.periodsPerYear, trials.total], [120, 252, 3]);
    });
  }

  it('is counted once', () => assert.equal(json(folder, 'trials', '.').total, 3));
});
