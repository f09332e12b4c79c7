import assert from 'node:assert/strict';
import fc from 'fast-check';
import { refuseUnreadDates, withDates } from '../../src/read/table/date-column';
import { parseDate } from '../../src/read/table/dates';
import { monthsOfNames } from '../../src/read/table/dates/month-names';
import { areDates } from '../../src/read/table/dates/written-column';
import { columnOf, tableOf } from '../../src/read/table/table';
import { refuses } from '../support/assert';
import { times, trials, weekdays } from '../support/simulate';

const DAY = 86_400_000;
const DAYS = weekdays(300).map(Date.parse).reverse();
const MONTHS = times(40, (month) => Date.UTC(2018, month, 1)).reverse();
const MONTH_ENDS = times(40, (month) => Date.UTC(2018, month + 1, 0));
const QUARTERS = times(20, (quarter) => Date.UTC(2015, 3 * quarter + 2, 1));
const MINUTES = times(300, (minute) => Date.UTC(2021, 0, 4, 9, 30 + minute));

/** The cells as a first column, beside returns. */
const tableWith = (name, cells, other = 'ret') =>
  tableOf([columnOf(name, cells), columnOf(other, trials(1, cells.length)[0])]);
const timesOf = (...table) => {
  const dated = withDates(tableWith(...table));
  return dated && [...dated.columns[0].times];
};
/** Spells a time from its year, month, day, hour and minute, each with leading zeros. */
const spelled = (spell) => (time) => spell(...new Date(time).toISOString().split(/\D/));

describe('one written date', () => {
  const AFTERNOON = '2020-03-03T13:30Z';
  const CASES = {
    'Tue, 3 Mar 2020 1:30 PM': AFTERNOON,
    '2020/3/3 13:30': AFTERNOON,
    '20200303T133000Z': AFTERNOON,
    '20200303 133000': AFTERNOON,
    'March 3rd, 2020 13:30:00': AFTERNOON,
    'Tue Mar 3 13:30:00 2020': AFTERNOON,
    'Tue Mar 03 2020 13:30:00 GMT+0100 (Central European Time)': AFTERNOON,
    '2020年3月3日 13:30': AFTERNOON,
    '2020/3/3(火)': '2020-03-03',
    'Tue 03.03.20': '2020-03-03',
    '03MAR2020': '2020-03-03',
    '3rd of Sept. 2020': '2020-09-03',
    '2020M03': '2020-03-01',
    '2020Q1': '2020-03-01',
    '2020 _ Q1': '2020-03-01',
    '1Q20': '2020-03-01',
    '2021-W01': '2021-01-10',
    '2020-W53': '2021-01-03',
  };
  for (const [text, time] of Object.entries(CASES))
    it(`reads ${text}`, () => assert.equal(parseDate(text, 'day-first').clock, Date.parse(time)));

  for (const text of ['2021-02-29', 'decay-10', 'market 20', 'junk-2021', 'maybe-5-20', 'dec_10', 'run 2021-01-04'])
    it(`takes ${text} for no date`, () => assert.equal(parseDate(text, 'day-first'), undefined));
});

describe('a column of dates, under a name in any language', () => {
  const LOCALES = 'en-US en-GB de de-AT fr es pt-BR it nl pl ru uk tr sv da nb fi cs hu ro el id ja zh ko'.split(' ');
  const STYLES = {
    'long months': [MONTHS, { year: 'numeric', month: 'long' }],
    'short months': [MONTHS, { year: 'numeric', month: 'short' }],
    'long dates': [DAYS, { dateStyle: 'long' }],
    'medium dates': [DAYS, { dateStyle: 'medium' }],
    'short dates': [DAYS, { dateStyle: 'short' }],
  };
  for (const [style, [expected, options]] of Object.entries(STYLES)) {
    for (const locale of LOCALES) {
      it(`reads ${style} in ${locale}`, () => {
        const { format } = new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' });
        assert.deepEqual(
          timesOf(
            'Päivä',
            expected.map((time) => format(time)),
          ),
          expected,
        );
      });
    }
  }

  it('reads dates with their weekday rightly or refuses them, in any language', async () => {
    const locales = [...LOCALES, 'th', 'fa', 'vi', 'ar-EG', 'cy', 'sw', 'ka', 'eu'];
    for (const locale of locales) {
      const { format } = new Intl.DateTimeFormat(locale, { dateStyle: 'full', timeZone: 'UTC' });
      const cells = DAYS.map((time) => format(time));
      const found = timesOf('x', cells);
      if (found) assert.deepEqual(found, DAYS, locale);
      else await refuses(() => refuseUnreadDates(tableWith('x', cells)), 'unreadable');
    }
  });

  const named = (names) => spelled((y, m) => `${names.split(' ')[m - 1]}-${y.slice(2)}`);
  const CASES = {
    'Excel’s German months': [MONTHS, named('Jan Feb Mrz Apr Mai Jun Jul Aug Sep Okt Nov Dez')],
    'Excel’s Italian months': [MONTHS, named('gen feb mar apr mag giu lug ago set ott nov dic')],
    'French months without accents': [MONTHS, named('janv fevr mars avr mai juin juil aout sept oct nov dec')],
    'year ends': [times(12, (year) => Date.UTC(2010 + year, 11, 1)), spelled((y) => `Dec-${y.slice(2)}`)],
    'a two-digit year first': [DAYS, spelled((y, m, d) => `${y.slice(2)}/${m}/${d}`)],
    'a two-digit year last': [MONTH_ENDS, spelled((y, m, d) => `${d}/${m}/${y.slice(2)}`)],
    quarters: [QUARTERS, spelled((y, m) => `T${m / 3} ${y}`)],
    YYYYMMDD: [DAYS, spelled((y, m, d) => y + m + d)],
    YYMMDD: [DAYS, spelled((y, m, d) => y.slice(2) + m + d)],
    DDMMYY: [DAYS, spelled((y, m, d) => d + m + y.slice(2))],
    MMDDYY: [DAYS, spelled((y, m, d) => m + d + y.slice(2))],
    DDMMYYYY: [MONTHS, spelled((y, m, d) => d + m + y)],
    MMDDYYYY: [MONTHS, spelled((y, m, d) => m + d + y)],
    YYYY_MM_DD: [DAYS, spelled((y, m, d) => `${y}_${m}_${d}`)],
    YYYYMM: [MONTHS, spelled((y, m) => y + m)],
    'MM.YYYY': [MONTHS, spelled((y, m) => `${m}.${y}`)],
    'YYYY.MM': [MONTHS, spelled((y, m) => `${y}.${m}`)],
    YYYYMMDDHHMM: [MINUTES, spelled((y, m, d, hour, minute) => y + m + d + hour + minute)],
    years: [times(30, (year) => Date.UTC(2020 - year, 0, 1)), spelled((y) => y)],
    'epoch seconds': [DAYS, (time) => time / 1000],
  };
  for (const [name, [expected, spell]] of Object.entries(CASES))
    it(`reads ${name}`, () => assert.deepEqual(timesOf('日付', expected.map(spell)), expected));
});

describe('a day that the calendar lacks', () => {
  it('does not turn the year first', () => {
    const cells = DAYS.map(spelled((y, m, d) => `${d}/${m}/${y.slice(2)}`)).with(5, '31/02/21');
    assert.deepEqual(timesOf('date', cells), DAYS.with(5, NaN));
  });
});

describe('day numbers with no header', () => {
  // Each program's number for 1 January 2000, from its manual.
  const NUMBERINGS = { Excel: 36_526, MATLAB: 730_486, Python: 730_120, R: 10_957, Julian: 2_451_544.5 };
  const numbered = (dates, of2000) => dates.map((time) => of2000 + (time - Date.UTC(2000, 0, 1)) / DAY);
  for (const [program, of2000] of Object.entries(NUMBERINGS))
    it(`reads ${program} weekdays`, () => assert.deepEqual(timesOf('', numbered(DAYS, of2000), ''), DAYS));

  it('reads MATLAB’s minutes', () => assert.deepEqual(timesOf('', numbered(MINUTES, 730_486), ''), MINUTES));

  it('says how it read them', () =>
    assert.match(withDates(tableWith('', numbered(DAYS, 730_120), '')).notes[0], /Python/));

  it('never takes prices or equity for dates', () =>
    fc.assert(
      fc.property(
        fc.nat(),
        fc.constantFrom(5, 2000, 20_000, 44_000, 200_000, 730_000, 20_200_000, 1.6e9),
        fc.constantFrom('', 'equity', 'month end NAV'),
        fc.boolean(),
        (seed, start, name, isWhole) => {
          let level = start;
          const levels = [...trials(seed, 100)[0]].map((value) => (level *= 1 + value));
          const cells = levels.map((value) => (isWhole && start > 5 ? Math.round(value) : Number(value.toFixed(2))));
          fc.pre(!name.includes('month') || ![2000, 1.6e9].includes(start));
          assert.equal(timesOf(name, cells, name && 'ret'), null);
        },
      ),
    ));

  it('leaves the index of a slice of rows alone', () =>
    assert.equal(
      timesOf(
        '',
        times(100, (row) => 40_000 + row),
      ),
      null,
    ));
});

describe('names that are no dates', () => {
  const CASES = {
    'parameters of a month-like name': ['mar-10', 'mar-20', 'mar-30', 'mar-40', 'mar-50'],
    'two month-like names': ['mar-10', 'dec-10', 'mar-20', 'dec-20', 'mar-30', 'dec-30'],
    'a month in another language': ['set-10', 'set-11', 'set-12', 'set-13', 'set-14'],
  };
  for (const [name, names] of Object.entries(CASES)) it(name, () => assert.equal(areDates(names), false));

  it('months in a row are dates', () => assert.ok(areDates(['Nov-20', 'Dec-20', 'Jan-21', 'Feb-21', 'Mar-21'])));

  it('a calendar’s headings are months in their own language', () => {
    const headings = 'Année janv. févr. mars avr. mai juin juil. août sept. oct. nov. déc. Total'.split(' ');
    assert.deepEqual(monthsOfNames(headings), [0, ...times(12, (month) => month + 1), 0]);
  });
});

describe('dates that cannot be read', () => {
  const WELSH = 'Ion Chwef Maw Ebr Mai Meh Gorff Awst Medi Hyd Tach Rhag'.split(' ');
  const ENGLISH = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
  const REFUSED = {
    'months in an unknown language': ['Mis', MONTHS.map(spelled((y, m) => `${WELSH[m - 1]}-${y.slice(2)}`))],
    'Japanese eras': ['日付', DAYS.map(spelled((y, m, d) => `令和${y - 2018}年${m}月${d}日`))],
    'Buddhist years': ['', DAYS.map(spelled((y, m, d) => `${d}/${m}/${+y + 543}`))],
    'fiscal periods': ['x', MONTHS.map(spelled((y, m) => `FY${y} P${m}`))],
    'days without a year': ['x', DAYS.slice(0, 200).map(spelled((_, m, d) => `${ENGLISH[m - 1]} ${d}`))],
    'digits without a year': ['date', DAYS.map(spelled((_, m, d) => Number(m + d)))],
    'a count that runs backward': ['period', times(50, (row) => `week ${50 - row}`)],
    'weeks that run backward': ['week', times(50, (row) => 202_152 - row)],
  };
  for (const [name, [heading, cells]] of Object.entries(REFUSED)) {
    it(`refuses ${name}`, () => {
      assert.equal(timesOf(heading, cells), null);
      return refuses(() => refuseUnreadDates(tableWith(heading, cells)), 'unreadable', /order of the rows/);
    });
  }

  const HARMLESS = {
    'a count that runs forward': ['period', times(50, (row) => `week ${row + 1}`)],
    'numbered days': ['date', times(50, (row) => row)],
    'numbered days that start again': ['date', times(50, (row) => row % 25)],
    'months of the year': ['month', times(50, (row) => (row % 12) + 1)],
    'ranges of years': ['window', times(6, (row) => `${2006 + row}-${2016 + row}`)],
    'names of runs': ['name', times(50, (row) => `sma_${2000 - row}_5`)],
  };
  for (const [name, [heading, cells]] of Object.entries(HARMLESS))
    it(`lets ${name} pass`, () => assert.doesNotThrow(() => refuseUnreadDates(tableWith(heading, cells))));
});
