// Seeded return series with unit variance, scaled to 1% a period by `finish`.

export function generator(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const uniform = () => {
    state = (state + 0x9e3779b9) | 0;
    let x = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (((x ^ (x >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

export function series(length, draw) {
  const values = new Float64Array(length);
  for (let t = 0; t < length; t++) values[t] = draw(t);
  return values;
}

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Worked out here, apart from the product's own code. */
export function sharpe(column) {
  const values = [...column].filter((value) => !Number.isNaN(value));
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return mean / Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1));
}

export const noise = (r, T, N) => times(N, () => series(T, r.normal));

export function cluster(r, T, N, correlation) {
  const common = series(T, r.normal);
  const [shared, own] = [Math.sqrt(correlation), Math.sqrt(1 - correlation)];
  return times(N, () => series(T, (t) => shared * common[t] + own * r.normal()));
}

export function smoothed(r, T, phi) {
  let last = r.normal();
  return series(T, () => (last = phi * last + Math.sqrt(1 - phi * phi) * r.normal()));
}

export function crashes(r, T, chance, size) {
  const scale = Math.sqrt(1 + size * size * chance * (1 - chance));
  return series(T, () => (r.normal() - size * ((r.uniform() < chance ? 1 : 0) - chance)) / scale);
}

/** Scales to 1% volatility, after giving column i a true annual Sharpe ratio of `edge(i)`. */
export function finish(columns, edge: (column: number) => number = () => 0, periodsPerYear = 252) {
  return columns.map((column, i) => {
    const drift = edge(i) / Math.sqrt(periodsPerYear);
    return series(column.length, (t) => 0.01 * (column[t] + drift));
  });
}

/** Daily returns of `count` trials, all with the same true annual Sharpe ratio. */
export const trials = (seed, rows, count = 1, edge = 0) => finish(noise(generator(seed), rows, count), () => edge);

/** Moves every return alike, so that the series has exactly this annual Sharpe ratio. */
export function withSharpe(column, annual) {
  const mean = column.reduce((sum, value) => sum + value, 0) / column.length;
  const deviation = mean / sharpe(column);
  return column.map((value) => value - mean + (deviation * annual) / Math.sqrt(252));
}

export function weekdays(count, from = '2020-01-01') {
  const dates = [];
  for (const day = new Date(from); dates.length < count; day.setUTCDate(day.getUTCDate() + 1)) {
    if (day.getUTCDay() % 6) dates.push(day.toISOString().slice(0, 10));
  }
  return dates;
}

export function equityOf(returns, start = 100) {
  let level = start;
  return returns.map((value) => (level *= 1 + value));
}

/** `columns` maps names to values. */
export function csvOf(columns, dates = weekdays(Object.values<ArrayLike<unknown>>(columns)[0].length)) {
  const values = Object.values<ArrayLike<unknown>>(columns);
  const cell = (value) => (Number.isNaN(value) ? '' : value);
  return `date,${Object.keys(columns)}\n${dates.map((date, row) => `${date},${values.map((column) => cell(column[row]))}\n`).join('')}`;
}

export const named = (columns, prefix = 's') =>
  Object.fromEntries(columns.map((column, i) => [`${prefix}${i}`, column]));

/** Long or flat at random, in spells of about `long` and `flat` rows. */
export function coinFlips(r, market, long, flat, leverage = 1) {
  let on = r.uniform() < long / (long + flat);
  return market.map((move) => {
    if (r.uniform() < 1 / (on ? long : flat)) on = !on;
    return on ? leverage * move : 0;
  });
}
