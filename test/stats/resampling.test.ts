import assert from 'node:assert/strict';
import fc from 'fast-check';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { bootstrap } from '../../src/stats/resampling/bootstrap';
import { completeTable } from '../../src/stats/resampling/complete-table';
import { moments } from '../../src/stats/series/moments';
import { cscv, overfitShare } from '../../src/stats/resampling/pbo';
import { allNear, near } from '../support/assert';
import { generator, series, sharpe, times, trials } from '../support/simulate';

const sum = (values) => values.reduce((total, value) => total + value, 0);

function bruteForcePbo(columns, blocks) {
  const rows = columns[0].length;
  const blockOf = times(blocks, (block) =>
    Array(Math.floor(rows / blocks) + +(block < rows % blocks)).fill(block),
  ).flat();
  // Whole numbers keep these sums exact, so that ties are ties.
  const signedSquare = (values) => {
    const spread = values.length * sum(values.map((value) => value * value)) - sum(values) ** 2;
    return spread ? (sum(values) * Math.abs(sum(values))) / spread : 0;
  };
  const ranks = [];
  for (let mask = 0; mask < 2 ** blocks; mask++) {
    if (mask.toString(2).replaceAll('0', '').length !== blocks / 2) continue;
    const [inside, outside] = [1, 0].map((side) =>
      columns.map((column) => signedSquare([...column].filter((_, row) => ((mask >> blockOf[row]) & 1) === side))),
    );
    const own = outside[inside.indexOf(Math.max(...inside))];
    ranks.push(
      (outside.filter((other) => other < own).length + (outside.filter((other) => other === own).length + 1) / 2) /
        (columns.length + 1),
    );
  }
  return ranks.sort((a, b) => a - b);
}

describe('PBO', () => {
  it('equals brute force, with ties, flat halves, odd counts and leftover rows', () => {
    const matrices = fc.record({
      seed: fc.nat(),
      rows: fc.integer({ min: 16, max: 45 }),
      count: fc.integer({ min: 2, max: 7 }),
      blocks: fc.constantFrom(2, 4, 6, 8),
      levels: fc.constantFrom(1.2, 3, 1000),
    });
    fc.assert(
      fc.property(matrices, ({ seed, rows, count, blocks, levels }) => {
        const { uniform } = generator(seed);
        const columns = times(count, () =>
          series(rows, () => Math.floor(uniform() * levels) - Math.floor(levels / 2) || 1),
        );
        const [result, expected] = [cscv(columns, blocks), bruteForcePbo(columns, blocks)];
        allNear(result.relativeRank.toSorted(), expected);
        near(overfitShare(result), expected.filter((rank) => rank <= 0.5).length / expected.length);
      }),
    );
  });

  it('takes all 12,870 splits of 16 blocks', () =>
    assert.equal(cscv(trials(1, 70, 3), 16).relativeRank.length, 12_870));

  it('reports the winner’s own Sharpe ratios', () => {
    const columns = trials(2, 20, 3);
    const early = columns.map((column) => sharpe(column.slice(0, 10)));
    const { inSample, outOfSample } = cscv(columns, 2);
    allNear(
      [inSample[0], outOfSample[0]],
      [Math.max(...early), sharpe(columns[early.indexOf(Math.max(...early))].slice(10))],
    );
  });

  it('keeps the largest complete table of ragged columns, as trying every subset does', () => {
    const extents = fc.array(fc.tuple(fc.nat(14), fc.integer({ min: 16, max: 30 })), { minLength: 2, maxLength: 6 });
    fc.assert(
      fc.property(extents, (spans) => {
        const columns = spans.map(([start, end]) => series(30, (row) => (row >= start && row < end ? row : NaN)));
        const areas = times(2 ** spans.length, (mask) => spans.filter((_, column) => !column || (mask >> column) & 1))
          .filter(({ length }) => length > 1)
          .map(
            (chosen) =>
              chosen.length * (Math.min(...chosen.map(([, end]) => end)) - Math.max(...chosen.map(([start]) => start))),
          );
        const table = completeTable(columns, 0);
        assert.equal(table.length * table[0].length, Math.max(...areas));
        assert.ok(table.every((column) => !column.includes(NaN)));
      }),
    );
  });
});

describe('the bootstrap', () => {
  it('gives the maxima and the step-down of a plain loop over the same draws', () => {
    // Under 32 rows a block is one row.
    const columns = trials(3, 31, 6, 2);
    const result = bootstrap(columns, columns.map(moments), { audited: 0, alpha: 1e-9, seed: 7 });
    const centred = columns.map((column) => column.map((value) => value - sum(column) / 31));
    const squares = (values) => sum(values.map((value) => value * value));
    const observed = columns.map((column, index) => sum(column) / Math.sqrt(squares(centred[index])));
    let random;
    const resamples = times(999, (index) => {
      if (index % 50 === 0) {
        random = xoroshiro128plus(7);
        times(1 + index / 50, () => random.jump());
      }
      const rows = times(31, () => Math.floor(((random.next() >>> 0) / 2 ** 32) * 31));
      return centred.map((column) => {
        const drawn = rows.map((row) => column[row]);
        return sum(drawn) / Math.sqrt(Math.max(squares(drawn) - sum(drawn) ** 2 / 31, 0.2 * squares(column)));
      });
    });
    allNear(
      result.maxima,
      resamples.map((t) => Math.max(...t)).sort((a, b) => a - b),
    );
    const own = observed.map(
      (level) =>
        (1 + resamples.filter((t) => t.some((value, column) => observed[column] <= level && value >= level)).length) /
        1000,
    );
    allNear(
      result.stepDown,
      observed.map((level) => Math.max(...own.filter((_, column) => observed[column] >= level))),
    );
  });
});
