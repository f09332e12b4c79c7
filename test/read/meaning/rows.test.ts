import assert from 'node:assert/strict';
import { assertSeries, read } from '../../support/reading';
import { csvOf, times, trials, weekdays } from '../../support/simulate';

const ROWS = 200;
const [a, b] = trials(11, ROWS, 2);
const HOUR = 3.6e6;
const stamped = (step, count = ROWS) =>
  times(count, (row) => new Date(Date.UTC(2021, 0, 4) + row * step).toISOString());
const onWeekdays = (open) => stamped(24 * HOUR, 400).filter((day) => open.includes(new Date(day).getUTCDay()));
const monthEnds = (months) => times(ROWS, (row) => new Date(Date.UTC(1900, months * (row + 1), 0)).toISOString());
const withOutage = (dates) => [...dates.slice(0, 100), ...dates.slice(-100)];

describe('the rows a year', () => {
  const CASES = {
    weekdays: [weekdays(ROWS), 252],
    'every day': [stamped(24 * HOUR), 365],
    weeks: [stamped(168 * HOUR), 52],
    hours: [stamped(HOUR), 8760],
    'eight bars a session': [weekdays(25).flatMap((day) => times(8, (bar) => `${day} ${10 + bar}:30`)), 2016],
    months: [monthEnds(1), 12],
    quarters: [monthEnds(3), 4],
    'Sunday to Thursday': [onWeekdays([0, 1, 2, 3, 4]), 252],
    'Sunday to Friday': [onWeekdays([0, 1, 2, 3, 4, 5]), 6 * 52],
    'four days a week': [onWeekdays([1, 2, 3, 4]), 4 * 52],
    'every day, with an outage': [withOutage(stamped(24 * HOUR, 320)), 365],
    'weekdays, with an outage': [withOutage(weekdays(350)), 252],
    'stamps that are milliseconds apart': [stamped(3), null],
    'moves of 1% that are two seconds apart': [stamped(2000), null],
  };
  for (const [what, [dates, expected]] of Object.entries<never[]>(CASES as never)) {
    it(`${what}: ${expected}`, async () =>
      assert.equal((await read(csvOf({ a }, (dates as string[]).slice(0, ROWS)))).periodsPerYear, expected));
  }

  it('are unknown without dates', async () => assert.equal((await read(`ret\n${a.join('\n')}`)).periodsPerYear, null));
});

describe('time that does not run down one column', () => {
  it('dates across the top', async () =>
    assertSeries(await read(`,${weekdays(ROWS)}\nx,${a}\ny,${b}\n`), { x: a, y: b }));

  it('a calendar of months', async () => {
    const year = (at) =>
      `${2022 - at},${[...a.slice(24 - 12 * at, 36 - 12 * at)].map((value) => `${100 * value}%`)},9%\n`;
    const text = `Year,Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec,YTD\n${times(3, year).join('')}`;
    assertSeries(await read(text), { return: a.slice(0, 36) });
  });

  it('a year and a month apart, with basis points', async () => {
    const rows = times(36, (row) => `${2020 + Math.floor(row / 12)},${(row % 12) + 1},${1e4 * a[row]}\n`);
    const reading = await read(`year,month,ret_bps\n${rows.join('')}`);
    assertSeries(reading, { ret_bps: a.slice(0, 36) });
    assert.equal(reading.periodsPerYear, 12);
  });

  it('day-first dates, settled by even spacing', async () => {
    const dates = times(36, (row) => `01/${(row % 12) + 1}/${2020 + Math.floor(row / 12)}`);
    assert.equal((await read(csvOf({ a: a.slice(0, 36) }, dates))).times[1], Date.UTC(2020, 1, 1));
  });
});

describe('a long table with a column that marks the test period', () => {
  const variants = [
    ['x', 3, a],
    ['x', 5, b],
    ['y', 3, a.toReversed()],
  ];
  const rows = weekdays(ROWS).flatMap((date, row) =>
    variants.map(
      ([model, size, returns]) => `${date},${model},${size},${returns[row]},${row < 150 ? 'train' : 'test'}\n`,
    ),
  );
  const text = `date,model,top,net_return,period\n${rows.join('')}`;

  it('keeps each series whole', async () => assertSeries(await read(text), { x_3: a, x_5: b, y_3: a.toReversed() }));

  it('marks the held-out rows', async () =>
    assert.deepEqual(
      (await read(text)).heldOut,
      times(ROWS, (row) => row >= 150),
    ));
});
