// How far the Sharpe ratio to expect lies from the winner's true one, and how often its 90% range holds it.
import { createRequire } from 'node:module';
import { grid } from '../support/searches';
import { cluster, finish, generator, noise, times } from '../support/simulate';
import { root } from '../support/workspace';

const { audit } = createRequire(`${root}/`)('./dist/index.js');
const RUNS = 60;
const ROWS = 1260;
const [MOST_ERROR, LEAST_COVER] = [0.5, 0.85];

const independent = (random) => noise(random, ROWS, 100);
const alike = (random) => cluster(random, ROWS, 100, 0.9);
const families = (random) => times(10, () => cluster(random, ROWS, 10, 0.95)).flat();
const square = (random) => grid(random, ROWS, 10);
const none = () => 0;
const hill = (trial) => 1.2 * Math.exp(-((Math.floor(trial / 10) - 4) ** 2 + ((trial % 10) - 6) ** 2) / 30);

/** `edge` is a trial's true annual Sharpe ratio. */
const SEARCHES = [
  { name: 'No edge, independent', make: independent, edge: none },
  { name: 'No edge, alike', make: alike, edge: none },
  { name: 'No edge, ten families', make: families, edge: none },
  { name: 'No edge, a grid', make: square, edge: none },
  { name: 'One true 1.5', make: independent, edge: (trial) => (trial ? 0 : 1.5) },
  { name: 'One true 3', make: independent, edge: (trial) => (trial ? 0 : 3) },
  { name: 'One family at 1.5', make: families, edge: (trial) => (trial < 10 ? 1.5 : 0) },
  { name: 'All at 1, alike', make: alike, edge: () => 1 },
  { name: 'Spread around 0.2', make: independent, edge: (_, random) => 0.2 + 0.4 * random.normal() },
  { name: 'A hill on a grid', make: square, edge: hill },
  { name: 'One true 2, among losers', make: independent, edge: (trial) => (trial ? -2 * Number(trial >= 50) : 2) },
];

function outcome({ make, edge }, random) {
  const columns = make(random);
  const truths = columns.map((_, trial) => edge(trial, random));
  const returns = finish(columns, (trial) => truths[trial]);
  const { sharpe, expected, reading, trialTable } = audit({ returns, periodsPerYear: 252, benchmark: 'none' });
  const truth = truths[trialTable.findIndex(({ name }) => name === reading.column)];
  const [low, high] = [expected.low.annual, expected.high.annual];
  return {
    reported: (sharpe.annual - truth) ** 2,
    expected: (expected.sharpe.annual - truth) ** 2,
    covered: Number(low <= truth && truth <= high),
    width: high - low,
  };
}

function printRow(name, outcomes) {
  const mean = (key) => outcomes.reduce((sum, each) => sum + each[key], 0) / outcomes.length;
  const [reported, expected] = [Math.sqrt(mean('reported')), Math.sqrt(mean('expected'))];
  const covered = mean('covered');
  console.log(
    `| ${name} | ${reported.toFixed(2)} | ${expected.toFixed(2)} | ${Math.round(100 * covered)}% | ${mean('width').toFixed(2)} |`,
  );
  return expected <= MOST_ERROR && covered >= LEAST_COVER;
}

console.log(
  `\n| Search | Error of the reported | Error of the expected | Range holds the truth | Width |\n|${' --- |'.repeat(5)}`,
);
const all = SEARCHES.flatMap((search, index) => {
  const random = generator(1000 + index);
  const outcomes = times(RUNS, () => outcome(search, random));
  printRow(search.name, outcomes);
  return outcomes;
});
if (!printRow('All', all)) process.exitCode = 1;
