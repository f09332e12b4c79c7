// The files that a run leaves.
import { csvOf, weekdays } from './simulate';

export function tradesCsv(profits) {
  const days = weekdays(3 * profits.length);
  return `EntryTime,ExitTime,ReturnPct\n${[...profits].map((profit, at) => `${days[3 * at]},${days[3 * at + 2]},${profit}\n`).join('')}`;
}

export const compound = (a, b) => (1 + a) * (1 + b) - 1;

export function byMonths(columns, combine) {
  const days = weekdays(Object.values(columns)[0].length);
  const months = [...new Set(days.map((day) => day.slice(0, 7)))];
  const resample = (column) =>
    months.map(
      (month) =>
        +column
          .filter((_, row) => days[row].startsWith(month))
          .reduce(combine)
          .toFixed(6),
    );
  return csvOf(Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, resample(column)])), months);
}
