import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseDate } from '../../src/read/table/dates';
import { readTables } from '../../src/read/formats';
import { inputOf } from '../../src/read/input';
import { parseNumber } from '../../src/read/table/numbers';
import { near, refuses } from '../support/assert';
import { assertSeries, read } from '../support/reading';
import { csvOf, equityOf, named, sharpe, times, trials, weekdays } from '../support/simulate';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const DATES = [
  (y, m, d) => `${y}-${m}-${d}`,
  (y, m, d) => `${y}${m}${d}`,
  (y, m, d) => `${d}.${m}.${y}`,
  (y, m, d) => `${+m}/${+d}/${y.slice(2)}`,
  (y, m, d) => `${MONTHS[m - 1]} ${+d}, ${y}`,
  (y, m, d) => `${d}-${MONTHS[m - 1].toUpperCase()}-${y}`,
  (y, m, d) => `${y}-${m}-${d} 00:00:00+09:00`,
  (y, m, d) => String(Date.UTC(y, m - 1, d)),
  (y, m, d) => String(Date.UTC(y, m - 1, d) / 1000),
];
const grouped = (value) => value.toLocaleString('en-US', { minimumFractionDigits: 8 });
/** A name, how returns are written under it, and how many of them are lost on the way. */
const KINDS = [
  ['return', (r) => [...r].map(String), 0],
  ['Strategy', (r) => [...r].map((value) => value.toExponential(12)), 0],
  ['Return', (r) => [...r].map((value) => `${(100 * value).toFixed(9)}%`), 0],
  ['ret_pct', (r) => [...r].map((value) => (100 * value).toFixed(9)), 0],
  ['LOG RETURN', (r) => [...r].map((value) => String(Math.log1p(value))), 0],
  ['cum_return', (r) => [...equityOf(r, 1)].map((value) => String(value - 1)), 0],
  ['Équity', (r) => [...equityOf(r, 1e5)].map((value) => `$${grouped(value)}`), 1],
  ['close', (r) => [...equityOf(r, 0.8)].map(String), 1],
  ['P&L', (r) => [...r].map((value) => (value < 0 ? `(${grouped(-1e6 * value)})` : grouped(1e6 * value))), 0],
];

describe('delimited text', () => {
  const [a, b, c] = trials(1, 80, 3);

  it('gives the same Sharpe ratio in any dialect and kind', async () => {
    const flags = Object.fromEntries(
      ['comma', 'quoteAll', 'newestFirst', 'bom', 'title', 'blanks', 'total', 'index', 'lastBreak'].map((name) => [
        name,
        fc.boolean(),
      ]),
    );
    const dialects = fc.record({
      seed: fc.nat(),
      date: fc.constantFrom(...DATES),
      kind: fc.constantFrom(...KINDS),
      delimiter: fc.constantFrom(',', ';', '\t', '|'),
      end: fc.constantFrom('\n', '\r\n', '\r'),
      ...flags,
    });
    await fc.assert(
      fc.asyncProperty(dialects, async ({ seed, date, kind: [name, spell, lost], delimiter, end, ...is }) => {
        const [returns] = trials(seed, 90);
        const cells = spell(returns).map((cell) =>
          is.comma ? cell.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : cell,
        );
        let rows = weekdays(90).map((day, row) => [date(...day.split('-')), cells[row]]);
        if (is.newestFirst) rows.reverse();
        rows = [['Date', name], ...rows].map((row, index) =>
          is.index ? [index ? String(index - 1) : '', ...row] : row,
        );
        if (is.blanks)
          rows.splice(
            30,
            0,
            [],
            rows[0].map(() => ''),
          );
        if (is.total) rows.push(['Total', ...rows[1].slice(1)]);
        if (is.title) rows.unshift(['Backtest of 2020, résumé'], ['Exported', '2024-03-01'], []);
        const text = rows
          .map((row) =>
            row.map((cell) => (is.quoteAll || cell.includes(delimiter) ? `"${cell}"` : cell)).join(delimiter),
          )
          .join(end);
        const reading = await read(`${is.bom ? '\uFEFF' : ''}${text}${is.lastBreak ? end : ''}`);
        assert.deepEqual([reading.series.length, reading.periodsPerYear, reading.problems], [1, 252, []]);
        near(sharpe(reading.series[0].returns), sharpe(returns.slice(lost)), 1e-7);
      }),
      { numRuns: 400 },
    );
  });

  it('reads a number from bytes exactly as Number() does', async () => {
    const spelled = fc.tuple(
      fc.double({ min: -1e6, max: 1e6, noNaN: true }),
      fc.double({ min: -0.05, max: 0.05, noNaN: true }),
      fc.integer({ min: 0, max: 20 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(spelled, { minLength: 20 }), fc.nat(), async (rows, seed) => {
        const random = trials(seed, rows.length)[0];
        const cells = rows.map(([large, small, places], row) => [
          String(random[row]),
          large.toFixed(places),
          small.toExponential(places),
          random[row].toExponential(18).replace(/e(.)(\d)$/, 'e$10$2'),
        ]);
        const [{ columns }] = await readTables(inputOf('x.csv', `a,b,c,d\n${cells.join('\n')}\n`));
        columns.forEach(({ values }, column) =>
          assert.deepEqual(
            [...values],
            cells.map((row) => Number(row[column])),
          ),
        );
      }),
    );
  });

  it('reads a time from bytes as Date does, and as its other spellings give', async () => {
    const moments = fc.tuple(
      fc.date({ min: new Date('1700-01-01'), max: new Date('2200-01-01'), noInvalidDate: true }),
      fc.constantFrom(10, 19, 21, 23, 26, 29),
      fc.constantFrom(' ', 'T'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(moments, { minLength: 5 }), async (rows) => {
        const cells = rows.map(([date, length, parting]) =>
          date.toISOString().replace('Z', '456789').slice(0, length).replace('T', parting),
        );
        const [{ columns }] = await readTables(inputOf('x.csv', `time,x\n${cells.join(',0.5\n')},0.5\n`));
        cells.forEach((cell, row) => {
          const exact = Date.parse(cell.length > 10 ? `${cell.slice(0, 23).replace(' ', 'T')}Z` : cell);
          assert.equal(Math.floor(columns[0].times[row] + 0.01), exact, cell);
          assert.equal(columns[0].times[row], parseDate(cell.replaceAll('-', '/'), 'day-first').clock, cell);
        });
      }),
    );
  });

  it('leaves a time that the calendar or the clock lacks as text', async () => {
    const wrong = ['2020-02-30', '2020-13-01', '2020-01-0x', '2020-01-02 25:00:00', '2020-01-02 10:00:00.1x'];
    const [{ columns }] = await readTables(inputOf('x.csv', `${csvOf({ a })}${wrong.join(',0.5\n')},0.5\n`));
    assert.deepEqual(columns[0].text.slice(80), wrong);
  });

  it('gives the same table with a byte order mark, whatever comes first', async () => {
    const body = csvOf({ a }).replace(/.*\n/, '');
    for (const text of [body, a.join('\n'), `"my, date","a"\n${body}`, `# 2020\n# day a\n${body.replaceAll(',', ' ')}`])
      assert.deepEqual(await read(`\uFEFF${text}`), await read(text));
  });

  it('takes the first of several tables, without its sentinels or its risk-free column', async () => {
    const months = times(40, (month) => `${2000 + Math.floor(month / 12)}${String((month % 12) + 1).padStart(2, '0')}`);
    const percent = (value) => (300 * value).toFixed(2);
    const table = `,Mkt-RF ,Toys ,RF\n${months.map((month, row) => `${month},  ${percent(a[row])},  ${row < 5 ? '-99.99' : percent(b[row])},   0.2${row % 3}\n`).join('')}`;
    const reading = await read(
      `Made from the 2023 database, with care.\n\n  Value weighted\n${table}\n  Equal weighted\n${table.replaceAll(',  ', ',  1')}\nCopyright 2023\n`,
    );
    const expected = (column, from) => [...column.slice(from, 40)].map((value) => percent(value) / 100);
    assertSeries(reading, { 'Mkt-RF': expected(a, 0), Toys: expected(b, 5) });
    assert.equal(reading.periodsPerYear, 12);
  });

  const bodyOf = (columns) => csvOf(columns).replace(/.*\n/, '');
  const rowsOf = (spell) =>
    weekdays(80)
      .map((day, row) => `${spell(day, row)}\n`)
      .join('');
  const long = (header, label) =>
    `${header}\n${[a, b].map((column, at) => rowsOf((day, row) => `${label(at)},${day},${column[row]}`)).join('')}`;
  const LAYOUTS = {
    'several header rows': [`fast,5,5\nslow,50,100\nDate,,\n${bodyOf({ a, b })}`, { '5_50': a, '5_100': b }],
    'yfinance’s header rows': [
      `Price,Close,Volume\nTicker,SPY,SPY\nDate,,\n${bodyOf({ close: equityOf(a), volume: c.map(() => 9) })}`,
      { Close_SPY: a.slice(1) },
    ],
    'one column with no header': [a.join('\n'), { returns: a }],
    'one column with decimal commas': [a.join('\n').replaceAll('.', ','), { returns: a }],
    'pandas’ numbered columns': [`0,1\n${rowsOf((_, row) => `${a[row]},${b[row]}`)}`, { 0: a, 1: b }],
    'NumPy’s header': [`# x y\n${rowsOf((_, row) => `${a[row]}  ${b[row]}`)}`, { x: a, y: b }],
    'R’s header': [`"x" "y"\n${rowsOf((day, row) => `"${day}" ${a[row]} ${b[row]}`)}`, { x: a, y: b }],
    'long format by name': [long('region,name,date,ret', (at) => `usa,${'xy'[at]}`), { x: a, y: b }],
    'long format by parameters': [long('fast,slow,date,ret', (at) => `5,${50 + at}`), { 50: a, 51: b }],
  };
  for (const [name, [text, expected]] of Object.entries(LAYOUTS))
    it(`reads ${name}`, async () => assertSeries(await read(text), expected));

  for (const mark of ['', 'NA', 'n/a', '.', 'null', '#N/A', '-999']) {
    it(`reads "${mark}" as missing, not as 0`, async () => {
      const text = csvOf({ return: [mark, ...a.slice(1, 40), mark, ...a.slice(41)] });
      assertSeries(await read(text), { return: a.filter((_, row) => row % 40) });
    });
  }

  it('reports faults at their lines', async () => {
    const lines = csvOf({ return: a }).split('\n');
    const { problems, series } = await read(
      lines
        .with(1, '2020-01-01,abc')
        .with(7, lines[6])
        .with(9, lines[9].replace(/,.*/, ',-1.2'))
        .with(12, 'soon,0.1')
        .with(14, `${lines[14]},7`)
        .join('\n'),
    );
    assert.deepEqual(
      problems.map(({ line }) => line).sort((x, y) => x - y),
      [2, 8, 10, 13, 15],
    );
    assert.equal(series[0].returns.filter(Number.isFinite).length, 76);
  });

  const halfPercent = [...a].map((value, row) => (row % 2 ? `${100 * value}%` : value));
  const REFUSED = {
    'a file that is cut off': [csvOf(named([a, b, c])).slice(0, -30), 'truncated', /line 81/],
    'a quote that never closes': [csvOf({ a }).replace('2020-01-07,', '2020-01-07,"'), 'unreadable', /line 6/],
    'decimal commas between commas': [csvOf({ a }).replaceAll('.', ','), 'unreadable', /decimal commas/],
    'percent signs on half the rows': [csvOf({ return: halfPercent }), 'unreadable', /percent sign/],
    'words among the numbers': [csvOf({ a }).replaceAll(',-0.01', ',minus 0.01'), 'unreadable', /such as "minus/],
    'dates that read both ways': [
      'date,equity\n01/02/2024,100\n02/03/2024,104\n05/04/2024,103\n',
      'ambiguous',
      /day first/,
    ],
    'a table of people': ['name,city,age\nAda,Leeds,36\nBo,Oslo,41\nCy,Lima,29\n', 'no-returns'],
  };
  for (const [name, [text, code, message]] of Object.entries(REFUSED))
    it(`refuses ${name}`, () => refuses(() => read(text), code, message));
});

describe('a written number', () => {
  const NUMBERS = {
    '1,234.5': 1234.5,
    '1.234,5': 1234.5,
    '1 234,5 €': 1234.5,
    "1'234.5": 1234.5,
    '12,34,567': 1234567,
    '($12.50)': -12.5,
    '−0.5%': -0.5,
    '-$3': -3,
    '3-': -3,
    'USD 7': 7,
    '１２．５': 12.5,
    '0,125': 0.125,
  };
  for (const [text, value] of Object.entries(NUMBERS))
    it(`reads ${text}`, () => assert.equal(parseNumber(text), value));

  for (const text of ['0x1F', '1e999', '1,2,3', '176.05M', '--1', '2020-01-02', ''])
    it(`takes "${text}" for no number`, () => assert.ok(Number.isNaN(parseNumber(text))));
});
