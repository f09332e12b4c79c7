import assert from 'node:assert/strict';
import fc from 'fast-check';
import { numberReader, packNumbers, packTexts, textReader } from '../../src/trials/ledger/columns';
import { parseFormat1 } from '../../src/trials/ledger/format-1';
import { format2Lines, parseFormat2 } from '../../src/trials/ledger/format-2';
import { replay } from '../../src/trials/ledger/replay';
import { trialOfCount, trialOfRow, trialOfSeries } from '../../src/trials/new-trial';
import { tally } from '../../src/trials/tally';
import { ledgerText, record } from '../support/counting';
import { csvOf, equityOf, named, times, trials, weekdays } from '../support/simulate';
import { workspace } from '../support/workspace';

const FUZZ = { numRuns: Number(process.env.FUZZ_RUNS ?? 200), seed: Number(process.env.FUZZ_SEED ?? 1) };

function seriesTrials(columns) {
  const series = columns.map((returns, n) => ({
    name: `ma_${n}`,
    kind: 'equity',
    returns,
    written: equityOf(returns),
    rounding: 0,
  }));
  const reading = {
    series,
    table: {},
    periodsPerYear: 252,
    times: Float64Array.from(weekdays(columns[0].length), (day) => Date.parse(day)),
  };
  return series.map((each) => trialOfSeries(each, reading, { path: 'x.csv' }));
}

const rowTrial = (n) =>
  trialOfRow({
    name: `row ${n}`,
    runId: `run ${n}`,
    logId: `abcdef0${n}`,
    label: 'x',
    brokenDown: n === 1,
    params: [['fast', n]],
    score: { value: n / 7, tolerance: 0.005 },
    total: n ? { value: -n, tolerance: 0.5 } : undefined,
    sharpe: n / 7,
  });

const recordOf = (all, id = 'id') => ({
  type: 'trials',
  at: 2000,
  source: { path: 'x.csv', why: 'x', at: 1000, trials: all, recorded: { id, at: 2000, path: 'x.csv', format: 2 } },
});

const NOT_STORED = ['marks', 'running'];

/** Every field of `wanted`, so that one that the codec does not list is found. */
function assertKept(actual, wanted, where) {
  if (typeof wanted === 'number')
    return assert.ok(Math.abs(actual - wanted) < 1e-9, `${where}: ${actual}, not ${wanted}`);
  if (typeof wanted !== 'object') return assert.equal(actual, wanted, where);
  for (const [key, value] of Object.entries(wanted))
    if (!NOT_STORED.includes(key)) assertKept(actual?.[key], value, `${where}.${key}`);
}

describe('the ledger’s codec', () => {
  const SOURCES = {
    'one series': seriesTrials(trials(1, 300)),
    'a sweep with a column that never traded': seriesTrials([...trials(2, 300, 5), new Float64Array(300)]),
    rows: times(5, rowTrial),
    'a search of known size': [trialOfCount('a search', 90, 'x', 100)],
  };
  for (const [what, all] of Object.entries(SOURCES)) {
    it(`keeps every field of ${what}`, () =>
      assertKept(parseFormat2(format2Lines([recordOf(all)])).records[0], recordOf(all), 'record'));
  }

  it('stores no field that it does not list', () =>
    assert.doesNotMatch(format2Lines([recordOf([{ ...rowTrial(1), stray: 'x' }])]), /stray/));

  it('packs any column of numbers or of text', () => {
    const orNone = (value) => fc.array(fc.option(value, { nil: undefined }), { minLength: 1 });
    const millionths = fc.oneof(fc.integer({ min: -300, max: 300 }), fc.maxSafeInteger()).map((whole) => whole / 1e6);
    fc.assert(
      fc.property(orNone(millionths), orNone(fc.string({ unit: 'grapheme' })), (numbers, texts) => {
        const read = numberReader(packNumbers(numbers, 1e6), numbers.length, 1e6);
        numbers.forEach((value, at) =>
          assert.ok(
            value === undefined ? read(at) === undefined : Math.abs(read(at) - value) <= 1e-15 * Math.abs(value),
          ),
        );
        assert.deepEqual(
          texts.map((_, at) => textReader(packTexts(texts), texts.length)(at)),
          texts,
        );
      }),
      FUZZ,
    );
  });

  it('counts whatever a damaged ledger still holds', () => {
    const text = format2Lines(
      Object.entries(SOURCES).flatMap(([id, all]) => [recordOf(all, id), recordOf(all, `${id} again`)]),
    );
    const edit = fc.tuple(
      fc.nat(text.length),
      fc.nat(3),
      fc.constantFrom('', '9', 'e99', '-', '"', 'null', '////', '\n'),
    );
    fc.assert(
      fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
        const damaged = edits.reduce((each, [at, cut, put]) => each.slice(0, at) + put + each.slice(at + cut), text);
        for (const parse of [parseFormat1, parseFormat2])
          assert.ok(Number.isInteger(tally(replay(parse(damaged).records).sources).total));
      }),
      FUZZ,
    );
  });

  const SWEEPS = {
    series: csvOf(named(trials(1, 300, 500), 'fast_slow_crossover_')),
    rows: `fast,slow,sharpe,total_return\n${times(500, (n) => `${n % 20},${n},${Math.sin(n) + 0.1},${Math.cos(n)}\n`).join('')}`,
  };
  for (const [what, sweep] of Object.entries(SWEEPS)) {
    it(`takes under 200 bytes a trial for a sweep of ${what}`, async () => {
      const folder = workspace({ 'sweep.csv': sweep });
      assert.equal(await record(folder), 500);
      assert.ok(ledgerText(folder).length < 200 * 500, String(ledgerText(folder).length / 500));
    });
  }
});
