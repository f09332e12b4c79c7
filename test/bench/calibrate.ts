// npm run calibrate [runs]: how often the verdict passes a search with no edge, and finds a planted one.
import { createRequire } from 'node:module';
import { generator, sharpe } from '../support/simulate';
import { root } from '../support/workspace';
import { scenarios } from './scenarios';

const { audit } = createRequire(`${root}/`)('./dist/index.js');
const runs = Number(process.argv[2] ?? 400);
const margin = (rate) => 2.5 * Math.sqrt((rate * (1 - rate)) / runs);

/** The three ways that a search reaches Hurdle: all returns, the winner and a log, the winner and a count. */
function evidenceOf(columns, periodsPerYear) {
  const annual = columns.map((column) => sharpe(column) * Math.sqrt(periodsPerYear));
  const best = annual.indexOf(Math.max(...annual));
  const ways = [
    { returns: columns },
    { returns: [columns[best]], otherSharpes: annual.toSpliced(best, 1) },
    { returns: [columns[best]] },
  ];
  return ways.map((way) => ({ ...way, periodsPerYear, trials: columns.length }));
}

console.log(
  `% passed, of ${runs} searches each\n\n| Search | All returns | Winner and log | Winner and count | DSR ≥ 95% | Holds |\n|${' --- |'.repeat(6)}`,
);
scenarios.forEach(({ name, make, power, periodsPerYear = 252, summaryLimit = 0.065 }, index) => {
  const random = generator(7000 + index);
  const rates = [0, 0, 0, 0];
  for (let run = 0; run < runs; run++) {
    const reports = evidenceOf(make(random), periodsPerYear).map((evidence) => audit(evidence));
    reports.forEach(({ verdict }, way) => (rates[way] += +['credible', 'promising'].includes(verdict) / runs));
    rates[3] += +(reports[0].dsr >= 0.95) / runs;
  }
  const holds = power
    ? rates[0] >= power - margin(power)
    : rates[0] <= 0.065 + margin(0.05) && Math.max(rates[1], rates[2]) <= summaryLimit + margin(0.05);
  if (!holds) process.exitCode = 1;
  console.log(`| ${name} | ${rates.map((rate) => (100 * rate).toFixed(1)).join(' | ')} | ${holds ? 'yes' : 'NO'} |`);
});
