// The time that reading Python takes, on the worker that does it: npx tsx test/bench/code.ts [--editor]
import { findLeaks } from '../../src/code/leaks';
import { plannedSizes } from '../../src/code/searches';
import { casesOf } from '../code/cases';
import { runInHost } from '../support/vscode';
import { tempFolder } from '../support/workspace';
import { median, ms, row } from './measure';

/** Backtests end to end, every line of which is followed. */
function scriptOf(lines, cases = casesOf('backtests')) {
  const all = cases.flatMap(({ code }) => code.split('\n'));
  const repeated = Array.from({ length: lines }, (_, line) => all[line % all.length]);
  return repeated.slice(0, repeated.lastIndexOf('import numpy as np')).join('\n');
}

function processorTime(act) {
  const times = Array.from({ length: 9 }, () => {
    const before = process.cpuUsage();
    act();
    return process.cpuUsage(before).user / 1000;
  });
  return ms(median(times));
}

for (const lines of [100, 5_000]) {
  const text = scriptOf(lines);
  row(
    `look-ahead in ${lines} lines`,
    processorTime(() => findLeaks([{ text }])),
  );
  row(
    `searches in ${lines} lines`,
    processorTime(() => plannedSizes(text)),
  );
}
const filtered = 'for a in range(300):\n for b in range(300):\n  if a < b: backtest(a, b)';
row(
  'a filtered grid of 90,000 points',
  processorTime(() => plannedSizes(filtered)),
);
if (process.argv.includes('--editor')) {
  const cases = casesOf('backtests');
  const clean = cases.filter(({ leaks }) => !leaks);
  const withOneLeak = `${scriptOf(5_000, clean)}\n${cases[0].code}`;
  void runInHost('test/bench/typing.ts', tempFolder({ 'long.py': withOneLeak })).then(() => process.exit());
}
