import assert from 'node:assert/strict';
import { refusalOf } from '../../../src/core/refusal';
import { refuses } from '../../support/assert';
import { audit } from '../../support/counting';
import { read } from '../../support/reading';
import { csvOf, equityOf, generator, series, times, trials, weekdays } from '../../support/simulate';
import { workspace } from '../../support/workspace';

const ROWS = 200;
const [a, b, c] = trials(31, ROWS, 3);
const random = generator(32);
const everyDay = times(ROWS, (row) => new Date(Date.UTC(2021, 0, 1 + row)).toISOString());
const counts = (mean) => series(ROWS, () => Math.round(mean * (0.5 + random.uniform())));
const centred = (values) => values.map((value) => value - values.reduce((sum, each) => sum + each) / values.length);
const lines = (header, row) => `${header}${times(ROWS, (at) => `${row(at)}\n`).join('')}`;

const close = equityOf(a, 52);
const open = Float64Array.of(52, ...close.slice(0, -1));
const candle = (row) => [
  open[row],
  1.004 * Math.max(open[row], close[row]),
  0.996 * Math.min(open[row], close[row]),
  close[row],
];
let saved = 2417.35;
const balance = series(ROWS, (row) => (saved += row % 30 ? -80 * random.uniform() : 1300));

async function standingOf(text, path = 'x.csv') {
  try {
    const { doubt, market } = await read(text, { path });
    return (doubt && 'doubtful') ?? (market ? 'market' : 'result');
  } catch (error) {
    if (refusalOf(error).code !== 'no-returns') throw error;
    return 'unrelated';
  }
}

const CASES = {
  result: {
    'named returns': [csvOf({ return: a })],
    'a sweep with no names': [csvOf({ ma_5: a, ma_10: b })],
    'one variant of a sweep, named for its indicator': [csvOf({ ma_5_100: a })],
    'levels of cost': [
      csvOf({
        cost_0bps: a,
        cost_5bps: a.map((value, row) => value - (row % 7 ? 0 : 0.0005)),
        cost_10bps: a.map((value, row) => value - (row % 7 ? 0 : 0.001)),
      }),
    ],
    'curves from one round sum': [csvOf({ ma_5: equityOf(a), ma_10: equityOf(b) })],
    'a balance with its P&L': [
      csvOf({ pnl: close.map((level, row) => 100 * (level - open[row])), balance: equityOf(a, 5200) }),
    ],
    'levels in a file that is named as an account': [
      lines(',0\n', (row) => [row, 287 * close[row]]),
      'account_value_2.csv',
    ],
  },
  market: {
    candles: [lines('date,open,high,low,close\n', (row) => [weekdays(ROWS)[row], ...candle(row)])],
    'candles with no header': [lines('', (row) => [1.6e12 + 3.6e6 * row, ...candle(row), 1000 + row ** 2])],
    'a price with its return': [csvOf({ close, return: a })],
    'prices by ticker': [csvOf({ AAA: close, BBB: equityOf(b, 213), CCC: equityOf(c, 17) })],
    'a benchmark’s own file': [csvOf({ return: a }), 'runs/benchmark.csv'],
  },
  doubtful: {
    'returns by ticker': [csvOf({ AAPL: a, MSFT: b })],
    'returns by exchange code': [csvOf({ '600000.SH': a, '000333.SZ': b })],
    'a level with no name': [csvOf({ qa: close })],
    'a bank balance': [csvOf({ balance }, everyDay)],
    'margins that happen to start at a round sum': [csvOf({ initial: equityOf(a, 49_000).map(Math.round) })],
    'two levels in proportion': [csvOf({ initial: equityOf(a, 2750), maintenance: equityOf(a, 2500) }, everyDay)],
    'noise of size 1, every day': [csvOf({ qa: a.map((value) => 100 * value) }, everyDay)],
  },
  unrelated: {
    'goods that were sent back': [csvOf({ orders: counts(100), returns: counts(6), revenue: counts(5000) }, everyDay)],
    'a shop’s profit': [csvOf({ revenue: counts(5000), profit: a.map((value) => 2e4 * value + 150) }, everyDay)],
    'a multiplier that comes back to its cap': [
      csvOf({ scale: times(ROWS, (row) => Math.min(1, 0.8 + 0.25 * Math.cos(row / 12) + (row % 5 ? 0 : 0.001))) }),
    ],
    'a sensor': [csvOf({ accel_x: a, accel_y: b }, everyDay)],
    residuals: [lines('', (row) => centred(a)[row])],
    'named residuals': [csvOf({ resid: a })],
    weights: [csvOf({ weight_a: a.map(Math.abs), weight_b: b.map(Math.abs) })],
    'a model’s features': [
      csvOf({ ret_1d: a, gap: b, vol_20d: c.map(Math.abs), target: a.map((value) => +(value > 0)) }),
    ],
    fills: [
      lines('date,ticker,side,price\n', (row) => [
        weekdays(50)[row >> 2],
        'ABCD'[row % 4],
        row % 3 ? 'BUY' : 'SELL',
        close[row] + 30 * (row % 4),
      ]),
    ],
    'P&L by ticker': [lines('ticker,pnl\n', (row) => [`T${row}X`, 1e4 * a[row]])],
    'statistics by group': [lines('group,win_rate,avg_ret\n', (row) => ['xy'[row % 2], 0.5 + b[row], a[row]])],
  },
};

describe('what a table is', () => {
  for (const [standing, cases] of Object.entries(CASES))
    for (const [what, [text, path]] of Object.entries(cases))
      it(`${what}: ${standing}`, async () => assert.equal(await standingOf(text, path), standing));

  it('takes the close of candles that have no header', async () => {
    const [{ written }] = (await read(CASES.market['candles with no header'][0])).series;
    assert.deepEqual(written, close);
  });
});

describe('a doubtful file', () => {
  const files = { 'x.csv': CASES.doubtful['a bank balance'][0] };

  it('gets no verdict unasked', () => refuses(() => audit(workspace(files), 'x.csv', { passive: true }), 'no-returns'));

  it('gets a question when it is audited', () =>
    refuses(() => audit(workspace(files), 'x.csv'), 'ambiguous', /may be no strategy’s result/));

  it('is audited once the question is answered', async () => {
    const { reading } = await audit(workspace(files), 'x.csv', { corrections: { kind: 'equity' } });
    assert.equal(reading.observations, ROWS - 1);
  });

  it('is audited with no question once it is included in the count', async () => {
    const { reading } = await audit(workspace({ ...files, '.hurdle/config.json': { include: ['x.csv'] } }), 'x.csv');
    assert.equal(reading.observations, ROWS - 1);
  });
});
