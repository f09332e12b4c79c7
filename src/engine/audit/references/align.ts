// Another file's returns on the audited rows.
import { refuse } from '../../../core/refusal';
import { takeValues } from '../../../read/table/table';
import { rowsAt, type Clock } from '../../../trials/join';
import { needDates } from './file';

/** The growth from each row's time to the next. Rows are taken to be stamped at the end of their period. */
function compoundedTo(times: Float64Array, theirs: Float64Array, returns: Float64Array): Float64Array {
  let at = 0;
  return times.map((time, row) => {
    let growth = 1;
    for (; at < theirs.length && theirs[at] <= time; at++) growth *= 1 + (returns[at] || 0);
    return row && times[row - 1] >= theirs[0] && time <= theirs[theirs.length - 1] ? growth - 1 : NaN;
  });
}

/** Makes the function that takes a series from the clock `from` to the clock `to`. */
export function aligner(from: Clock, to: Clock): (returns: Float64Array) => Float64Array {
  const [theirs, times] = [needDates(from.times), needDates(to.times)];
  if (from.periodsPerYear === to.periodsPerYear) {
    const rows = rowsAt(from, times);
    return (returns) => takeValues(returns, rows);
  }
  const skipsWeekends = from.periodsPerYear === 252 && to.periodsPerYear === 365;
  if ((from.periodsPerYear ?? 0) < (to.periodsPerYear ?? 0) && !skipsWeekends) {
    refuse(
      'bad-option',
      `It has ${from.periodsPerYear} rows a year and the returns ${to.periodsPerYear}. It needs to be at least as frequent.`,
    );
  }
  return (returns) => compoundedTo(times, theirs, returns);
}
