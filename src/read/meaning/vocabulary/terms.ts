// The words that Hurdle knows, by what they mean. A name is only evidence: the rules weigh it against the values.
// An underscore joins the words of a phrase, and a star stands for any ending. Words in other scripts are found
// anywhere in a name, since Chinese and Japanese put no spaces between them.

export const TERMS = {
  // What a column measures.
  returns: `return returns ret rets rtn rtns r pct_change logret* cumret* rendit* rendement* rendimi* rendimento*
    retorno* rentabilid* getiri* zwrot* avkastning 收益率 收益 回报 報酬 収益 リターン 수익률 доходност`,
  equity: `equity nav navs wealth aum portfolio_value account_value total_value net_value net_worth end_value
    net_liq net_liquidation total_asset total_assets asset_value patrimon* 净值 淨值 总资产 總資產 权益 資産 평가금 эквити`,
  pnl: 'pnl pl cumpnl 盈亏 损益 損益 손익',
  price: `close closing price prices last settle mid px adjclose kurs schluss* precio* cierre preco fechamento prix
    cloture cours prezzo chiusura fiyat kapanis 收盘 收盤 价格 終値 종가 цена закрыт`,
  // These three are as much at home in a shop or a bank as in a backtest.
  balance: 'balance capital account saldo kontostand kapital solde 余额 残高 баланс капитал',
  profit: 'profit profits gain gains ganancia* beneficio* lucro* gewinn* 利润 利益 прибыл',
  change: 'change chg performance perf 涨跌幅',

  // How it is written.
  cumulative: `cum cumul* cumret* cumsum cumprod cumpnl accumulated acumulad* kumul* compounded running growth_of
    累计 累积 累積 누적 накоплен`,
  log: 'log ln logret* 对数',
  percent: 'pct percent percentage prozent porcentaje',
  bps: 'bp bps basis_points',
  currency: 'usd usdt usdc eur gbp jpy chf cad aud cny rmb inr krw rub brl mxn dollar dollars euro euros 元 円',
  net: 'net neto netto after_cost after_costs after_fee after_fees 费后',
  gross: 'gross bruto brutto brut before_cost before_costs before_fees no_cost no_costs 费前',
  /** Bought with what the short side raises, so that no rate comes off it. */
  selfFinanced: 'ls long_short longshort',
  excess: 'excess active abnormal exret xret mkt_rf 超额',

  // Whose it is.
  strategy: `strat* estrateg* portfolio* portafolio portefeuille portofolio cartera carteira algo algorithm backtest
    策略 组合 戦略 전략 стратег портфел`,
  benchmark: `bench benchmark* bmk bm buy_hold buy_and_hold buy_n_hold buyhold buyandhold bnh bh b_h hodl referenc*
    vergleich* 基准 基準 买入持有 ベンチマーク 벤치마크 бенчмарк`,
  market: `market mkt asset underlying stock baseline index indice indices indeks endeks mercado markt marche
    sp sp500 s_p spx spy gspc qqq ndx ixic nasdaq composite dow dow_jones djia dji russell ftse stoxx eurostoxx dax cac ibex
    aex smi nikkei topix nifty sensex csi hs hsi hang_seng sse kospi bist ibov ibovespa asx tsx imoex moex vnindex
    ihsg twii sti klci 沪深 滬深 中证 上证 深证 恒生 指数 指數 大盘 市场 日経 코스피 지수 индекс рын`,
  /** Makers of indices, whose name comes first: "MSCI World". */
  indexMaker: 'msci ftse hfri hfrx edhec barclay barclays',

  // What stands beside a result.
  rate: `rf rfr riskfree risk_free risk_free_rate tbill tbills t_bill t_bills dtb irx libor sofr euribor estr sonia
    fedfunds fed_funds cash_rate cash_return cash_ret selic cdi 无风险 безрисков`,
  cash: 'cash money_market efectivo 现金',
  position: 'position positions pos exposure leverage holdings deposit_load posicion* 仓位 持仓 ポジション позици',
  weight: 'weight weights wgt allocation peso pesos gewicht* 权重',
  signal: 'signal signals sig senal* sinal 信号 сигнал',
  turnover: 'turnover 换手',
  cost: 'cost costs fee fees commission commissions slippage tc tcost comision* kosten 成本 手续费 комисси',
  flow: `deposit deposits deposito* withdrawal withdrawals withdraw cash_flow cash_flows cashflow cashflows flow flows
    inflow inflows outflow outflows contribution contributions contributed transfer transfers aporte* retiro*
    einzahlung* auszahlung* versement* 入金 出金 пополнен`,
  outflow: 'withdrawal withdrawals withdraw outflow outflows retiro* auszahlung* 出金',
  drawdown: 'drawdown drawdowns dd mdd underwater 回撤 просадк',
  peak: 'peak hwm high_water cummax',
  rolling: 'rolling roll trailing moving ytd mtd qtd annualised annualized',
  /** Known only later, as a model's labels are. */
  future: 'fwd forward next future predicted pred forecast expected',
  /** Another column, moved by a row. */
  shifted: 'prev previous prior lag lagged shifted starting beginning opening',
  /** A figure that sums up many rows. */
  summary: 'avg average mean median max min best worst win_rate hit_rate n_trades num_trades total_trades cagr',
  label: 'target label y y_true',
  indicator: `open high low bid ask vwap volume vol volatility variance std sharpe sortino alpha beta rsi sma ema ma
    atr adx macd cci roc zscore z_score z spread prediction score rank abs absolute size dividend
    dividends take_profit stop_loss split splits vix* regime 开盘 最高 最低 成交 波动`,
  count: 'count trade trades shares qty quantity n id idx bar bars year month day fold',

  // Words of other walks of life.
  otherField: `orders revenue sales customers customer visits visitors sessions clicks units_sold refunds inventory
    churn salary rent groceries merchant payee debit withdrawal_amt temperature temp humidity pressure voltage
    sensor accel* gyro* celsius rainfall co2 heart_rate latency cpu psnr pixel resid residual residuals error errors
    noise anomaly gradient`,
  /** Says nothing of whose column it is: "daily_return" is as plain a name as "return". */
  filler: 'daily weekly monthly period simple total value values curve series adj adjusted tr of the my 日 周 月',
  /** Phrases that name a kind of strategy, although their words alone would mean something else. */
  style: 'vol_target target_vol walk_forward forward_test low_vol low_beta market_neutral beta_neutral long_short',
} as const;

export type Term = keyof typeof TERMS;
