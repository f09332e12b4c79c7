// Searches with a known truth. Five years of days unless a scenario says otherwise.
import { cluster, crashes, finish, noise, series, smoothed, times } from '../support/simulate';

const T = 1260;
const clusters = (r) => times(10, () => cluster(r, T, 10, 0.95)).flat();
const first = (count, sharpe) => (i) => (i < count ? sharpe : 0);

function crossovers(r) {
  const moves = series(T + 250, r.normal);
  const area = new Float64Array(T + 251);
  for (let t = 0, price = 0; t < T + 250; t++) area[t + 1] = area[t] + (price += moves[t]);
  const average = (t, days) => (area[t] - area[t - days]) / days;
  return times(100, (i) => {
    const [fast, slow] = [2 + 4 * (i % 10), 50 + 20 * Math.floor(i / 10)];
    return series(T, (t) => Math.sign(average(t + 250, fast) - average(t + 250, slow)) * moves[t + 250]);
  });
}

function volatilityClusters(r) {
  const market = series(T, r.normal);
  let variance = 1;
  const volatility = series(T, (t) =>
    Math.sqrt(t ? (variance = 0.02 + (0.1 * market[t - 1] ** 2 + 0.88) * variance) : 1),
  );
  return times(100, () => series(T, (t) => volatility[t] * (0.5 * market[t] + 0.866 * r.normal())));
}

const student3 = (r) => r.normal() / Math.hypot(r.normal(), r.normal(), r.normal());

export const scenarios = [
  { name: 'one-trial', make: (r) => finish(noise(r, T, 1)) },
  { name: 'independent', make: (r) => finish(noise(r, T, 100)) },
  { name: 'near-copies', make: (r) => finish(cluster(r, T, 100, 0.9)) },
  { name: 'ten-families', make: (r) => finish(clusters(r)) },
  { name: 'one-big-family', make: (r) => finish([...cluster(r, T, 90, 0.99), ...noise(r, T, 10)]) },
  { name: 'crossover-sweep', make: (r) => finish(crossovers(r)) },
  { name: 'fat-tails', make: (r) => finish(times(100, () => series(T, () => student3(r)))) },
  { name: 'crash-prone', make: (r) => finish(times(100, () => crashes(r, T, 0.02, 5))) },
  { name: 'volatility-clusters', make: (r) => finish(volatilityClusters(r)) },
  { name: 'smoothed-one', make: (r) => finish([smoothed(r, T, 0.3)]) },
  { name: 'smoothed-many', make: (r) => finish(times(100, () => smoothed(r, T, 0.3))) },
  { name: 'late-starts', make: (r) => finish(noise(r, T, 50)).map((column, i) => column.fill(NaN, 0, 20 * i)) },
  { name: 'monthly', periodsPerYear: 12, make: (r) => finish(noise(r, 60, 100)) },
  // The winner is the trial whose crashes have not come yet, which its own returns cannot show.
  {
    name: 'monthly-crash-prone',
    periodsPerYear: 12,
    summaryLimit: 0.09,
    make: (r) => finish(times(100, () => crashes(r, 60, 0.05, 4))),
  },
  { name: 'edge-alone', power: 0.7, make: (r) => finish(noise(r, T, 1), first(1, 1)) },
  { name: 'edge-in-100', power: 0.5, make: (r) => finish(noise(r, T, 100), first(1, 1.5)) },
  { name: 'edge-in-one-family', power: 0.78, make: (r) => finish(clusters(r), first(10, 1.5)) },
  { name: 'edge-shared-by-all', power: 0.7, make: (r) => finish(cluster(r, T, 100, 0.9), () => 1) },
  {
    name: 'edge-among-losers',
    power: 0.83,
    make: (r) => finish(noise(r, T, 100), (i) => (i === 0 ? 2 : i < 50 ? 0 : -2)),
  },
  { name: 'edge-monthly', power: 0.8, periodsPerYear: 12, make: (r) => finish(noise(r, 60, 100), first(1, 2), 12) },
];
