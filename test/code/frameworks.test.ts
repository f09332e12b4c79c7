import assert from 'node:assert/strict';
import { findLeaks } from '../../src/code/leaks';

const backtestingPy = (init, next, data = 'GOOG') => `from backtesting import Backtest, Strategy
from backtesting.lib import crossover, resample_apply
def average(values, n, **options):
    return pd.Series(values).rolling(n, **options).mean()
class Cross(Strategy):
    n = 10
    def init(self):
        ${init}
    def next(self):
        if ${next}:
            self.buy()
        elif self.position:
            self.position.close()
Backtest(${data}, Cross, trade_on_close=True).run()`;

const backtrader = (init, next) => `import backtrader as bt
class Cross(bt.Strategy):
    params = dict(period=15)
    def __init__(self):
        self.price = self.datas[0].close
        self.line = ${init}
    def next(self):
        if not self.position and ${next}:
            self.buy()
cerebro.broker.set_coc(True)`;

const vectorbt = (entries, options = '') => `import vectorbt as vbt
bars = vbt.YFData.download("SPY").get()
price = bars["Close"]
fast, slow = vbt.MA.run(price, 10), vbt.MA.run(price, 50)
pf = vbt.Portfolio.from_signals(price, ${entries}, fast.ma_crossed_below(slow).vbt.signals.fshift(1)${options})`;

const freqtrade = (indicators) => `import talib.abstract as ta
class Mine(IStrategy):
    def populate_indicators(self, dataframe, metadata):
        dataframe["rsi"] = ta.RSI(dataframe, timeperiod=14)
        ${indicators.join('\n        ')}
        return dataframe
    def populate_entry_trend(self, dataframe, metadata):
        conditions = [dataframe["rsi"] < 30, dataframe["close"] > dataframe["line"]]
        dataframe.loc[reduce(lambda x, y: x & y, conditions), ["enter_long", "enter_tag"]] = (1, "dip")
        return dataframe
    def set_freqai_targets(self, dataframe, **kwargs):
        dataframe["&-close"] = dataframe["close"].shift(-20).rolling(20).mean()
        return dataframe`;
const SLOWER = [
  'slow = self.dp.get_pair_dataframe(pair=metadata["pair"], timeframe="4h")',
  'slow["line"] = ta.EMA(slow)',
];

/** Each framework fills after the bar that placed the order, but for vectorbt, which fills at the price it is given. */
const CASES = {
  'backtesting.py: a crossover': [
    backtestingPy('self.ma = self.I(average, self.data.Close, self.n)', 'crossover(self.data.Close, self.ma)'),
  ],
  'backtesting.py: statistics of the bars so far': [
    backtestingPy('pass', 'self.data.Close[-1] > self.data.Close.mean()'),
  ],
  'backtesting.py: a slower timeframe': [
    backtestingPy('self.ma = resample_apply("W-FRI", average, self.data.Close, 4)', 'self.ma[-1] > 0'),
  ],
  'backtesting.py: a centred indicator': [
    backtestingPy('self.ma = self.I(average, self.data.Close, 9, center=True)', 'self.ma[-1] > self.data.Close[-1]'),
    'centred-window',
  ],
  'backtesting.py: a mean taken in init': [
    backtestingPy('self.fair = self.data.Close.mean()', 'self.data.Close[-1] < self.fair'),
    'whole-sample',
  ],
  'backtesting.py: a column that looks ahead': [
    backtestingPy('pass', 'self.data.Up[-1]', 'GOOG.assign(Up=GOOG.Close.shift(-1) > GOOG.Close)'),
    'negative-shift',
  ],
  'backtrader: this bar and earlier ones': [
    backtrader(
      'bt.ind.SMA(self.price, period=self.p.period)',
      'self.price[0] > self.line[-1] > self.data.close[-self.p.period]',
    ),
  ],
  'backtrader: a delayed line': [backtrader('self.data.close(-1)', 'self.price[0] > self.line[0]')],
  'backtrader: the next bar': [backtrader('None', 'self.price[1] > self.price[0]'), 'later-row'],
  'backtrader: a line moved forward': [backtrader('self.data.close(1)', 'self.line[0] > self.price[0]'), 'later-row'],
  'vectorbt: signals filled at their own close': [vectorbt('fast.ma_crossed_above(slow)')],
  'vectorbt: lagged signals filled at the open': [
    vectorbt('fast.ma_crossed_above(slow).vbt.signals.fshift(1)', ', price=bars["Open"]'),
  ],
  'vectorbt: filled at the next open': [vectorbt('fast.ma_crossed_above(slow)', ', price=bars["Open"].shift(-1)')],
  'vectorbt: filled at the open before the signal': [
    vectorbt('fast.ma_crossed_above(slow)', ', price=bars["Open"]'),
    'same-bar',
  ],
  'vectorbt: signals moved back': [vectorbt('(price > slow.ma).vbt.bshift(1)'), 'negative-shift'],
  'freqtrade: signals from their own candle': [
    freqtrade(['dataframe["line"] = dataframe["close"].rolling(20).mean()']),
  ],
  'freqtrade: an informative pair, merged its way': [
    freqtrade([...SLOWER, 'dataframe = merge_informative_pair(dataframe, slow, "5m", "4h", ffill=True)']),
  ],
  'freqtrade: an informative pair, merged by date': [
    freqtrade([...SLOWER, 'dataframe = pd.merge(dataframe, slow[["date", "line"]], on="date", how="left").ffill()']),
    'slower-timeframe',
  ],
  'freqtrade: the mean of all candles': [freqtrade(['dataframe["line"] = dataframe["close"].mean()']), 'whole-sample'],
  'freqtrade: the last candle': [freqtrade(['dataframe["line"] = dataframe["close"].iloc[-1]']), 'later-row'],
  'freqtrade: a later candle': [freqtrade(['dataframe["line"] = dataframe["close"].shift(-3)']), 'negative-shift'],
};

describe('the backtesters’ own timing', () => {
  for (const [name, [text, kind]] of Object.entries(CASES))
    it(`${name} ${kind ? 'leaks' : 'draws nothing'}`, () =>
      assert.deepEqual(
        findLeaks([{ text }]).map((finding) => finding.kind),
        kind ? [kind] : [],
      ));
});
