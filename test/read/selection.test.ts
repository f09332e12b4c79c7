import assert from 'node:assert/strict';
import fc from 'fast-check';
import { tablesOfSelection } from '../../src/read/selection';
import { refuses } from '../support/assert';
import { csvOf, times, trials, weekdays } from '../support/simulate';

const range = (startLine, from, endLine, to) => ({
  start: { line: startLine, character: from },
  end: { line: endLine, character: to },
});
const box = (rows, from, to) => times(rows, (row) => range(row + 1, from, row + 1, to));

/** The numbers of each column, by its name. A name starts with `*` where the column is marked as selected. */
function select(name, text, ranges) {
  const [{ columns }] = tablesOfSelection(name, text, ranges);
  const numbers = columns.map(({ name: heading, values, selected }, place) => [
    `${selected ? '*' : ''}${heading || place}`,
    [...values].filter((value) => !Number.isNaN(value)),
  ]);
  return Object.fromEntries(numbers.filter(([, values]) => values.length));
}

/** `«` and `»` mark the ends of each range. */
function selectMarked(name, marked) {
  const points = marked
    .split('\n')
    .flatMap((text, line) =>
      [...text.matchAll(/[«»]/g)].map(({ index }, before) => ({ line, character: index - before })),
    );
  const ranges = times(points.length / 2, (at) => ({ start: points[2 * at], end: points[2 * at + 1] }));
  return select(name, marked.replace(/[«»]/g, ''), ranges);
}

describe('a selection in source code', () => {
  const R = [0.01, -0.02, 0.03];
  const CASES = {
    'a list over two lines, with a comment': ['«r = [0.01, -0.02,\n  np.float64(0.03)]  # 4 days...»', { '*r': R }],
    'an annotated list': ['«typed: list[float] = [0.01, -0.02, 0.03]»', { '*typed': R }],
    'a list put in a frame': ["«df['r'] = [0.01, -0.02, 0.03]»", { '*r': R }],
    'a list put in a frame by .loc': ['«df.loc[:, "net"] = np.array([0.01, -0.02, 0.03], dtype=float)»', { '*net': R }],
    'a list without its name': ['equity = «[0.01, -0.02, 0.03]»', { '*equity': R }],
    'the start of a list': ['«r = [0.01, -0.02, 0.03,» 0.04]', { '*r': R }],
    'the middle of a list': ['r = [0.5,\n «0.01, -0.02,\n 0.03», 0.04]', { '*r': R }],
    'the end of a list': ['r = [0.5, «0.01, -0.02, 0.03]»', { '*r': R }],
    'a number whose sign was missed': ['r = [0.5, -«0.02, 0.03»]', { '*r': [-0.02, 0.03] }],
    'one character of the next number': ['r = [«0.01, -0.02, 0.03, 0».04]', { '*r': R }],
    'missing values': ['«r = [0.01, None, -0.02, np.nan, float("nan"), 0.03]»', { '*r': R }],
    'two lists on adjacent lines': ['«a = [0.01, -0.02, 0.03]\nb = [0.4, 0.5]»', { '*a': R, '*b': [0.4, 0.5] }],
    'two lists with no names': ['«[0.01, -0.02, 0.03]\n[0.4, 0.5, 0.6]»', { '*0': R, '*1': [0.4, 0.5, 0.6] }],
    'parts of two lists': ['a = [«0.01, -0.02, 0.03»]\nb = [«0.4, 0.5», 0.6]', { '*a': R, '*b': [0.4, 0.5] }],
    'lists in a dictionary': ['«{"a": [0.01, -0.02, 0.03], "b": [0.4, 0.5]}»', { '*a': R, '*b': [0.4, 0.5] }],
    'a Series with an index': ['«s = pd.Series([0.01, -0.02, 0.03], index=[1, 2, 3])»', { '*s': R, index: [1, 2, 3] }],
    'a list beside a subscript': ['«x[0, 1] = [0.01, -0.02, 0.03]»', { '*0': R }],
    'the rows of a matrix': ['m = «[[0.01, 1], [-0.02, 2], [0.03, 3]]»', { '*0': R, '*1': [1, 2, 3] }],
    'a tuple': ['«r = (0.01, -0.02, 0.03)»', { '*r': R }],
    'an R vector': ['«r <- c(0.01, -0.02, 0.03)»', { '*r': R }],
    'bare numbers': ['«0.01, -0.02, 0.03»', { '*0': R }],
    'cursors in prose': ['x 0.«»01 y\nx «-0.02» y\nx 0.03«» y', { '*0': R }],
  };
  for (const [name, [marked, expected]] of Object.entries(CASES))
    it(`reads ${name}`, () => assert.deepEqual(selectMarked('a.py', marked), expected));

  it('refuses a list that holds an expression', () =>
    refuses(() => selectMarked('a.py', '«r = [0.01, x, 0.03]»'), 'no-returns', /"x"/));

  it('refuses a list that was printed cut', () =>
    refuses(() => selectMarked('a.py', '«[0.01, 0.02, ..., 0.03]»'), 'truncated'));
});

describe('a selection in a table', () => {
  const ROWS = ['2021-01-04,0.11,0.21', '2021-01-05,0.12,0.22', '2021-01-06,0.13,0.23'];
  const BODY = ROWS.join('\n');
  const [A, B] = [
    [0.11, 0.12, 0.13],
    [0.21, 0.22, 0.23],
  ];
  const CASES = {
    'a name in the header': [`date,a,«signal»\n${BODY}`, { '*signal': B }],
    'a word of a name': [`date,«net»_return_after_costs,b\n${BODY}`, { '*net_return_after_costs': A }],
    'a cursor in a name': [`date,a,sig«»nal\n${BODY}`, { '*signal': B }],
    'a quoted name with a comma': [`date,"a, b",«"c, d"»\n${BODY}`, { '*c, d': B }],
    'a name in R’s short header': [`«"a"»,"b"\n${BODY}`, { '*a': A }],
    'a name in a header of two levels': [`fast,5,5\nslow,50,«90»\ndate,,\n${BODY}`, { '*5_90': B }],
    'two names': [`date,«a»,«b»\n${BODY}`, { '*a': A, '*b': B }],
    'the whole header': [`«date,a,b»\n${BODY}`, { a: A, b: B }],
    'whole rows': [`date,a,b\n«${ROWS[0]}\n${ROWS[1]}\n»${ROWS[2]}`, { a: A.slice(0, 2), b: B.slice(0, 2) }],
    'rows from the end of a line': [`date,a,b\n${ROWS[0]}«\n${ROWS[1]}\n${ROWS[2]}»`, { a: A.slice(1), b: B.slice(1) }],
    'rows that stop in a line': [`date,a,b\n«${BODY.replace('0.13', '0.13»')}`, { a: A, b: B.slice(0, 2) }],
    'a box over the dates and a column': [`date,a,b\n${BODY.replace(/^(.*),/gm, '«$1»,')}`, { '*a': A }],
    'cells on one line': ['a,b,c\n«0.1,0.2,0.3»\n0.4,0.5,0.6', { '*0': [0.1, 0.2, 0.3] }],
  };
  for (const [name, [marked, expected]] of Object.entries(CASES))
    it(`reads ${name}`, () => assert.deepEqual(selectMarked('a.csv', marked), expected));

  it('keeps the dates beside a column', () => {
    const [{ columns }] = tablesOfSelection('a.csv', `date,a,b\n${BODY}`, box(3, 16, 20));
    assert.deepEqual(
      [...columns[0].times],
      ROWS.map((row) => Date.parse(row.slice(0, 10))),
    );
  });

  it('refuses a box over the dates alone', () =>
    refuses(() => select('a.csv', `date,a,b\n${BODY}`, box(3, 0, 10)), 'no-returns'));

  it('refuses cursors that fall in two columns equally', () => {
    const cursors = [range(1, 12, 1, 12), range(2, 17, 2, 17)];
    return refuses(() => select('a.csv', `date,a,b\n${BODY}`, cursors), 'ambiguous');
  });

  /** Numbers at full precision differ in width, as pandas writes them. */
  const ragged = fc.nat().map((seed) => {
    const [a, b, c] = trials(seed, 60, 3);
    const text = csvOf({ a, b, c }, weekdays(60));
    const widths = [...a].map((value) => String(value).length).sort((x, y) => x - y);
    return { a: [...a], text, widths };
  });
  const START = '2020-01-01,'.length;

  it('takes one column from a box that touches the next', () =>
    fc.assert(
      fc.property(ragged, fc.integer({ min: 0, max: 2 }), ({ a, text, widths }, beyond) =>
        assert.deepEqual(select('a.csv', text, box(60, START, START + widths.at(-1) + beyond)), { '*a': a }),
      ),
      { numRuns: 30 },
    ));

  it('takes one column from cursors of which some stand in the next', () =>
    fc.assert(
      fc.property(ragged, ({ a, text, widths }) =>
        assert.deepEqual(select('a.csv', text, box(60, START + widths[20], START + widths[20])), { '*a': a }),
      ),
      { numRuns: 30 },
    ));
});
