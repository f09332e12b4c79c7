// Sharpe ratios as scripts and libraries print them.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { oneThread } from '../../src/core/work';
import { inputOf } from '../../src/read/input';
import { printedResults, read } from '../../src/read/printed/log-file';
import { readCell } from '../../src/read/printed/notebook';
import { near } from '../support/assert';

const tablesOf = (text, source = '') => readCell({ number: 1, source, outputs: [{ text, stream: true }] }).tables;
const scoresOf = (table) => table?.columns.find(({ name }) => /sharpe/i.test(name));
const isBenchmark = (table, row) => table.columns.find(({ name }) => name === 'name')?.text?.[row] === 'benchmark';

/** The Sharpe ratios of an output, with the benchmark's in a list of its own. */
function sharpesOf(tables) {
  return tables.flatMap((table) =>
    Array.from(scoresOf(table)?.values ?? [], (value, row) => (isBenchmark(table, row) ? [value] : value)),
  );
}

const ONE_RESULT = [
  'Sharpe: 1.23',
  'sharpe=1.23',
  'SHARPE RATIO  1.23',
  'Annualized Sharpe Ratio (rf=2.0%): 1.23',
  'Sharpe ratio of the strategy: 1.23',
  'The Sharpe ratio is 1.23.',
  'The annualised Sharpe ratio for MA(5, 20) is 1.23',
  'Sharpe for lam=0.5: 1.23',
  'Sharpe Ratio........ 1.23',
  '📈 **Sharpe**: +1.23',
  'Return: 12.5% | Sharpe: 1.23 | Max DD: -8.1%',
  'AnnRet +24.83%   Sharpe  1.23   MaxDD  -8.18%',
  'Risk-adjusted return (Sharpe)   1.23',
  'Mean reversion Sharpe: 1.23',
  'Moving average Sharpe: 1.23',
  'Sharpe Ratio:\n1.23',
  'Sharpe Ratio: [1.23]',
  'Sharpe Ratio: Ticker\nAAPL    1.23\ndtype: float64',
  'Ratio de Sharpe : 1.23',
  'Sharp ratio: 1.23',
  '夏普比率：1.23',
  'SR = 1.23',
  "{'total_return': np.float64(0.4), 'sharpe_ratio': np.float64(1.23)}",
  "{'cagr': 0.1,\n 'sharpe': 1.23,\n 'trades': 40}",
  "Sharpe Ratio: OrderedDict([('sharperatio', 1.23)])",
  "OrderedDict({'sharperatio': 1.23})",
  'SharpeRatio:\n  - sharperatio: 1.23',
  '| Metric | Value |\n|---|---|\n| Sharpe | 1.23 |\n| CAGR | 0.2 |',
  '2024-03-01 10:00:02,037 - bt - INFO - Sharpe ratio: 1.23',
  'Train Sharpe: 2.10, Test Sharpe: 1.23',
  'In-sample results\nSharpe: 2.10\n\nOut-of-sample results\nSharpe: 1.23',
  'Gross Sharpe: 1.60\nNet Sharpe: 1.23',
  'Daily Sharpe: 0.0775\nAnnualised Sharpe: 1.23',
  'Fold 1 Sharpe: 2.00\nFold 2 Sharpe: 0.40\nOverall Sharpe: 1.23',
  'Epoch 1 sharpe 0.20\nEpoch 2 sharpe 1.90\nEpoch 3 sharpe 1.23',
  'Sharpe: 1.23\nProb. Sharpe Ratio: 0.97\nDeflated Sharpe: 0.5\nSharpe p-value: 0.01\nAverage rolling Sharpe: 1.4',
  '2011-01 to 2011-07 | SR=2.53\n2011-07 to 2011-12 | SR=-0.80\n2012-01 to 2012-06 | SR=2.15\n\nWalk-forward OOS\nSharpe: 1.23',
  'Buy and hold return: 9%\nStrategy return: 12%\nSharpe: 1.23',
  'Sharpe Ratio: Total Value    1.23\ndtype: float64',
  "{'sharpe_on_pnl': 1.23}",
  'Benchmark + tilt   Sharpe=+1.23  ExSharpe=-0.26',
  'Sharpe: 1.23\nHigh vol Sharpe: 2.00\nLow vol Sharpe: 0.10',
  'Sharpe Ratio WITH FEES: 1.23',
  'Momentum vs buy and hold\nSharpe: 1.23',
];

const NO_RESULT = [
  'Probability of Sharpe ratio > 0 = 92.0%',
  'Keeping the pairs with Sharpe > 0.5',
  'min_sharpe=0.5',
  'Max Sharpe portfolio return: 0.21',
  'Weights of the max Sharpe portfolio:\nAAPL: 0.60\nMSFT: 0.40',
  'Best parameters by Sharpe:\nentry: 1.5\nexit: 0.5',
  'Max Sharpe weights\nAAPL   0.60\nMSFT   0.40',
  'Profit of buy and hold: 17%\nMax drawdown: -22%\nSharpe: 0.48',
  'Top 5 by Sharpe 2024',
  'Sharpe Ratio: nan',
  'Buy & Hold Sharpe: 0.80',
  'Image sharpened: 0.75',
  'Sharpe 1.25   Hurdle 1.01   Luck 27%   DSR 63%',
  'Sharpe Ratio    -6.75\nName: agg_func_mean, dtype: object',
];

const SEVERAL = {
  'Sharpe: 0.84\nBenchmark Sharpe: 1.39': [0.84, [1.39]],
  'Sharpe: 0.84 (benchmark: 1.39)': [0.84, [1.39]],
  'Sharpe - Buy & Hold: 1.39, Strategy: 0.84': [0.84, [1.39]],
  'Strategy Sharpe: 0.84\nAAPL Sharpe: 1.39': [0.84, [1.39]],
  'Sharpe ratio of strategy: 0.84\nSharpe ratio of holding: 1.39': [0.84, [1.39]],
  '--- Momentum ---\nCAGR: 9%\nSharpe: 0.84\n--- S&P 500 Performance ---\nCAGR: 11%\nSharpe: 1.39': [0.84, [1.39]],
  '              SPY  Strategy\nCAGR         0.11      0.09\nSharpe       1.39      0.84': [0.84, [1.39]],
  "Sharpe ratios: {'momentum': 0.84, 'market': 1.39}": [0.84, [1.39]],
  '          Benchmark   Momentum\nSharpe         1.39       0.84': [0.84, [1.39]],
  'Index  Return    0.10\n       Sharpe    1.39\nLSTM   Return    0.27\n       Sharpe    0.84\ndtype: float64': [
    0.84,
    [1.39],
  ],
  'Raw Sharpe: 0.12\nFiltered Sharpe: 0.31\n          A      B\nSharpe  0.12   0.31': [0.12, 0.31],
  'Rule     Sharpe   Return   Win\nTrend    0.91     2.8   %  61   %\nCarry    0.77     1.1   %  55   %': [0.91, 0.77],
  'Sharpe ratios by window:\n20: 0.84\n50: 0.31': [0.84, 0.31],
  'n=5 Sharpe=0.74\nn=8 Sharpe=nan\nn=9 Sharpe=0.74\nBest: n=5, Sharpe=0.7412': [0.74, NaN, 0.74],
  'Window: 20\nSharpe: 0.50\nWindow: 30\nSharpe: 0.50': [0.5, 0.5],
  "[{'n': 5, 'sharpe': 0.7}, {'n': 8, 'sharpe': 0.9}]": [0.7, 0.9],
  "{'fast': {'ret': 0.1, 'sharpe': 0.7}, 'slow': {'ret': 0.2, 'sharpe': 0.9}}": [0.7, 0.9],
  'Results\n   n  sharpe\n0  5    0.91\n1  8    0.77\nBest Sharpe: 0.9106': [0.91, 0.77],
  'Strategy      CAGR   Sharpe\n---------------------------\nTrend 200    9.1%   0.91\nCarry    4.0%   0.77': [
    0.91, 0.77,
  ],
  '+-----+--------+\n| n   | Sharpe |\n+-----+--------+\n| 5   | 0.91   |\n| 8   | 0.77   |\n+-----+--------+': [
    0.91, 0.77,
  ],
  'n,sharpe\n5,0.91\n8,0.77\n': [0.91, 0.77],
};

describe('printed Sharpe ratios', () => {
  for (const text of ONE_RESULT)
    it(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(sharpesOf(tablesOf(text)), [1.23]));
  for (const text of NO_RESULT)
    it(`finds no result in ${JSON.stringify(text)}`, () => assert.deepEqual(sharpesOf(tablesOf(text)), []));
  for (const [text, expected] of Object.entries(SEVERAL))
    it(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(sharpesOf(tablesOf(text)), expected));

  it('keeps the parameters on each line', () => {
    const [{ columns }] = tablesOf('fast=5, slow=20, Sharpe=0.74\nfast=8, slow=50, Sharpe=0.83');
    assert.deepEqual(
      columns.map(({ name, values }) => [name, ...values]),
      [
        ['fast', 5, 8],
        ['slow', 20, 50],
        ['sharpe', 0.74, 0.83],
      ],
    );
  });

  it('finds no series in labelled figures', () =>
    assert.deepEqual(tablesOf('Lambda: -0.01\nT-statistic: -2.93\nP-value: 0.003'), []));

  it('takes "daily" to name the data where the code annualises', () => {
    const source = 'def report(r):\n    stats["daily_sharpe"] = r.mean() / r.std() * np.sqrt(252)';
    assert.equal(scoresOf(tablesOf('Daily Sharpe ratio: 0.17', source)[0]).name, 'sharpe');
  });

  it('does not take a daily Sharpe ratio for an annual one', () =>
    assert.equal(scoresOf(tablesOf('Daily Sharpe ratio: 0.07')[0]).name, 'daily sharpe'));

  it('gives back the figures of any loop, in any of these wordings', () => {
    const wordings = [
      (n, s) => `window=${n}, Sharpe=${s}`,
      (n, s) => `Window ${n}: Sharpe ratio = ${s}, return = 4.1%`,
      (n, s) => `MA(${n},200) -> sharpe ${s} | trades 12`,
      (n, s) => `Sharpe ratio for window ${n}: ${s}`,
      (n, s) => `Testing window ${n}\n  CAGR: 4.0%\n  Sharpe: ${s}\n  Max DD: -9.0%`,
      (n, s) => `{'window': ${n}, 'sharpe': ${s}}`,
    ];
    const hundredths = fc.array(fc.integer({ min: -300, max: 300 }), { minLength: 1, maxLength: 30 });
    const holds = fc.property(fc.constantFrom(...wordings), hundredths, (wording, figures) => {
      const text = figures.map((figure, at) => wording(at + 5, (figure / 100).toFixed(2))).join('\n');
      assert.deepEqual(
        sharpesOf(tablesOf(text)),
        figures.map((figure) => figure / 100),
      );
    });
    fc.assert(holds, { seed: 1, numRuns: 200 });
  });
});

/** The layouts are those of each library's own notebooks and source. Each covers the four years from 2016. */
const BLOCKS = {
  'backtesting.py': `Start                     2016-01-01 00:00:00
End                       2020-01-01 00:00:00
Duration                   1461 days 00:00:00
Buy & Hold Return [%]                  703.46
Volatility (Ann.) [%]                   36.53
Sharpe Ratio                             0.66
Sortino Ratio                            1.30
_strategy                            SmaCross
_equity_curve                             ...
dtype: object`,
  vectorbt: `Start                   2016-01-01 00:00:00+00:00
End                     2020-01-01 00:00:00+00:00
Period                         1461 days 00:00:00
Start Value                                 100.0
Benchmark Return [%]                   121.870057
Sharpe Ratio                                 0.66
Name: (10, 20), dtype: object`,
  quantstats: `                    Benchmark    Strategy
------------------  -----------  ----------
Start Period        2016-01-01   2016-01-01
End Period          2020-01-01   2020-01-01

Sharpe              0.91         0.66
Prob. Sharpe Ratio  96.1%        90.5%
Smart Sharpe        0.85         0.61
Max DD Period Start 2018-01-29   2018-09-21
Max DD Period End   2018-08-03   2019-04-11`,
  'pyfolio, as text': `Entire data start date: 2016-01-01
Entire data end date: 2020-01-01

               Backtest  Out_of_Sample  All_History
annual_return      0.18           0.07         0.16
sharpe_ratio       0.77           0.13         0.66`,
  ffn: `Stat            s1
--------------  ----------
Start           2016-01-01
End             2020-01-01
Daily Sharpe    0.66
Daily Mean (ann.)  9.1%
Monthly Sharpe  0.71
Yearly Sharpe   0.90`,
};

describe('the statistics blocks of libraries', () => {
  for (const [library, text] of Object.entries(BLOCKS)) {
    it(`reads the Sharpe ratio of ${library}`, () => assert.equal(sharpesOf(tablesOf(text))[0], 0.66));
    it(`takes the sample from the dates of ${library}`, () => near(tablesOf(text)[0].sample.years, 4));
  }

  it('reads pyfolio’s HTML, which has the dates above its header', () => {
    const html = `<table><thead><tr><th>Start date</th><td colspan=4>2016-01-01</td></tr>
      <tr><th>End date</th><td colspan=4>2020-01-01</td></tr>
      <tr><th></th><th>In-sample</th><th>Out-of-sample</th><th>All</th></tr></thead>
      <tbody><tr><th>Annual return</th><td>9.1%</td><td>2.0%</td><td>8.0%</td></tr>
      <tr><th>Sharpe ratio</th><td>0.77</td><td>0.13</td><td>0.66</td></tr></tbody></table>`;
    const { tables } = readCell({
      number: 1,
      source: '',
      outputs: [{ text: '<IPython.core.display.HTML object>', html }],
    });
    assert.deepEqual([sharpesOf(tables), tables[0].sample.years], [[0.66], 4]);
  });

  it('knows that early backtesting.py took its Sharpe ratio over trades', () => {
    const [table] = tablesOf('Expectancy [%]    6.91\nSQN               1.78\nSharpe Ratio      0.18');
    assert.equal(scoresOf(table).name, 'per trade sharpe');
  });

  for (const [options, name] of [
    ['', 'sharpe'],
    [', timeframe=bt.TimeFrame.Days', 'per period sharpe'],
    [', timeframe=bt.TimeFrame.Days, annualize=True', 'sharpe'],
  ]) {
    it(`takes backtrader’s SharpeRatio${options} as "${name}"`, () => {
      const source = `cerebro.addanalyzer(bt.analyzers.SharpeRatio${options})`;
      assert.equal(scoresOf(tablesOf("OrderedDict([('sharperatio', 0.06)])", source)[0]).name, name);
    });
  }

  it('gives vectorbt’s 365-day Sharpe ratio the years that go with it', () => {
    const tradingDays = BLOCKS.vectorbt.replace('1461 days', '1095 days');
    near(tablesOf(tradingDays, 'import vectorbt as vbt')[0].sample.years, 3);
  });
});

describe('a saved log', () => {
  const sharpesIn = (text) => sharpesOf(read(inputOf('run.log', text), oneThread));
  const FILLER = 'INFO:server:request served in 0.25 s\n'.repeat(60_000);

  it('finds results far apart in a long file, once each', () =>
    assert.deepEqual(sharpesIn(`n=1 sharpe=0.5\n${FILLER}n=2 sharpe=0.7\n${FILLER}n=3 sharpe=0.9\n`), [0.5, 0.7, 0.9]));

  it('has nothing when it says nothing of trading', () =>
    assert.deepEqual(read(inputOf('a.log', FILLER), oneThread), []));

  it('has nothing in a sentence that quotes a Sharpe ratio', () =>
    assert.deepEqual(
      sharpesIn('In the paper the authors report that over the last century the strategy had a Sharpe ratio of 0.76.'),
      [],
    ));

  it('leaves a .txt table to the reader of tables', () => {
    const tables = ['n\tsharpe\n5\t0.91\n8\t0.77\n', `Sharpe: 1.20\n${'0.01\n-0.02\n'.repeat(50)}`];
    assert.deepEqual(
      tables.flatMap((text) => printedResults(inputOf('a.txt', text))),
      [],
    );
  });

  it('takes a smooth sweep as a result a line', () => {
    const lines = Array.from({ length: 200 }, (_, at) => `n=${at} Sharpe: ${(1 + at / 400).toFixed(4)}`);
    assert.equal(sharpesIn(lines.join('\n')).length, 200);
  });

  it('takes a running Sharpe ratio as one result', () => {
    const lines = Array.from({ length: 200 }, (_, at) => `[10:00:00] live Sharpe: ${(1 + at / 400).toFixed(4)}`);
    assert.deepEqual(sharpesIn(lines.join('\n')), [1.4975]);
  });
});
