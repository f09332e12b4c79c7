// How often a live record that is read every day for three years is ever called confirmed, or contradicted.
import { countTrials } from '../../src/audit/count';
import { beliefOf, expectedOf } from '../../src/audit/decision/expected';
import { promisedBy, testUnseen } from '../../src/audit/decision/unseen';
import { ratioAt } from '../../src/audit/sample';
import { moments } from '../../src/stats/series/moments';
import { cautiousError } from '../../src/stats/sharpe/luck';
import { crashes, finish, generator, series, smoothed } from '../support/simulate';

const runs = Number(process.argv[2] ?? 400);
const ALPHA = 0.05;
const BACKTEST_YEARS = 4;
const LIVE_YEARS = 3;

const normal = (random, rows) => series(rows, random.normal);
const withMemory = (random, rows) => smoothed(random, rows, 0.3);
const withCrashes = (random, rows) => crashes(random, rows, 0.01, 8);

function clustered(random, rows) {
  let variance = 1;
  return series(rows, () => {
    const move = Math.sqrt(variance) * random.normal();
    variance = 0.02 + 0.1 * move ** 2 + 0.88 * variance;
    return move;
  });
}

/** `backtest` and `live` are the true annual Sharpe ratios. `never` is the status that would be wrong. */
const edgeless = { backtest: 2, live: 0, never: 'confirms' };
const SCENARIOS = [
  { name: 'No edge live', ...edgeless },
  { name: 'No edge live, autocorrelation 0.3', ...edgeless, make: withMemory },
  { name: 'No edge live, rare crashes', ...edgeless, make: withCrashes },
  { name: 'No edge live, clustered volatility', ...edgeless, make: clustered },
  { name: 'No edge live, at five times the size', ...edgeless, size: 5 },
  { name: 'No edge live, monthly', ...edgeless, periodsPerYear: 12 },
  { name: 'A true 0.5', backtest: 0.5, live: 0.5, never: 'contradicts' },
  { name: 'A true 1', backtest: 1, live: 1, never: 'contradicts' },
  { name: 'A true 2', backtest: 2, live: 2, never: 'contradicts' },
  { name: 'A true 2, rare crashes', backtest: 2, live: 2, never: 'contradicts', make: withCrashes },
  { name: 'A true 2, at five times the size', backtest: 2, live: 2, never: 'contradicts', size: 5 },
  { name: 'A true 2 that turns to −1', backtest: 2, live: -1, never: 'confirms' },
];

function statusesSeen(random, scenario) {
  const { make = normal, size = 1, periodsPerYear = 252 } = scenario;
  const draw = (years, edge) => finish([make(random, years * periodsPerYear)], () => edge, periodsPerYear)[0];
  const backtest = moments(draw(BACKTEST_YEARS, scenario.backtest));
  const live = draw(LIVE_YEARS, scenario.live).map((value) => size * value);
  const { error } = cautiousError(backtest, backtest.autocorrelation);
  const trials = [{ ...backtest, name: 'backtest' }];
  const count = countTrials({ listed: trials, distinct: trials, copies: 0, audited: backtest }, {}, periodsPerYear);
  const predicted = expectedOf(beliefOf({ count, trials, audited: 0, error, periodsPerYear }), ratioAt(periodsPerYear));
  const promised = promisedBy(backtest.sharpe, error, predicted);
  const seen = new Set();
  for (let rows = 1; rows <= live.length; rows++) {
    const own = { backtest, unseen: live.subarray(0, rows) };
    seen.add(testUnseen({ own, promised, looks: 1, alpha: ALPHA, periodsPerYear }).status);
  }
  return seen;
}

console.log(
  `\n% of ${runs} live records\n\n| Record | Ever confirmed | Ever contradicted | Holds |\n|${' --- |'.repeat(4)}`,
);
SCENARIOS.forEach((scenario, index) => {
  const random = generator(9000 + index);
  const records = Array.from({ length: runs }, () => statusesSeen(random, scenario));
  const rate = (status) => records.filter((seen) => seen.has(status)).length / runs;
  const holds = rate(scenario.never) <= ALPHA;
  if (!holds) process.exitCode = 1;
  const rates = ['confirms', 'contradicts'].map((status) => (100 * rate(status)).toFixed(1));
  console.log(`| ${scenario.name} | ${rates.join(' | ')} | ${holds ? 'yes' : 'NO'} |`);
});
