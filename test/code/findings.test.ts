import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findLeaks } from '../../src/code/leaks';
import { readProgram } from '../../src/code/program';
import { plannedSizes } from '../../src/code/searches';
import { cli, json, tempFolder } from '../support/workspace';
import { casesOf } from './cases';

const LOAD = 'import pandas as pd\nclose = pd.read_csv("prices.csv")["close"]\n';
const SAME_BAR = `${LOAD}position = close > close.shift(5)\npnl = position * close.pct_change()`;
const MODEL = `${LOAD}X, y = close.pct_change().to_frame(), close.shift(-1) > close\n`;
const leaksIn = (text) => findLeaks([{ text }]);

function mended(text) {
  const [{ edits }] = leaksIn(text)[0].fixes;
  return edits
    .toSorted((a, b) => b.from - a.from)
    .reduce((all, edit) => all.slice(0, edit.from) + edit.text + all.slice(edit.to), text);
}

describe('a finding of look-ahead', () => {
  const trading = (view) => `${LOAD}position = (close > ${view}).shift(1)\npnl = position * close.pct_change()`;
  const FIXES = {
    [SAME_BAR]: 'pnl = position.shift(1) * close.pct_change()',
    [`${LOAD}pnl = close.pct_change() * (close > close.shift(5))`]: '((close > close.shift(5)).shift(1))',
    [trading('close.rolling(9, center=True).mean()')]: 'rolling(9, center=False)',
    [trading('close.mask(thin).bfill()')]: 'close.mask(thin).ffill()',
    [`${MODEL}train_test_split(X, y, test_size=0.2,)`]: 'test_size=0.2, shuffle=False,)',
    [`${MODEL}GridSearchCV(model, grid, cv=3).fit(X, y)`]: 'cv=TimeSeriesSplit(n_splits=3))',
    [`${MODEL}cross_val_score(model, X, y, cv=KFold(4, shuffle=True))`]:
      'from sklearn.model_selection import TimeSeriesSplit\nimport pandas',
  };
  for (const [source, part] of Object.entries(FIXES)) {
    it(`is mended by its quick fix: ${JSON.stringify(part)}`, () => {
      assert.ok(mended(source).includes(part), mended(source));
      assert.deepEqual(leaksIn(mended(source)), []);
    });
  }

  const UNFIXED = {
    'an array, which has no shift': `${LOAD}position = np.where(close > close.shift(5), 1, 0)\npnl = position * close.pct_change()`,
    'a stratified split': `${MODEL}train_test_split(X, y, stratify=y)`,
    cross_val_predict: `${MODEL}cross_val_predict(model, X, y, cv=5)`,
  };
  for (const [name, source] of Object.entries(UNFIXED))
    it(`offers no fix for ${name}`, () =>
      assert.deepEqual(
        leaksIn(source).map(({ fixes }) => fixes),
        [[]],
      ));

  const SILENCED = {
    'its line': `${SAME_BAR}  # hurdle: ignore`,
    'the line above': SAME_BAR.replace('pnl =', '# hurdle: ignore\npnl ='),
    'its source': `${LOAD}ahead = close.shift(-2)  # hurdle: ignore\nposition = (ahead > close).shift(1)\npnl = position * close.pct_change()`,
    'the file': `# hurdle: ignore-file\n${SAME_BAR}`,
  };
  for (const [where, source] of Object.entries(SILENCED))
    it(`is silenced by a comment on ${where}`, () =>
      assert.deepEqual([leaksIn(source.replace(/#.*/, '')).length, leaksIn(source).length], [1, 0]));

  it('is followed through a notebook’s cells and magics', () => {
    const texts = [
      `%matplotlib inline\n${LOAD}`,
      '%%bash\nls $(pwd',
      '%time view = close.shift(-2) > close',
      'pnl = view.shift(1) * close.diff()',
    ];
    const [{ cell, line, related }] = findLeaks(texts.map((text, index) => ({ text, cell: index + 1 })));
    assert.deepEqual([cell, line, related[0].cell], [4, 1, 3]);
  });

  it('keeps its line with Windows line ends', () =>
    assert.equal(leaksIn(SAME_BAR.replaceAll('\n', '\r\n'))[0].line, 4));

  it('outlives a broken line elsewhere', () => assert.equal(leaksIn(`${SAME_BAR}\nplot(x, `).length, 1));

  it('is withheld while the lag is half typed', () =>
    assert.deepEqual(leaksIn(SAME_BAR.replace('pnl =', 'position = position.shift(\npnl =')), []));
});

describe('hurdle leaks', () => {
  const folder = tempFolder({
    'a.py': SAME_BAR,
    'clean.py': LOAD,
    'weather.py': 'X = rain.shift(1)\ntrain_test_split(X, rain)',
    'research/b.ipynb': {
      cells: [
        { cell_type: 'markdown', source: 'position = 1' },
        { cell_type: 'code', source: SAME_BAR },
      ],
    },
    'research/cut.ipynb': '{"cells": [',
    '.venv/c.py': SAME_BAR,
  });

  it('lists the findings in trading code under a folder', () =>
    assert.deepEqual(
      json(folder, 'leaks', '.').findings.map(({ path, cell, line, kind, related }) => [
        path,
        cell,
        line,
        kind,
        related[0].line,
      ]),
      [
        ['a.py', undefined, 4, 'same-bar', 3],
        ['research/b.ipynb', 2, 4, 'same-bar', 3],
      ],
    ));

  it('names a file that it could not read', () =>
    assert.match(cli(folder, ['leaks']).stdout, /research\/cut\.ipynb: not read/));

  it('exits 1 on a finding, 0 on none and 2 on bad input', () =>
    assert.deepEqual(
      ['a.py', 'clean.py', 'missing.py', 'research/cut.ipynb'].map((path) => cli(folder, ['leaks', path]).status),
      [1, 0, 2, 2],
    ));
});

describe('the evaluator, on any text', () => {
  const options = { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) };
  const cases = [...casesOf('backtests'), ...casesOf('indicators')];
  const faultIn = (text) => readProgram([{ text }], { countsTrials: true, readsUncalled: true }).fault;
  const PIECES = [
    '',
    '(',
    ')',
    '[',
    ']',
    ':',
    ',',
    '\n',
    '\n    ',
    '.',
    '*',
    '-',
    '=',
    '"',
    'f"{',
    ' for x in ',
    'lambda ',
    ' if ',
    'None',
    '0',
    '[]',
    '{}',
    'df',
    'i',
  ];
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...PIECES));
  const mutated = fc
    .tuple(fc.constantFrom(...cases), fc.array(edit, { maxLength: 4 }))
    .map(([{ code }, edits]) =>
      edits.reduce(
        (text, [at, cut, piece]) => text.slice(0, at % text.length) + piece + text.slice((at % text.length) + cut),
        code,
      ),
    );

  it('gives places within the text, and never fails', () =>
    fc.assert(
      fc.property(mutated, (text) => {
        const offsets = [...leaksIn(text).map(({ to }) => to), ...plannedSizes(text).map(({ offset }) => offset)];
        assert.ifError(faultIn(text));
        return offsets.every((offset) => offset >= 0 && offset <= text.length);
      }),
      options,
    ));

  it('counts a filtered grid as enumeration does', () => {
    const bound = fc.integer({ min: 2, max: 40 });
    fc.assert(
      fc.property(bound, bound, fc.integer({ min: 1, max: 4 }), fc.nat(9), (fast, slow, step, gap) => {
        let count = 0;
        for (let a = 0; a < fast; a += step) for (let b = 0; b < slow; b++) count += Number(a + gap < b);
        const source = `for a in range(0, ${fast}, ${step}):\n for b in range(${slow}):\n  if a + ${gap} >= b: continue\n  backtest(a, b)`;
        return plannedSizes(source)[0]?.trials === (count > 1 ? count : undefined);
      }),
      options,
    );
  });

  const HOSTILE = {
    recursion: 'def f(x):\n  return f(f(x))\nf(close)',
    'deep brackets': `x = ${'('.repeat(5000)}1${')'.repeat(5000)}`,
    'a long sum': `x = ${'close + '.repeat(20_000)}1`,
    'a long chain of elif': `if a: pass\n${'elif b: x = 1\n'.repeat(5000)}`,
    'a list that holds itself':
      'a = []\na.append(a)\nfor b in a: backtest(b)\nprint(pd.DataFrame(a))\nfor c in zip(a, u): run(c)',
    'lists that double': `a = [1, 2]\n${'a = [a, a] + [a] * 1000\n'.repeat(200)}print(a)\nfor b in a: print(b)`,
    'calls that double': `def f0(x): return x\n${Array.from({ length: 40 }, (_, n) => `def f${n + 1}(x): return f${n}(x) + f${n}(x)\n`).join('')}f40(close)`,
    'a vast range': 'for a in range(10 ** 18):\n  if a % 2: backtest(a)\nx = list(combinations(range(10 ** 9), 9))[5]',
    'names of JavaScript': 'constructor(1).toString().__proto__[0]\nx.constructor(2)\nx.valueOf[1]',
  };
  for (const [name, text] of Object.entries(HOSTILE))
    it(`ends on ${name}`, () =>
      assert.deepEqual([leaksIn(text), plannedSizes(text), faultIn(text)], [[], [], undefined]));
});
