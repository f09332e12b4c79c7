import assert from 'node:assert/strict';
import { csvOf, trials, withSharpe } from '../support/simulate';
import { json, workspace } from '../support/workspace';

describe('the look-ahead check of an audit', () => {
  const [returns] = trials(7, 1260);
  const csv = csvOf({ strategy: withSharpe(returns, 1.8) });
  const LOAD = 'close = pd.read_csv("prices.csv")["close"]\nposition = np.sign(close.diff(5))\n';
  const LEAKY = 'position * close.pct_change()';
  const HONEST = 'position.shift(1) * close.pct_change()';
  const script = (returns, path = '"out/run_a.csv"') =>
    `${LOAD}pd.DataFrame({"strategy": ${returns}}).to_csv(${path})\n`;
  function audited(files, ...args) {
    const folder = workspace({ 'out/run_a.csv': csv, ...files });
    const flags = ['--trials', '1', '--benchmark', 'none'];
    const report = json(folder, 'audit', ...(args.length ? args : ['out/run_a.csv']), ...flags);
    return { ...report.checks.find(({ id }) => id === 'lookAhead'), suspect: report.verdict === 'suspect' };
  }

  const CASES = {
    'no code': [{}, 'not-run'],
    'an honest script': [{ 'run.py': script(HONEST) }, 'passed'],
    'a leak in the saved returns': [{ 'run.py': script(LEAKY) }, 'failed'],
    'a path in parts': [{ 'src/run.py': script(LEAKY, 'Path(ROOT) / "out" / f"run_{name}.csv"') }, 'failed'],
    'a leak in a script that saves another file': [{ 'run.py': script(LEAKY, '"old/run_a.csv"') }, 'not-run'],
    'a leak in another column': [{ 'run.py': script(`${HONEST}, "naive": ${LEAKY}`) }, 'weak'],
    'a silenced leak': [{ 'run.py': `${script(LEAKY).trimEnd()}  # hurdle: ignore\n` }, 'passed'],
    'one of two scripts that leaks': [{ 'a.py': script(LEAKY), 'b.py': script(HONEST) }, 'weak'],
    'a leak that may touch no row': [{ 'run.py': script(HONEST).replace('diff(5)', 'diff(5).bfill()') }, 'weak'],
    'a broken notebook beside it': [{ 'a.ipynb': '{"cells": ["x.to_csv(\'run_a.csv\')' }, 'not-run'],
  };
  for (const [name, [files, status]] of Object.entries(CASES)) {
    it(`is ${status} with ${name}`, () => {
      const check = audited(files);
      assert.deepEqual([check.status, check.suspect], [status, status === 'failed']);
    });
  }

  it('names the line', () =>
    assert.match(audited({ 'run.py': script(LEAKY) }).finding, /^run\.py, line 3: This position/));

  it('says that no finding is not proof', () =>
    assert.match(audited({ 'run.py': script(HONEST) }).finding, /no proof/));

  it('judges each cell by what reaches its own output', () => {
    const cell = (source, text?) => ({
      cell_type: 'code',
      source,
      outputs: text ? [{ output_type: 'stream', text }] : [],
    });
    const printing = (name) => cell(`print(f"Sharpe: {${name}.mean() / ${name}.std() * 252 ** 0.5}")`, 'Sharpe: 1.8\n');
    const cells = [cell(`${LOAD}a = ${LEAKY}\nb = ${HONEST}`), printing('a'), printing('b')];
    const statusOf = (number) => audited({ 'a.ipynb': { cells } }, 'a.ipynb', '--cell', number, '--years', '5').status;
    assert.deepEqual(['2', '3'].map(statusOf), ['failed', 'passed']);
  });
});
