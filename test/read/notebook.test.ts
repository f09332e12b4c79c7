import assert from 'node:assert/strict';
import { readCell } from '../../src/read/printed/notebook';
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
