import assert from 'node:assert/strict';
import { near } from '../support/assert';
import { audit } from '../support/counting';
import { csvOf, named, trials, withSharpe } from '../support/simulate';
import { workspace } from '../support/workspace';

describe('the map of parameters', () => {
  const grid = [5, 10, 20].flatMap((fast) => [50, 100, 200].map((slow) => [fast, slow]));
  const sharpes = [0.1, 0.2, 0.3, 0.4, 2, 0.6, 0.7, 0.8, 0.9];
  const runs = sharpes.map((sharpe, at) => withSharpe(trials(at + 1, 300)[0], sharpe));
  const log = `fast,slow,sharpe\n${grid.map((params, at) => `${params},${sharpes[at]}\n`).join('')}`;
  const sources = {
    'column names': [
      { 'x.csv': csvOf(Object.fromEntries(grid.map(([a, b], at) => [`ma_${a}_${b}`, runs[at]]))) },
      'x.csv',
    ],
    'file names': [
      Object.fromEntries(grid.map(([a, b], at) => [`runs/fast=${a}_slow=${b}.csv`, csvOf({ return: runs[at] })])),
      'runs',
    ],
    'a log': [{ 'log.csv': log }, 'log.csv'],
    'a grid': [
      { 'sharpe_grid.csv': 'fast,50,100,200\n5,0.1,0.2,0.3\n10,0.4,2,0.6\n20,0.7,0.8,0.9\n' },
      'sharpe_grid.csv',
    ],
  } as const;
  for (const [name, [files, path]] of Object.entries(sources)) {
    it(`comes from ${name}`, async () => {
      const { parameters } = await audit(workspace(files), path, { corrections: { years: 5 } });
      assert.deepEqual(parameters.axes.map(({ values }) => values.join()).sort(), ['5,10,20', '50,100,200']);
      near(parameters.neighbours.annual, 0.5);
    });
  }

  it('is not made of numbered columns', async () => {
    assert.equal((await audit(workspace({ 'x.csv': csvOf(named(runs)) }), 'x.csv')).parameters, null);
  });
});
