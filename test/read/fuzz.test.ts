// The project's own parsers: no crash, no hang, no NaN. FUZZ_RUNS and FUZZ_SEED make a longer run.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { audit } from '../../src';
import { parseDate } from '../../src/read/table/dates';
import { read } from '../../src/read/formats/delimited';
import { read as readJson } from '../../src/read/formats/json';
import { inputOf } from '../../src/read/input';
import { readCell } from '../../src/read/printed/notebook';
import { parseNumber } from '../../src/read/table/numbers';
import { plannedSizes } from '../../src/code/searches';
import { oneThread } from '../../src/core/work';
import { meaningOf, sourceOf } from '../../src/trials/sources';
import { assertPlainJson } from '../support/assert';
import { csvOf, equityOf, trials } from '../support/simulate';

const PIECES = [
  ...',;\t|"\n\r .-+%$()[]{}:/eE09\\',
  '…',
  '1e308',
  'NaN',
  'inf',
  '2020-01-02',
  '31/12/99',
  'Total',
  'date',
  'sharpe',
  'dtype: float64',
  '<tr>',
  '<td>',
  '\n\n',
  'null',
];
const piece = fc.constantFrom(...PIECES);
const noise = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));
const mutated = (...texts) =>
  fc
    .tuple(
      fc.constantFrom(...texts),
      fc.array(fc.tuple(fc.oneof(fc.nat(60), fc.nat(3000)), fc.nat(25), piece), { maxLength: 6 }),
    )
    .map(([text, edits]) =>
      edits.reduce(
        (now, [at, cut, added]) => now.slice(0, at % now.length) + added + now.slice((at % now.length) + cut),
        text,
      ),
    );

const [a, b] = trials(1, 30, 2);
const TABLES = [
  csvOf({ a, b }),
  csvOf({ equity: equityOf(a), pnl: b }),
  'fast,slow,sharpe\n5,50,0.4\n5,100,1.2\n10,50,-0.3\n',
  'fold,metric,value\n0,sharpe,0.4\n1,sharpe,1.2\n0,cagr,0.1\n1,cagr,0.2\n',
  ',,return,return\n,,mean,std\nfast,slow,,\n5,50,0.09,0.3\n5,100,0.04,0.2\n10,50,0.07,0.5\n',
  csvOf({ a: trials(2, 80)[0] }),
  `date,name,ret\n${[...a].map((value, row) => `2020-01-${10 + (row >> 1)},${'xy'[row % 2]},${value}\n`).join('')}`,
];

function survives(makeTables) {
  try {
    for (const table of makeTables()) {
      const meaning = meaningOf(table, {});
      sourceOf('x', meaning, {});
      if ('reading' in meaning) {
        const { series, periodsPerYear, times } = meaning.reading;
        assertPlainJson(
          audit({ returns: series.map(({ returns }) => returns), periodsPerYear, times: times ?? undefined }),
        );
      }
    }
  } catch (error) {
    if (!error.refusal) throw error;
  }
}

describe('fuzzing', () => {
  it('numbers and dates', () => {
    fc.assert(
      fc.property(
        fc.oneof(noise, fc.string(), mutated('2020-01-02T09:30:00+01:00', 'Mar 3, 2020', '(1,234.50)')),
        (text) => {
          assert.notEqual(Math.abs(parseNumber(text)), Infinity);
          assertPlainJson(parseDate(text, 'day-first'));
        },
      ),
    );
  });

  it('table layouts', () =>
    fc.assert(
      fc.property(fc.oneof(noise, mutated(...TABLES)), (text) =>
        survives(() => read(inputOf('x.csv', text), oneThread)),
      ),
    ));

  it('JSON of any shape', () => {
    const key = fc.constantFrom(
      ...'sharpe params best train a b 0 1 2020-01-02 2020-01-03 data index return __proto__'.split(' '),
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom(0.7, -1.2, 2021, null, 'x', a),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    fc.assert(
      fc.property(value, (each) => survives(() => readJson(inputOf('x.json', JSON.stringify(each)), oneThread))),
    );
  });

  it('notebook text', () => {
    const printed = [
      `[${a}]`,
      `date\n${[...a].map((value, row) => `2020-01-${row + 1}   ${value.toFixed(4)}\n`).join('')}Name: r, dtype: float64`,
      '   fast  sharpe\n0     5    0.41\n1    10    1.25\n',
    ];
    const html = mutated(
      '<table><thead><tr><th></th><th colspan="2">r</th></tr></thead><tr><th rowspan="2">0</th><td>0.1</td><td>0.3</td></tr><tr><td>-0.2</td><td>0.4</td></tr></table>',
    );
    fc.assert(
      fc.property(mutated(...printed), fc.option(html, { freq: 2 }), (text, markup) =>
        survives(() => readCell({ number: 1, source: '', outputs: [{ text, html: markup }] }).tables),
      ),
    );
  });

  it('Python source', () => {
    fc.assert(
      fc.property(
        mutated("a = range(1, 9)\ng = {'x': a, 'y': [1, -2]}\nproduct(*g.values(), repeat=2)\nbt.optimize(n=a)"),
        (source) => plannedSizes(source).every(({ trials: count }) => Number.isInteger(count)),
      ),
    );
  });
});
