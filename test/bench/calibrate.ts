// npm run calibrate [runs] [name,name]: how often the verdict passes a search with no edge, and finds a planted one.
import { createRequire } from 'node:module';
import { bestOf } from '../support/searches';
import { generator, sharpe } from '../support/simulate';
import { root } from '../support/workspace';
import { scenarios } from './scenarios';
import { truths, type Truth } from './truths';

const { audit } = createRequire(`${root}/`)('./dist/index.js');
const runs = Number(process.argv[2] ?? 400);
const isWanted = (name) => process.argv[3]?.split(',').includes(name) ?? true;
const margin = (rate) => 2.5 * Math.sqrt((rate * (1 - rate)) / runs);
const passes = ({ verdict }) => verdict === 'credible' || verdict === 'promising';

function printHeader(...titles) {
  console.log(`\n| Search | ${titles.join(' | ')} | Holds |\n|${' --- |'.repeat(titles.length + 2)}`);
}

function printRow(name, rates, holds) {
  if (!holds) process.exitCode = 1;
  console.log(`| ${name} | ${rates.map((rate) => (100 * rate).toFixed(1)).join(' | ')} | ${holds ? 'yes' : 'NO'} |`);
}

/** The share of runs in which each of the findings of `tryOnce` is true. */
function ratesOf(tryOnce: () => boolean[]) {
  const all = Array.from({ length: runs }, tryOnce);
  return all[0].map((_, finding) => all.filter((findings) => findings[finding]).length / runs);
}

/** The three ways that a search reaches Hurdle: all returns, the winner and a log, the winner and a count. */
function evidenceOf(columns, periodsPerYear) {
  const annual = columns.map((column) => sharpe(column) * Math.sqrt(periodsPerYear));
  const best = annual.indexOf(Math.max(...annual));
  const ways = [
    { returns: columns },
    { returns: [columns[best]], otherSharpes: annual.toSpliced(best, 1) },
    { returns: [columns[best]] },
  ];
  return ways.map((way) => ({ ...way, periodsPerYear, trials: columns.length, benchmark: 'none' }));
}

function measurePicking({ name, make, power, periodsPerYear = 252, summaryLimit = 0.065 }, random) {
  const rates = ratesOf(() => {
    const reports = evidenceOf(make(random), periodsPerYear).map((evidence) => audit(evidence));
    return [...reports.map(passes), reports[0].published.dsr >= 0.95];
  });
  const holds = power
    ? rates[0] >= power - margin(power)
    : rates[0] <= 0.065 + margin(0.05) && Math.max(rates[1], rates[2]) <= summaryLimit + margin(0.05);
  printRow(name, rates, holds);
}

function measureTruth(truth: Truth, random) {
  const benchmark = truth.benchmark === null ? undefined : (truth.benchmark ?? 'none');
  const rates = ratesOf(() => {
    const returns = truth.make(random);
    const common = { periodsPerYear: 252, trials: returns.length, benchmark };
    const report = audit({ ...common, returns });
    const alone = audit({ ...common, returns: bestOf(returns, 1) });
    return [passes(report), report.verdict === 'credible', alone.verdict === 'credible'];
  });
  const [passed, credible, credibleAlone] = rates;
  const within = (rate, [least, most] = [0, 1]) => rate >= least - margin(least) && rate <= most + margin(most);
  const hidingPays = truth.credible && credibleAlone - credible > 0.05 + margin(0.05);
  printRow(truth.name, rates, within(passed, truth.passes) && within(credible, truth.credible) && !hidingPays);
}

console.log(`% of ${runs} searches each`);
printHeader('All returns', 'Winner and log', 'Winner and count', 'Published DSR ≥ 95%');
scenarios.forEach((scenario, index) => isWanted(scenario.name) && measurePicking(scenario, generator(7000 + index)));
printHeader('Passes', 'Credible', 'Credible from the winner and a count');
truths.forEach((truth, index) => isWanted(truth.name) && measureTruth(truth, generator(8000 + index)));
if (isWanted('unseen')) void import('./calibrate-unseen');
if (isWanted('expected')) void import('./calibrate-expected');
