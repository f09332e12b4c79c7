import assert from 'node:assert/strict';
import { readCell } from '../../src/read/printed/notebook';
import { plannedSizes } from '../../src/code/searches';
import { interpret } from '../../src/read/meaning/reading';
import { meaningOf, sourceOf } from '../../src/trials/sources';
import { near } from '../support/assert';
import { sharpe } from '../support/simulate';
import { python } from '../support/workspace';

const WHOLE = [
  's',
  's.to_frame()',
  'wide',
  's.values',
  'list(s.values)',
  'Printed(s.to_csv())',
  'Printed(wide.to_string(line_width=60))',
  'Printed(repr(pl.Series("r", s.values)))',
  'pl.from_pandas(s.reset_index())',
];
const CUT = [
  'long',
  'long.to_frame()',
  'long.values',
  'pl.from_pandas(long.reset_index())',
  's.head(25)',
  's.tail(25).round(4)',
  'wide.sample(22)',
];
const SWEEPS = [
  'sweep',
  'sweep.set_index(["fast", "slow"])',
  'sweep.set_index(["fast", "slow"]).sharpe',
  'Printed(sweep.to_string())',
];

describe('cell outputs, as pandas, polars and NumPy print them', () => {
  let shown, expected;
  const cellOf = (source) => readCell({ number: 1, source, outputs: [shown[source]] });
  before(() => {
    [shown, expected] = JSON.parse(
      python(
        `import json, numpy as np, pandas as pd, polars as pl
pl.Config.set_tbl_rows(40)
class Printed(str): __repr__ = str.__str__
long = pd.Series(np.random.default_rng(1).normal(0, .01, 1200), pd.bdate_range("2020-01-01", periods=1200, name="date"), name="trend")
s = long[:30]
wide = pd.DataFrame({"trend": s, **{f"long name {i}": long[30 * i:30 * i + 30].values for i in range(1, 9)}})
sweep = pd.DataFrame([(a, b, a / 7 - b / 90) for a in (5, 10) for b in (50, 100, 200)], columns=["fast", "slow", "sharpe"])
show = lambda v: {"text": repr(v), "html": v._repr_html_() if hasattr(v, "_repr_html_") else None}
print(json.dumps([{code: show(eval(code)) for code in ${JSON.stringify([...WHOLE, ...CUT, ...SWEEPS, 's.describe()', 'long.reset_index(drop=True).rename("sharpe")'])}}, s.mean() / s.std()]))`,
        undefined,
      ),
    );
  });

  for (const source of WHOLE)
    it(`reads ${source}`, () => near(sharpe(interpret(cellOf(source).tables[0]).series[0].returns), expected, 1e-4));
  for (const source of CUT)
    it(`knows that ${source} is cut`, () => assert.deepEqual([cellOf(source).cut, cellOf(source).tables], [true, []]));
  for (const source of SWEEPS) {
    it(`counts ${source}`, () => {
      const { trials } = sourceOf('a.ipynb', meaningOf(cellOf(source).tables[0], {}), {});
      assert.deepEqual(
        trials.map(({ params }) => params),
        ['5,50', '100,5', '200,5', '10,50', '10,100', '10,200'],
      );
    });
  }

  it('finds no returns in describe()', () => assert.deepEqual(cellOf('s.describe()').tables, []));

  it('counts the length under a cut table of Sharpe ratios', () =>
    assert.equal(cellOf('long.reset_index(drop=True).rename("sharpe")').searches[0].count, 1200));

  it('counts Optuna’s log lines and scikit-learn’s candidates', () => {
    const pieces = [
      '\x1b[32m[I 2024-01-01]\x1b[0m Trial 0 finished with va',
      "lue: 0.5 and parameters: {'a': 1}.\nTrial 1 pruned.\n",
      'Fitting 5 folds for each of 96 candidates, totalling 480 fits\n',
    ];
    const { tables, searches } = readCell({
      number: 1,
      source: '',
      outputs: pieces.map((text) => ({ text, stream: true })),
    });
    assert.deepEqual([tables[0].rows, searches[0].count], [2, 96]);
  });
});

describe('the size of a search in Python source', () => {
  const SOURCES = {
    "GridSearchCV(m, {'a': [1, 2, 3], 'b': ('x', 'y')}, cv=5)": 6,
    "grid = [{'a': range(1, 10, 2)}, dict(b=np.linspace(0, 1, 7))]\nGridSearchCV(estimator=m, param_grid=grid)": 12,
    "ParameterGrid({'a': np.arange(0.1, 0.5, 0.1),  # four\n 'b': [x * 2 for x in range(3)]})": 12,
    "RandomizedSearchCV(m, {'a': uniform(0, 1)}, n_iter=40)": 40,
    "RandomizedSearchCV(m, {'a': [1, 2, 3]})": 3,
    'n = 8\ndef f():\n    for p in itertools.product(range(n), repeat=5): pass': 32_768,
    "g = {'a': [1, 2], 'b': list(range(5))}\nproduct(*g.values())": 10,
    'N = 2 * 150\nstudy.optimize(objective, n_trials=N)': 300,
    "bt.optimize(n1=range(5, 30, 5), n2=[10, 20], size=1, maximize='SQN')": 10,
    'bt.optimize(n1=range(100), n2=range(100), max_tries=200)': 200,
    'bt.optimize(n1=range(9), n2=range(9), constraint=lambda p: p.n1 < p.n2)': undefined,
    'a = [1, 2]\na.append(3)\nproduct(a, a)': undefined,
    'a = [1, 2]\nif x:\n    a = [1]\nproduct(a, a)': undefined,
    'a = [1, 2]\ndef f(a):\n    return product(a, a)': undefined,
    'product([x for x in range(9) if x], [1, 2])': undefined,
    'product([1, *rest], [1, 2])': undefined,
    'np.product([1, 2], [3, 4])': undefined,
    '# product([1, 2], [1, 2])\ns = "product([1, 2], [1, 2])"': undefined,
    'study.optimize(objective, timeout=60)': undefined,
  };
  for (const [source, size] of Object.entries(SOURCES))
    it(`${JSON.stringify(source)} is ${size}`, () => assert.equal(plannedSizes(source)[0]?.trials, size));
});
