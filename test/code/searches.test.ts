import assert from 'node:assert/strict';
import { plannedSizes } from '../../src/code/searches';

const RUN = 'backtest(fast, slow)';

/** A number is an exact size, `[n]` a bound, and undefined no lens. */
const CALLS = {
  "GridSearchCV(m, {'a': [1, 2, 3], 'b': ('x', 'y')}, cv=5)": 6,
  "grid = [{'a': range(1, 10, 2)}, dict(b=np.linspace(0, 1, 7))]\nGridSearchCV(estimator=m, param_grid=grid)": 12,
  "ParameterGrid({'a': np.arange(0.1, 0.5, 0.1),  # four\n 'b': [x * 2 for x in range(3)]})": 12,
  "RandomizedSearchCV(m, {'a': uniform(0, 1)}, n_iter=40)": 40,
  "RandomizedSearchCV(m, {'a': [1, 2, 3]})": 3,
  'n = 8\ndef f():\n    for p in itertools.product(range(n), repeat=5): pass': 32_768,
  "g = {'a': [1, 2], 'b': list(range(5))}\nproduct(*g.values())": 10,
  'N = 2 * 150\nstudy.optimize(objective, n_trials=N)': 300,
  'study.optimize(objective, n_trials=50, timeout=60)': [50],
  'study.optimize(objective, timeout=60)': undefined,
  "bt.optimize(n1=range(5, 30, 5), n2=[10, 20], size=1, maximize='SQN')": 10,
  'bt.optimize(n1=range(100), n2=range(100), max_tries=200)': 200,
  'bt.optimize(n1=range(9), n2=range(9), constraint=lambda p: p.n1 < p.n2)': 36,
  'def ok(p):\n    return p.n1 + 1 < p.n2\nbt.optimize(n1=range(9), n2=range(9), constraint=ok)': 28,
  'bt.optimize(n1=range(9), n2=range(9), constraint=rules.allowed)': [81],
  'vbt.MA.run_combs(price, window=np.arange(2, 101), r=2, short_names=["fast", "slow"])': 4851,
  'vbt.MA.run(price, window=[5, 10, 20], ewm=[True, False], param_product=True)': 6,
  'cerebro.optstrategy(Cross, fast=range(5, 15), slow=(50, 100), printlog=False)': 20,
  'a = [1, 2]\na.append(3)\nproduct(a, a)': 9,
  'a = [1, 2]\nif x:\n    a = [1]\nproduct(a, a)': undefined,
  'a = [1, 2]\ndef f(a):\n    return product(a, a)': undefined,
  'product([x for x in range(9) if x], [1, 2])': 16,
  'product([1, *rest], [1, 2])': undefined,
  'np.product([1, 2], [3, 4])': undefined,
  '# product([1, 2], [1, 2])\ns = "product([1, 2], [1, 2])"': undefined,
};

const LOOPS = {
  [`for fast in range(5, 50, 5):\n  for slow in (50, 100, 200):\n    ${RUN}`]: 27,
  [`[${RUN} for fast in range(10) for slow in range(7)]`]: 70,
  [`{(fast, slow): ${RUN} for fast in range(20) for slow in range(20) if fast < slow}`]: 190,
  [`for fast in range(20):\n  for slow in range(20):\n    if fast >= slow:\n      continue\n    ${RUN}`]: 190,
  [`for fast in range(4):\n  for slow in range(4):\n    if fast >= slow: continue\n    ${RUN}`]: 6,
  [`for fast, slow in product(range(20), range(20)):\n  if not fast < slow or slow > 99: continue\n  ${RUN}`]: 190,
  [`for fast in range(20):\n  for slow in range(fast + 1, 20):\n    ${RUN}`]: 190,
  [`for fast in range(20):\n  least = 2 * fast\n  for slow in range(20):\n    if slow > least:\n      ${RUN}`]: 100,
  [`for stop in range(20):\n  for fast, slow in product([1, 2, 3], [4, 5, 6]):\n    backtest(fast, slow, stop)`]: 180,
  [`for fast, slow in product([1, 2, 3], [4, 5, 6]):\n  for stop in range(20):\n    backtest(fast, slow, stop)`]: 180,
  [`pairs = [(a, b) for a, b in product(range(20), range(20)) if a < b]\nfor fast, slow in pairs:\n  ${RUN}`]: 190,
  [`pairs = []\nfor a in range(60):\n  for b in range(60):\n    if a < b: pairs.append((a, b))\nfor fast, slow in pairs: ${RUN}`]: 1770,
  [`for fast, slow in itertools.combinations(range(10), 2):\n  ${RUN}`]: 45,
  [`for fast, slow in combinations(range(10), 2):\n  if slow - fast > 7: ${RUN}`]: 3,
  'g = dict(a=[1, 2], b=range(5))\nkeys, values = zip(*g.items())\nfor v in product(*values):\n  run(dict(zip(keys, v)))': 10,
  "g = {'a': [1, 2], 'b': range(5)}\nfor v in product(*(g[k] for k in g)):\n  run(v)": 10,
  "g = {'a': [1, 2], 'b': range(5)}\nall = [dict(zip(g, v)) for v in product(*g.values())]\nfor p in all:\n  if p['a'] < p['b']: run(**p)": 5,
  'for w in list(range(5, 20)) + list(range(20, 101, 10)):\n  backtest(w)': 24,
  'for w in [*range(3), *range(10, 14)]:\n  backtest(w)': 7,
  'def sweep(windows=range(2, 30)):\n  for w in windows:\n    backtest(w)': 28,
  'def sweep():\n  for w in WINDOWS:\n    backtest(w)\nWINDOWS = [5, 10, 20]': 3,
  'def sweep(windows):\n  for w in windows:\n    backtest(w)\nsweep(range(40))': 40,
  'class S:\n  def __init__(self):\n    self.ws = range(30)\n  def go(self):\n    for w in self.ws: self.backtest(w)': 30,
  'for i, w in enumerate(tqdm(range(50))):\n  s = (c > c.rolling(w).mean()).shift() * c.pct_change()': 50,
  'for w in range(50):\n  r = rule(w)\n  out[w] = r.mean() / r.std()': 50,
  'for _ in range(500):\n  backtest(rng.integers(2, 40))': 500,
  'for t in ["SPY", "QQQ"]:\n  for w in range(10):\n    backtest(t, w)': 20,
  'for fold in range(5):\n  for w in range(10):\n    backtest(fold, w)': 10,
  'for w in range(40):\n  if volume(w) < 5: continue\n  backtest(w)': [40],
  'for w in range(40):\n  if backtest(w) > 2: break': [40],
  'for w in range(40):\n  if backtest(w) > 2: kept.append(w)': 40,
  'for a in range(1000):\n  for b in range(1000):\n    for c in range(100):\n      backtest(a, b, c)': 100_000_000,
  'for a in windows:\n  for b in range(10):\n    backtest(a, b)': undefined,
  'for i, j in product(range(2), range(3)):\n  axes[i, j].plot(curves[i][j])': undefined,
  'for w in (5, 10, 20):\n  plt.subplot(3, 1, w)\n  plt.plot(backtest(w))': undefined,
  'for t in ["SPY", "QQQ", "TLT"]:\n  data[t] = yf.download(t)': undefined,
  'for y, m in product(range(2010, 2020), range(1, 13)):\n  pd.read_csv(f"{y}-{m}.csv")': undefined,
  'for w in (5, 10, 20):\n  df[f"ma{w}"] = df.close.rolling(w).mean()': undefined,
  'for i in range(1, len(df)):\n  pnl.append(trade(df.close[i]))': undefined,
  'for i in range(252):\n  pnl.append(trade(prices[i]))': undefined,
  'for _ in range(1000):\n  sharpe(rng.choice(r, len(r), replace=True))': undefined,
  'for name in ["ew", "mvo"]:\n  print(sharpe(results[name]))': undefined,
  'n_paths = 100\nfor k in range(n_paths):\n  sharpe(draw(k))': undefined,
  'for label, start, end in [("a", 1, 2), ("b", 2, 3)]:\n  backtest(start, end)': undefined,
  'for seed in range(100):\n  simulate(seed)': undefined,
};

describe('the size of a search in Python source', () => {
  for (const [source, size] of Object.entries({ ...CALLS, ...LOOPS }))
    it(`${JSON.stringify(source)} is ${JSON.stringify(size)}`, () =>
      assert.deepEqual(
        plannedSizes(source).map(({ trials, bound }) => (bound ? [trials] : trials)),
        size === undefined ? [] : [size],
      ));

  it('stands at the outermost loop', () =>
    assert.equal(plannedSizes(`x = 1\nfor fast in range(3):\n  for slow in range(3): ${RUN}`)[0].offset, 6));

  it('takes constants from the other cells', () => {
    const source = `def sweep():\n  for fast in FAST:\n    for slow in SLOW: ${RUN}`;
    assert.equal(plannedSizes(source, ['%pip install x\nFAST = range(4)'], ['SLOW = range(5)'])[0].trials, 20);
  });
});
