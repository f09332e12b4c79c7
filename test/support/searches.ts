// Ways in which people really search, each with a known truth.
import { cluster, finish, generator, noise, series, sharpe, times, withSharpe } from './simulate';

/** A rising market with clusters of volatility and fat tails, and exactly this annual Sharpe ratio. */
export function market(seed, rows, annualSharpe = 0.8) {
  const r = generator(seed);
  let [variance, shock] = [1, 0];
  const moves = series(rows, () => {
    // Falls raise volatility more than rises do.
    variance = 0.03 + (shock < 0 ? 0.2 : 0.02) * shock ** 2 + 0.86 * variance;
    shock = Math.sqrt(variance) * r.normal();
    return 0.01 * shock;
  });
  return withSharpe(moves, annualSharpe);
}

/** The market at a beta near 1, plus noise of its own with the annual Sharpe ratio `alpha`. */
export function stockPicks(r, moves, alpha = 0) {
  const beta = 0.6 + 0.8 * r.uniform();
  return moves.map((move) => beta * move + 0.005 * (r.normal() + alpha / Math.sqrt(252)));
}

export const blend = (columns, weights = columns.map(() => 1 / columns.length)) =>
  series(columns[0].length, (t) => columns.reduce((sum, column, i) => sum + weights[i] * column[t], 0));

export const bestOf = (columns, count) =>
  columns
    .map((column) => [sharpe(column), column])
    .sort((a, b) => b[0] - a[0])
    .slice(0, count)
    .map(([, column]) => column);

/** Every signal, and for each of `counts` the average of that many of the best. */
export const withBestAveraged = (signals, ...counts) => [
  ...signals,
  ...counts.map((count) => blend(bestOf(signals, count))),
];

/** Every signal, and the average of the strongest `count`, each traded in the direction that paid. */
export function withSignedAverage(signals, count) {
  const signed = signals.map((column) => (sharpe(column) < 0 ? column.map((value) => -value) : column));
  return [...signals, blend(bestOf(signed, count))];
}

/** One backtest an idea, in the order tried: each is added to the best so far, and stays if it helps. */
export function keptIfBetter([first, ...ideas]: Float64Array[]) {
  let best = first;
  const tried = ideas.map((idea) => {
    const version = blend([best, idea], [1, 1]);
    if (sharpe(version) > sharpe(best)) best = version;
    return version;
  });
  return [first, ...tried].map((column) => column.map((value) => value / 4));
}

/** An optimiser's trials as it tunes the signals' weights. */
export function tunedWeights(r, signals, count) {
  let [weights, best] = [signals.map(() => 0), -Infinity];
  return times(count, () => {
    const tried = weights.map((weight) => weight + 0.05 * r.normal());
    const column = blend(signals, tried);
    const score = sharpe(column);
    if (score > best) [weights, best] = [tried, score];
    return column;
  });
}

/** A fine grid of trend rules, on a market whose drift wanders by `trend` of its daily volatility. */
export function trendRules(r, rows, trend, size = Math.sign) {
  let drift = trend * r.normal();
  const moves = series(rows + 250, () => 0.01 * ((drift = 0.99 * drift + 0.141 * trend * r.normal()) + r.normal()));
  const area = new Float64Array(rows + 251);
  for (let t = 0, price = 0; t < rows + 250; t++) area[t + 1] = area[t] + (price += moves[t]);
  const average = (t, days) => (area[t] - area[t - days]) / days;
  return times(300, (i) => {
    const [fast, slow] = [5 + (i % 15), 60 + 2 * Math.floor(i / 15)];
    return series(rows, (t) => size(average(t + 250, fast) - average(t + 250, slow)) * moves[t + 250]);
  });
}

/** A grid of variants, `side` by `side`, whose neighbours are alike. */
export function grid(r, rows, side) {
  const [keep, fresh] = [0.93, Math.sqrt(1 - 0.93 ** 2)];
  const cells = noise(r, rows, side * side);
  for (const step of [1, side]) {
    cells.forEach((cell, i) => {
      const hasNeighbour = step === 1 ? i % side : i >= side;
      if (hasNeighbour) cell.forEach((x, t) => (cell[t] = keep * cells[i - step][t] + fresh * x));
    });
  }
  return cells;
}

export const plateau = (r, rows, count, edge) => finish(cluster(r, rows, count, 0.9), () => edge);

/** Gives a series with no edge the annual Sharpe ratio `before` up to the share `at` of its rows, and then `after`. */
export const withBreak = (column, at, before, after) =>
  column.map((value, row) => value + (0.01 * (row < at * column.length ? before : after)) / Math.sqrt(252));
