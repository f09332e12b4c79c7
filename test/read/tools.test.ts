import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readTables } from '../../src/read/formats';
import { inputOf } from '../../src/read/input';
import { allNear } from '../support/assert';
import { python, tempFolder } from '../support/workspace';

const tablesIn = (folder, name) => readTables(inputOf(name, fs.readFileSync(path.join(folder, name))));
const columnOf = ({ columns }, wanted) => columns.find(({ name }) => name === wanted);

describe('Optuna’s journal', () => {
  const study = (name, direction = 2) => ({ op_code: 0, study_name: name, directions: [direction] });
  const deleted = (study_id) => ({ op_code: 1, study_id });
  const trial = (study_id) => ({ op_code: 4, study_id });
  const finished = (trial_id, value) => ({ op_code: 6, trial_id, state: 1, values: [value] });
  const replay = (operations) =>
    readTables(inputOf('x.log', `${operations.map((each) => JSON.stringify(each)).join('\n')}\n`));

  const CASES = {
    'a resumed study takes no new id': [
      [study('a'), trial(0), finished(0, 1), study('a'), study('b'), trial(1), finished(1, 2)],
      { a: [1], b: [2] },
    ],
    'a name is free again once its study is deleted': [
      [study('a'), trial(0), finished(0, 1), deleted(0), study('a'), trial(1), finished(1, 2)],
      { 'a (deleted, id 0)': [1], a: [2] },
    ],
    'a trial of a deleted study takes no id': [
      [study('a'), study('b'), deleted(0), trial(0), trial(1), finished(0, 2)],
      { b: [2] },
    ],
    'a finished trial keeps its value': [[study('a'), trial(0), finished(0, 1), finished(0, 9)], { a: [1] }],
  };
  for (const [name, [operations, expected]] of Object.entries(CASES)) {
    it(name, async () => {
      const values = (await replay(operations)).map((table) => [table.name, [...columnOf(table, 'value').values]]);
      assert.deepEqual(Object.fromEntries(values), expected);
    });
  }

  it('marks the value of a study that minimises', async () => {
    const tables = await replay([study('a', 1), study('b', 2), trial(0), trial(1)]);
    assert.deepEqual(
      tables.map((table) => columnOf(table, 'value').minimised),
      [true, undefined],
    );
  });

  it('gives a column for each user attribute', async () => {
    const [table] = await replay([
      study('a'),
      trial(0),
      { op_code: 8, trial_id: 0, user_attr: { m: { sharpe: 1.5 } } },
    ]);
    assert.deepEqual([...columnOf(table, 'user_attrs_m.sharpe').values], [1.5]);
  });
});

describe('Optuna’s database', () => {
  const folder = tempFolder();
  let table;
  before(async () => {
    python(
      `import sqlite3
sqlite3.connect("x.db").executescript("""
create table studies(study_id, study_name); insert into studies values (1, 's');
create table study_directions(study_id, objective, direction);
insert into study_directions values (1, 0, 'MAXIMIZE'), (1, 1, 'MINIMIZE');
create table trials(trial_id, study_id, number, state, datetime_start);
insert into trials values (1, 1, 0, 'COMPLETE', null), (2, 1, 1, 'COMPLETE', null);
create table trial_values(trial_id, objective, value); insert into trial_values values (1, 0, 0.8), (1, 1, 0.2);
create table trial_params(trial_id, param_name, param_value, distribution_json);
create table trial_user_attributes(trial_id, key, value_json);
insert into trial_user_attributes values (1, 'sharpe', 'NaN'), (2, 'sharpe', '1.25');
""")`,
      folder,
    );
    [table] = await tablesIn(folder, 'x.db');
  });

  it('marks only the objective that is minimised', () =>
    assert.deepEqual(
      table.columns.filter(({ minimised }) => minimised).map(({ name }) => name),
      ['values_1'],
    ));

  it('gives a column for each user attribute', () =>
    assert.deepEqual([...columnOf(table, 'user_attrs_sharpe').values], [NaN, 1.25]));
});

describe('freqtrade’s zip', () => {
  const folder = tempFolder();
  let table, fromWallet;
  before(async () => {
    const script = `import io, json, zipfile, numpy as np, pandas as pd
hours = pd.date_range("2023-01-01", "2023-01-10 23:00", freq="h", tz="UTC")
rate = 100 * np.cumprod(1 + np.random.default_rng(1).normal(0, .01, len(hours)))
wallet = pd.concat([pd.DataFrame({"date": hours, "currency": "USDT", "rate": 1.0, "balance": 500.0}),
                    pd.DataFrame({"date": hours, "currency": "BTC", "rate": rate, "balance": 5.0})], ignore_index=True)
wallet["total_quote"] = wallet.rate * wallet.balance
metrics = {"backtest_start": "2023-01-01 00:00:00", "backtest_end": "2023-01-10 23:00:00", "starting_balance": 1000,
           "daily_profit": [["2023-01-02", 10.0]]}
saved = io.BytesIO(); wallet.to_feather(saved); wallet.to_feather("r_A_wallet.feather")
with zipfile.ZipFile("r.zip", "w", 8) as z:
    z.writestr("r.json", json.dumps({"strategy": {"With_wallet": metrics, "Without": metrics}}))
    z.writestr("r_config.json", "{}")
    z.writestr("r_With_wallet_wallet.feather", saved.getvalue())
total = wallet.groupby("date").total_quote.sum()
closes = total.resample("D").last()
print((closes / closes.shift(fill_value=total.iloc[0]) - 1).tolist())`;
    fromWallet = JSON.parse(python(script, folder));
    [table] = await tablesIn(folder, 'r.zip');
  });

  it('gives the daily growth of all the wallet’s currencies together', () =>
    allNear(columnOf(table, 'With_wallet').values, fromWallet));

  it('gives the same from a wallet that was unpacked', async () => {
    const [unpacked] = await tablesIn(folder, 'r_A_wallet.feather');
    allNear(columnOf(unpacked, 'wallet').values, fromWallet);
  });

  it('gives closed trades for a strategy with no wallet', () =>
    allNear(columnOf(table, 'Without').values, [0, 0.01, 0, 0, 0, 0, 0, 0, 0, 0]));
});
