// The Python that Hurdle sends, run in a real ipykernel behind the interface that the Jupyter extension offers.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { runJob } from '../../src/engine/jobs';
import { exportResult, exportVariable, listVariables } from '../../src/engine/notebook-variables';
import { near, refuses } from '../support/assert';
import { root, tempFolder } from '../support/workspace';

describe('a live variable', () => {
  let bridge, replies;
  async function* execute(code) {
    bridge.stdin.write(`${JSON.stringify(code)}\n`);
    for (const bundle of JSON.parse((await replies.next()).value)) {
      yield { items: Object.entries(bundle).map(([mime, text]) => ({ mime, data: Buffer.from(text as string) })) };
    }
  }
  async function evaluate(code) {
    for await (const { items } of execute(code)) return items[0].data.toString();
    return undefined;
  }
  async function audit(name) {
    const target = {
      kind: 'variable' as const,
      path: path.join(tempFolder(), 'a.ipynb'),
      name,
      csv: await exportVariable(execute, name),
    };
    return (await runJob('audit', { target })).report;
  }

  before(() => {
    bridge = spawn(process.env.HURDLE_PYTHON ?? 'python3', [path.join(root, 'test/support/kernel_bridge.py')], {
      stdio: ['pipe', 'pipe', 'ignore'],
    });
    replies = createInterface(bridge.stdout)[Symbol.asyncIterator]();
  });
  after(() => bridge.stdin.end());

  it('leaves no names behind, and imports nothing', async () => {
    await evaluate(
      'import sys, numpy as np\nvalues = np.random.default_rng(1).normal(1e-4, .01, 10**6)\nexec = globals = None',
    );
    const state = () => evaluate('repr((sorted(n for n in dir() if n[0] != "_"), sorted(sys.modules)))');
    // The kernel's own transport loads a module for its first long message.
    await evaluate('"x" * 10**6');
    const before = await state();
    assert.deepEqual(await listVariables(execute), [{ name: 'values', type: 'numpy.ndarray', shape: '1000000' }]);
    await exportVariable(execute, 'values');
    assert.equal(await state(), before);
  });

  it('brings a million-row Series back whole, with pandas’ Sharpe ratio', async () => {
    await evaluate(
      'import pandas as pd\nminutes = pd.Series(values, pd.date_range("2020-01-01", periods=10**6, freq="min"))',
    );
    const { reading, sharpe } = await audit('minutes');
    assert.deepEqual([reading.observations, reading.periodsPerYear], [1_000_000, 525_600]);
    near(sharpe.perPeriod, Number(await evaluate('float(minutes.mean() / minutes.std())')), 1e-12);
  });

  it('reads frames of pandas and polars, and arrays', async () => {
    await evaluate(
      'import polars as pl\narray = values[:300].reshape(100, 3)\nframe = pd.DataFrame(array)\npolar = pl.DataFrame(array)\nκ = polar[:, 0]',
    );
    const expected = Number(await evaluate('float((frame.mean() / frame.std()).max())'));
    for (const name of ['array', 'frame', 'polar']) near((await audit(name)).sharpe.perPeriod, expected);
    assert.equal((await audit('κ')).reading.observations, 100);
  });

  it('reads a dict of Series, joined by date', async () => {
    await evaluate('runs = {(5, 20): minutes[:200], "late": minutes[100:300]}');
    const { trialTable } = await audit('runs');
    near(
      trialTable.find(({ name }) => name === '5_20').sharpe.perPeriod,
      Number(await evaluate('float(minutes[:200].mean() / minutes[:200].std())')),
    );
  });

  describe('as the last value of a cell', () => {
    const source = 'calls.append(1)\nminutes[:3] * 0  # a comment';
    let order;
    before(async () => {
      await evaluate('calls = []');
      order = Number(await evaluate('len(In)'));
      await evaluate(source);
    });

    it('comes back without running the cell again', async () => {
      const csv = Buffer.from(await exportResult(execute, order, source, 'minutes')).toString();
      assert.deepEqual([csv.trim().split('\n').length, await evaluate('len(calls)')], [4, '1']);
    });

    it('is refused when that number was another cell’s', () =>
      refuses(() => exportResult(execute, order, 'pf.returns()', 'pf.returns()'), 'unreadable', /Run it again/));
  });

  it('takes a name as data', async () => {
    await refuses(() => exportVariable(execute, '"}); marker = 1; ({"\n\\'), 'unreadable', /no Series/);
    assert.equal(await evaluate('"marker" in dir()'), 'False');
  });
});
