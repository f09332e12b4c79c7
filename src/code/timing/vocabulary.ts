// What the names in trading code mean. Names are matched by their words: `nextRet_5d` is "next ret 5 d".

/** Each name meets many tests, and splitting it is a tenth of a pass's time. */
const speltNames = new Map<string, string>();
const MOST_KEPT = 5_000;

function wordsOf(name: string): string {
  if (speltNames.size > MOST_KEPT) speltNames.clear();
  const words = speltNames.get(name) ?? splitIntoWords(name);
  speltNames.set(name, words);
  return words;
}

function splitIntoWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replace(/([a-z])(\d)/g, '$1 $2')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

/** A test for any of the words, unless one of the exceptions stands beside it. */
function anyWord(words: string, exceptions?: string): (name: string) => boolean {
  const patternOf = (list: string): RegExp => new RegExp(`(?:^| )(?:${list.replace(/\s+/g, '|')})(?: |$)`);
  const [wanted, barred] = [patternOf(words), exceptions && patternOf(exceptions)];
  return (name) => {
    const spelt = wordsOf(name);
    return wanted.test(spelt) && !(barred && barred.test(spelt));
  };
}

const RETURN_WORDS = 'returns? rets? pnl profits? logrets? logreturns?';
const FUTURE_WORDS = 'future fut fwd forward next ahead tomorrow tmrw lead lookahead horizon';
const NOT_A_STANCE = `${RETURN_WORDS} price prices value values line change changes diff costs? fees? date dates time
  idx index count counts dm di flow mf gain gains strength`;

/** A test for a name that is one of these words, perhaps as in `adj_close_price`. Not `close_lag_1`. */
function priceNamed(words: string): (name: string) => boolean {
  const pattern = new RegExp(`^(?:(?:adj|adjusted|daily|stock) ?)?(?:${words})(?: (?:prices?|px|adj))?$`);
  return (name) => pattern.test(wordsOf(name));
}

export const namesClose = priceNamed('closes?|closing|prices?|px|收盘价?');
export const namesOpen = priceNamed('opens?|opening|开盘价?');
export const namesExtreme = priceNamed('highs?|lows?|最[高低]价?');
export const namesVolume = anyWord('volume volumes vol turnover amount shares cap');
export const namesReturn = anyWord(
  RETURN_WORDS,
  `${FUTURE_WORDS} cum cumulative total expected mean avg annual target`,
);
export const namesPosition = anyWord(
  'position positions pos signal signals sig exposure holding holdings',
  NOT_A_STANCE,
);
export const namesWeight = anyWord(
  'weight weights w wts allocation allocations alloc leverage side stance invested held',
  NOT_A_STANCE,
);
export const namesOrder = anyWord(
  'buy sell entry entries exits enter long short longs shorts',
  `${NOT_A_STANCE}
  ma sma ema window period term avg vol mavg limit offset`,
);
export const namesStrategyReturn = anyWord('strategy strat pnl profit profits portfolio port equity backtest algo nav');
export const namesTarget = anyWord(
  `label labels labeling labelling labeled labeler target targets y outcome outcomes
  truth actual barrier barriers mfe mae oracle hindsight perfect ideal optimal response 标签`,
  'vol position weights?',
);
export const namesFuture = anyWord(`${FUTURE_WORDS} realized realised after post subsequent exit fill exec execution`);
export const namesIndicator = anyWord(
  `indicators? features? signals? factors? alpha alphas technical ta
  sma ema wma hma ma rsi macd atr adx cci kst dpo vwap obv bollinger bands? ichimoku chikou stoch stochastic
  oscillator momentum trend supertrend pivots? swings? fractals? zigzag support resistance divergences? patterns?
  regimes? breakout volatility channels? extrema peaks structure fvg blocks? gaps? levels?`,
  'importance ic',
);
export const namesDate = anyWord(
  'date dates datetime time times timestamp day days dt ts month months week 日期 rebalance',
);
export const namesAsset = anyWord(`ticker tickers symbol symbols sym asset assets stock stocks code codes permno
  instrument instruments pair pairs coin coins etf etfs sector sectors market markets universe`);
export const namesSharpe = anyWord('sharpe sharpes sharperatio sharp sr 夏普 夏普比率', 'deflated probabilistic idx');
export const namesReport = anyWord(`plot plots draw chart show visuali[sz]e report test evaluate analy[sz]e analysis
  summary summari[sz]e stats statistics metrics`);
export const namesRepetition = anyWord(`fold folds split splits seed seeds year years quarter quarters epoch epochs
  episode episodes batch sim sims simulation simulations path paths boot bootstrap perm permutation file files filename
  page attempt retry cost costs fee fees commission slippage bps regime regimes scenario scenarios metric metrics
  col cols column columns row rows decile deciles train test bar bars`);
export const namesTrial = anyWord(
  `backtest backtests backtesting backtester bt sharpe simulate simulation evaluate eval
  strategy strat run objective performance pnl metrics score signals trade`,
  'plot draw load read fetch download rolling print save add name regression slippage silhouette',
);
export const namesSlowerBars = (name: string): boolean =>
  /^(?:(?:df|data|bars) htf|htf (?:df|data|bars|ohlcv))$/.test(wordsOf(name));
/** A helper from another module that hands back the series that it is given. */
export const namesValidation = anyWord('verify validate check ensure sanitize', 'signals? entry exit conditions?');
export const namesAverage = (name: string): boolean =>
  /^_*(?:(?:calc|calculate|compute|get)_)?(?:[sewhr]ma|rsi|atr|adx|cci|true_range)$/i.test(name);
