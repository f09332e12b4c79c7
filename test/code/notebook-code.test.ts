import assert from 'node:assert/strict';
import { codeOfCells } from '../../src/code/notebook-code';

const SETUP = `def sharpe(r):
    return r.mean() / r.std() * np.sqrt(252)
rules = [(int(f), int(s)) for f, s in zip(rng.integers(2, 40, 500), rng.integers(45, 250, 500))]
results = pd.DataFrame([{"fast": f, "slow": s, "sharpe": round(sharpe(backtest(f, s)), 4)} for f, s in rules])`;

const lastShown = (source) => codeOfCells([SETUP, source])[1].shown.at(-1);
const defined = (value) => value && JSON.parse(JSON.stringify(value));

describe('what a notebook’s code says about its cells', () => {
  const OF_RESULTS = { of: 500, whole: 'results' };
  const PARTS = {
    'top = results.sort_values("sharpe").head(10)\ntop': { most: 10, ...OF_RESULTS },
    'results.head(10)[["fast", "sharpe"]].round(2)': { most: 10, ...OF_RESULTS },
    'best = results.sort_values("sharpe").iloc[:10]\nprint(best.to_string())': { most: 10, ...OF_RESULTS },
    'display(results.nlargest(7, "sharpe").style.format("{:.2f}"))': { most: 7, ...OF_RESULTS },
    'last = results.tail(30)\nlast.reset_index(drop=True).T': { most: 30, ...OF_RESULTS },
    'results[-20:]': { most: 20, ...OF_RESULTS },
    'results.sample(25).head()': { most: 5, ...OF_RESULTS },
    'results[results.sharpe > 1]': { filtered: true, ...OF_RESULTS },
    'for _, row in results.head(3).iterrows():\n  print(f"{row.sharpe:.2f}")': { most: 3, ...OF_RESULTS },
    'results.loc[:"2023"]': { filtered: true, ...OF_RESULTS },
    'results[split:]': { filtered: true, ...OF_RESULTS },
    'pf.returns().head()': { most: 5 },
    'results.sort_values("sharpe")': undefined,
    'results.head(10).sharpe.mean()': undefined,
  };
  for (const [source, part] of Object.entries(PARTS))
    it(`${JSON.stringify(source)} is ${part ? 'a part' : 'whole'}`, () =>
      assert.deepEqual(defined(lastShown(source).part), part));

  const SHARPES = {
    'rets.mean() / rets.std() * np.sqrt(252)': 'annual',
    'mu = rets.mean() * 252\nvol = rets.std() * 252 ** 0.5\n(mu / vol).sort_values()': 'annual',
    'print(f"{np.mean(r) / np.std(r):.3f}")': 'per-period',
    'print("Result: {:.2f}".format(sharpe(r)))': 'annual',
    'k * r.mean() / r.std()': 'unknown',
    'results.pivot(index="fast", columns="slow", values="sharpe").round(2)': 'annual',
    'pf.sharpe_ratio()': 'annual',
    'table["Sharpe"].max()': 'unknown',
    'rets.apply(sharpe)': 'annual',
    results: undefined,
    '(r - r.mean()) / r.std()': undefined,
    'r.mean() / r[r < 0].std()': undefined,
  };
  for (const [source, unit] of Object.entries(SHARPES))
    it(`${JSON.stringify(source)} is ${unit ?? 'no'} Sharpe ratio`, () => assert.equal(lastShown(source).sharpe, unit));

  it('counts a search in the cell that runs it', () => {
    const cells = ['def sweep():\n  return [backtest(w) for w in range(30)]', 'x = 1', 'best = max(sweep())'];
    assert.deepEqual(
      codeOfCells(cells).map(({ searches }) => searches.map(({ trials }) => trials)),
      [[], [], [30]],
    );
  });

  it('does not count a grid that nothing runs, or a loop that prints earlier results', () => {
    const cells = [
      SETUP,
      'grid = list(product(range(5), range(5)))',
      'for row in results.itertuples():\n  print(sharpe(row))',
    ];
    assert.deepEqual(
      codeOfCells(cells).map(({ searches }) => searches.length),
      [1, 0, 0],
    );
  });

  it('shows only the last statement’s value', () =>
    assert.deepEqual(
      codeOfCells(['a.head()\nb.tail()  # the end\n', 'c;']).map(({ shown }) =>
        shown.map(({ expression }) => expression),
      ),
      [['b'], []],
    ));
});
