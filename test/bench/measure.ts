export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(act) {
  const start = performance.now();
  await act();
  return performance.now() - start;
}

export async function medianTime(runs, act) {
  const all = [];
  for (let run = 0; run < runs; run++) all.push(await timed(() => act(run)));
  return median(all);
}

export const ms = (value) =>
  value >= 1000 ? `${(value / 1000).toFixed(2)} s` : `${value.toFixed(value < 10 ? 1 : 0)} ms`;

export function row(what, measured, goal = '', met = true) {
  console.log(`| ${what} | ${measured} | ${goal}${met ? '' : ' (missed)'} |`);
}

export function within(what, time, goal) {
  row(what, ms(time), `under ${ms(goal)}`, time < goal);
}
