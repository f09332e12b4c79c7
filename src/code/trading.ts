// Whether code is about trading. A grid search or a shuffled split elsewhere is none of Hurdle's business.

const TRADING_WORDS =
  /sharpe|backtest|backtrader|vectorbt|zipline|freqtrade|qlib|quantstats|pyfolio|yfinance|talib|pct_change|drawdown|\bpnl\b|stop_loss|ohlc|trading|\bticker|candle|indicator|moving.average|\bslow(?:_\w+)?["']?\s*(?:[:=]|in\b)/i;
/** A bar's close as a column or an argument, and not as in `file.close()`. */
const CLOSING_PRICE = /["'](?:adj[ _])?close["']|\.close\b(?!\s*\()|[(,]\s*_?close\s*[,:)=]|\bprices\b|收盘/i;

export function speaksOfTrading(code: string): boolean {
  return TRADING_WORDS.test(code) || CLOSING_PRICE.test(code);
}
