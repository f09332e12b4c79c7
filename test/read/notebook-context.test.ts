// A cell's output, read in the light of the code and the outputs above it.
import assert from 'node:assert/strict';
import path from 'node:path';
import { runJob } from '../../src/engine/jobs';
import { readCell } from '../../src/read/printed/notebook';
import { near, refuses } from '../support/assert';
import { python, tempFolder } from '../support/workspace';

const cellOf = (each, at) => {
  const [source, ...outputs] = [each].flat();
  const shown = outputs.map((output) => (typeof output === 'string' ? { text: output, stream: true } : output));
  return { number: at + 1, source, outputs: shown, ran: true };
};

/** Audits the last of the cells in a saved notebook. */
async function audit(cells, files = {}) {
  const saved = cells.map(cellOf).map(({ source, outputs }) => ({
    cell_type: 'code',
    execution_count: 1,
    source,
    outputs: outputs.map(({ text, html, stream }) =>
      stream
        ? { output_type: 'stream', text }
        : { output_type: 'execute_result', data: { 'text/plain': text, 'text/html': html } },
    ),
  }));
  const folder = tempFolder({ '.hurdle/config.json': {}, 'a.ipynb': { cells: saved }, ...files });
  const target = { kind: 'file' as const, path: path.join(folder, 'a.ipynb') };
  return (await runJob('audit', { target, corrections: { years: 5, cell: cells.length } })).report;
}

describe('the length of a printed result’s sample', () => {
  const DOWNLOAD = 'df = yf.download("SPY", start="2016-01-01", end="2020-01-01")';
  const SHOWN = 'Date\n2017-01-01    1.5\n             ... \n2020-01-01    2.5\nLength: 750, dtype: float64';
  const YEARS = [
    ['a download', [DOWNLOAD], 4],
    ['dates bound to names', ['START, END = "2016-01-01", "2020-01-01"', 'df = load(\n  "SPY",\n  START, END)'], 4],
    [
      'datetimes',
      ['a = dt.datetime(2016, 1, 1)\nb = dt.datetime(2020, 1, 1)\nweb.DataReader("SPY", "stooq", a, b)'],
      4,
    ],
    ['a period', ['df = yf.Ticker("SPY").history(period="18mo")'], 1.5],
    ['the later of two downloads', ['yf.download("A", start="2019-01-01", end="2020-01-01")', DOWNLOAD], 4],
    ['a download, and then a quote', [DOWNLOAD, 'bond.history(period="1d")'], 4],
    ['the rows that are shown', [['df = pd.read_csv("spy.csv")\ndf', SHOWN]], 3],
    ['rows that start later than was asked for', [DOWNLOAD, ['df', SHOWN]], 3],
    ['a download with no end', ['df = yf.download("SPY", start="2016-01-01")'], undefined],
    ['data that is then cut by date', [DOWNLOAD, 'df = df[df.index >= "2019-01-01"]'], undefined],
    ['data that is then cut by year', [DOWNLOAD, 'df = df.loc["2019":]'], undefined],
    ['data that is then split', [DOWNLOAD, 'train, rest = df[:700], df[700:]'], undefined],
    ['a download in a comment', [`# ${DOWNLOAD}`], undefined],
  ];
  const sampleAfter = (above, printed) => {
    const cells = [...above, ['report()', printed]].map(cellOf);
    return readCell(cells.at(-1), cells).tables[0].sample;
  };
  for (const [name, above, years] of YEARS) {
    it(`is ${years ?? 'unknown'} after ${name}`, () => {
      const sample = sampleAfter(above, 'Sharpe: 1.20');
      if (years) near(sample.years, years, 0.01);
      else assert.equal(sample, undefined);
    });
  }

  it('says where it came from', () =>
    assert.equal(sampleAfter([DOWNLOAD], 'Sharpe: 1.20').source, 'the download in cell 1, 2016-01-01 to 2020-01-01'));

  it('is not the whole download for a test period', () =>
    assert.equal(sampleAfter([DOWNLOAD], 'Test Sharpe: 1.20'), undefined));

  it('is not the printed span of data that the code splits', () =>
    assert.equal(sampleAfter(['train = df[:700]'], 'Loaded 2016-01-01 to 2020-01-01\nSharpe: 1.20'), undefined));

  it('is the printed span of the same stretch', () => {
    const printed =
      'Train: 2010-01-01 to 2018-01-01\nTest: 2018-01-01 to 2020-01-01\nTrain Sharpe: 2.00\nTest Sharpe: 1.20';
    near(sampleAfter([], printed).years, 2, 0.01);
  });

  it('is the notebook’s one answer only where there are no dates', () => {
    const yearsOf = (text) => readCell({ ...cellOf(['', text], 0), answeredYears: 7 }).tables[0].sample.years;
    assert.deepEqual(['Sharpe: 1.20', 'From 2016-01-01 to 2020-01-01\nSharpe: 1.20'].map(yearsOf), [7, 4]);
  });
});

describe('results that pandas shows', () => {
  const SEARCH =
    'rows = [dict(a=a, b=b, sharpe=backtest(a, b)) for a in range(2, 22) for b in range(30, 55)]\nresults = pd.DataFrame(rows)';
  const UNKNOWN = 'results = pd.read_csv("results.csv")';
  const SORTED = 'results.sort_values("sharpe", ascending=False)';
  const PARTS = [
    `${SORTED}.head(10)`,
    `${SORTED}.head(10)[["a", "b", "sharpe"]]`,
    `${SORTED}.iloc[:10]`,
    'results.nlargest(10, "sharpe")',
    'results.sort_values("sharpe").tail(30)',
  ];
  const RENUMBERED = `${SORTED}.head(10).reset_index(drop=True)`;
  const PIVOT = 'few.pivot(index="a", columns="b", values="sharpe")';
  const BARE = 'returns.mean() / returns.std() * np.sqrt(252)';
  const OTHERS = [
    RENUMBERED,
    SORTED,
    'results',
    'few.head(20)',
    PIVOT,
    BARE,
    `(${BARE}).to_dict()`,
    `(${BARE}).max()`,
    'returns.std()',
  ];
  let shown, best;
  before(() => {
    [shown, best] = JSON.parse(
      python(
        `import json, numpy as np, pandas as pd
rng = np.random.default_rng(1)
results = pd.DataFrame([dict(a=a, b=b, sharpe=rng.normal(0, .45)) for a in range(2, 22) for b in range(30, 55)])
few = results[(results.a < 6) & (results.b < 34)].reset_index(drop=True)
returns = pd.DataFrame(rng.normal(5e-4, .01, (1260, 4)), columns=["trend", "carry", "value", "quality"])
show = lambda v: {"text": repr(v), "html": v._repr_html_() if hasattr(v, "_repr_html_") else None}
best = {"results": results.sharpe.max(), "few": few.sharpe.max(), "returns": (${BARE}).max()}
print(json.dumps([{code: show(eval(code)) for code in ${JSON.stringify([...PARTS, ...OTHERS])}}, best]))`,
        undefined,
      ),
    );
  });
  const through = (code) => [`top = ${code}\ntop`, shown[code]];

  for (const code of [...PARTS, RENUMBERED, SORTED]) {
    it(`judges ${code} against the 500 trials of the search above it`, async () => {
      const { trials, sharpe } = await audit([SEARCH, through(code)]);
      assert.equal(trials.total, 500);
      near(sharpe.annual, best.results, 1e-5);
    });
  }

  it('takes the size from the row numbers where the code has none', async () => {
    const highest = Math.max(...shown[PARTS[0]].text.match(/^\d+/gm).map(Number));
    assert.equal((await audit([UNKNOWN, through(PARTS[0])])).trials.total, highest + 1);
  });

  it('says that the output is cut where nothing gives the size', () =>
    refuses(() => audit([UNKNOWN, through(RENUMBERED)]), 'truncated'));

  it('counts the search behind a top ten in a saved log', async () => {
    const highest = Math.max(...shown[PARTS[0]].text.match(/^\d+/gm).map(Number));
    const folder = tempFolder({ '.hurdle/config.json': {}, 'run.log': `Top ten\n${shown[PARTS[0]].text}\n` });
    const target = { kind: 'file' as const, path: path.join(folder, 'run.log') };
    assert.equal((await runJob('audit', { target, corrections: { years: 5 } })).report.trials.total, highest + 1);
  });

  it('says that lines printed over a top three are cut', () => {
    const loop = `for _, row in ${SORTED}.head(3).iterrows():\n    print(f"a={row.a} Sharpe={row.sharpe:.2f}")`;
    return refuses(() => audit([UNKNOWN, [loop, 'a=5 Sharpe=1.41\na=9 Sharpe=1.38\na=7 Sharpe=1.37']]), 'truncated');
  });

  it('says that a long unsorted table is cut', () =>
    refuses(() => audit([SEARCH, ['results', shown.results]]), 'truncated'));

  it('takes head(20) of 16 rows as whole', async () =>
    assert.equal((await audit([UNKNOWN, through('few.head(20)')])).trials.total, 16));

  it('counts a search that printed only its winner', async () =>
    assert.equal(
      (await audit([[`${SEARCH}\nprint("Best Sharpe:", results.sharpe.max())`, 'Best Sharpe: 1.41']])).trials.total,
      500,
    ));

  for (const lines of [
    'n=5 Sharpe=0.61\nn=10 Sharpe=0.72\nn=20 Sharpe=0.55',
    'Trend Sharpe: 0.61\nCarry Sharpe: 0.72\nValue Sharpe: 0.55',
    'Sharpe: 0.61\nSharpe: 0.72\nSharpe: 0.55',
  ]) {
    it(`counts no further trial when a later cell prints the best of ${JSON.stringify(lines)}`, async () =>
      assert.equal(
        (
          await audit([
            ['report()', lines],
            ['best()', 'Best Sharpe: 0.72'],
          ])
        ).trials.total,
        3,
      ));
  }

  it('counts an Optuna search, its log and its winner once', async () => {
    const log = [0.41, 0.93, 0.27].map(
      (value, at) => `Trial ${at} finished with value: ${value} and parameters: {'n': ${at + 5}}.`,
    );
    const source = 'study.optimize(backtest, n_trials=3)\nprint("Best Sharpe:", study.best_value)';
    assert.equal((await audit([[source, `${log.join('\n')}\nBest Sharpe: 0.93`]])).trials.total, 3);
  });

  it('counts a search and a saved table of its results once', async () => {
    const rows = Array.from({ length: 500 }, (_, at) => `${2 + (at % 20)},${30 + Math.floor(at / 20)},${at / 401}`);
    const files = { 'results.csv': `a,b,sharpe\n${rows.join('\n')}\n` };
    assert.equal((await audit([[SEARCH, `Best Sharpe: ${499 / 401}`]], files)).trials.total, 500);
  });

  it('asks how many periods make a year where the code does not annualise', () => {
    const daily = { text: 'trend    0.05\ncarry    0.03\ndtype: float64' };
    return refuses(
      () => audit([['returns = prices.pct_change()\nreturns.mean() / returns.std()', daily]]),
      'ambiguous',
    );
  });

  it('counts a search and the lines that it printed once', async () => {
    const loop = 'for n in (5, 10, 20):\n    print(f"n={n} Sharpe={sharpe(backtest(n)):.2f}")';
    assert.equal((await audit([[loop, 'n=5 Sharpe=0.61\nn=10 Sharpe=0.72\nn=20 Sharpe=0.55']])).trials.total, 3);
  });

  for (const form of ['html', 'text']) {
    it(`reads each cell of a pivot as a trial, from its ${form}`, async () => {
      const output = form === 'html' ? shown[PIVOT] : { text: shown[PIVOT].text };
      const { trials, sharpe } = await audit([[PIVOT, output]]);
      assert.equal(trials.total, 16);
      near(sharpe.annual, best.few, 1e-5);
    });
  }

  for (const code of [BARE, `(${BARE}).to_dict()`, `(${BARE}).max()`])
    it(`knows from the code that ${code} is Sharpe ratios`, async () =>
      near((await audit([[code, shown[code]]])).sharpe.annual, best.returns, 1e-5));

  it('does not take other figures for Sharpe ratios', () => {
    const [{ columns }] = readCell(cellOf(['returns.std()', shown['returns.std()']], 0)).tables;
    assert.deepEqual(
      columns.map(({ name }) => name),
      ['index', ''],
    );
  });

  it('names a bare list by its variable', () =>
    assert.equal(
      readCell(cellOf(['daily_returns', { text: '[0.01, -0.02, 0.03]' }], 0)).tables[0].columns[0].name,
      'daily_returns',
    ));

  it('audits the Sharpe ratio that is printed, not a short table beside it', async () => {
    const drawdowns = { text: '   return\n1   -0.21\n2   -0.12\n3   -0.08\n4    0.01' };
    near((await audit([['report()', 'Sharpe  0.66', drawdowns]])).sharpe.annual, 0.66);
  });

  it('reads a Styler, which has no text', async () => {
    const html = `<style>#T td {color: red}</style><table id="T"><thead>
      <tr><th class="index_name">slow</th><th>50</th><th>100</th></tr>
      <tr><th class="index_name">fast</th><th class="blank">&nbsp;</th><th class="blank">&nbsp;</th></tr></thead>
      <tbody><tr><th>5</th><td>0.72</td><td>0.84</td></tr><tr><th>10</th><td>0.99</td><td>nan</td></tr></tbody></table>`;
    const { trials, reading } = await audit([
      [`${PIVOT}.style.background_gradient()`, { text: '<pandas.io.formats.style.Styler at 0x1>', html }],
    ]);
    assert.deepEqual([trials.total, reading.column], [3, 'fast=10 slow=50']);
  });
});
