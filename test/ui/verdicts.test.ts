// Each verdict in the side bar, and the answers to its questions. Screenshots go to out/screenshots.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { market, withBestAveraged, withBreak } from '../support/searches';
import { coinFlips, csvOf, equityOf, generator, named, trials, withSharpe } from '../support/simulate';
import { launch } from '../support/vscode';
import { eventually, root, workspace } from '../support/workspace';

const ROWS = 1260;
const moves = market(1, ROWS, 1.4);
const edge = (seed, sharpe) => withSharpe(trials(seed, ROWS)[0], sharpe);
const run = (returns) => csvOf({ strategy_return: returns });
const other = market(2, ROWS, 0.3);
const signal = other.map((_, row) => Math.sign(other.slice(Math.max(0, row - 39), row + 1).reduce((a, b) => a + b)));

/** Each is a study of its own: its file, what is stored for it, and the verdict and headline to expect. */
const STUDIES = {
  short: [run(edge(11, 2).slice(0, 12)), {}, 'too-short', /Too short/],
  flips: [run(coinFlips(generator(1), moves, 80, 10)), {}, 'luck', /the market/],
  blend: [csvOf(named(withBestAveraged(trials(3, ROWS, 50), 5), 'signal_')), {}, 'luck', /built/],
  dead: [run(withBreak(edge(4, 0), 0.6, 4, -0.5)), {}, 'suspect', /died/],
  leak: [
    csvOf({ close: equityOf(other), signal, strategy_return: other.map((move, row) => move * signal[row]) }),
    {},
    'suspect',
    /look-ahead/,
  ],
  wonder: [run(edge(5, 8)), { trials: 1, benchmark: 'none' }, 'suspect', /too good/],
  lone: [run(edge(6, 1.5)), {}, 'uncounted', /how many/],
  pairs: [run(edge(7, 2)), { trials: 1 }, 'unbenchmarked', /the market\?/],
  modest: [run(edge(8, 1.3)), { trials: 10, benchmark: 'none' }, 'promising', /Promising/],
  alpha: [run(edge(9, 2).map((value, row) => value + 0.6 * moves[row])), { trials: 5 }, 'credible', /Credible/],
  chosen: [run(edge(10, 2)), { trials: 1, benchmark: 'data/growth.csv', regimes: 'gone.csv' }, 'unbenchmarked', /./],
} as const;

describe('the verdicts in the side bar', function () {
  this.timeout(240_000);
  const studies = Object.entries(STUDIES);
  const fileOf = (name) => `${name}/${name}.csv`;
  const folder = workspace({
    ...Object.fromEntries(studies.map(([name, [text]]) => [fileOf(name), text])),
    'data/index.csv': csvOf({ close: equityOf(moves) }),
    'data/growth.csv': csvOf({ return: equityOf(moves, 1) }),
    '.hurdle/config.json': {
      studies: Object.fromEntries(studies.map(([name]) => [name, [name]])),
      readings: Object.fromEntries(studies.map(([name, [, stored]]) => [fileOf(name), stored])),
    },
  });
  const readings = () => JSON.parse(fs.readFileSync(path.join(folder, '.hurdle/config.json'), 'utf8')).readings;
  let app, side;
  const shows = (verdict) => side.locator(`[data-verdict="${verdict}"]`).waitFor();
  const press = (label) => side.locator('.verdict vscode-button', { hasText: label }).first().click();
  const shoot = (name) =>
    app.page.screenshot({
      path: path.join(root, 'out/screenshots', `verdict-${name}.png`),
      clip: { x: 48, y: 35, width: 300, height: 800 },
    });

  async function open(name) {
    await app.openFile(fileOf(name));
    if (!side) await app.command('Hurdle: Audit Active File');
    side ??= await app.webview('[data-verdict]');
    await side.locator('.dashboard:not(.stale) .title', { hasText: `${name}.csv` }).waitFor();
  }

  before(async () => {
    app = await launch({ folder, viewport: { width: 1400, height: 1200 } });
  });
  after(() => app?.close());

  for (const [name, [, , verdict, headline]] of studies) {
    it(`shows ${name} as ${verdict}`, async () => {
      await open(name);
      await shows(verdict);
      await shoot(name);
      assert.match(await side.locator('.verdict h1').innerText(), headline);
    });
  }

  it('stores the answer to a benchmark’s question for the benchmark’s file', async () => {
    await open('chosen');
    await side.locator('[data-problem="benchmark"] vscode-button', { hasText: 'equity' }).click();
    await shows('credible');
    assert.deepEqual(
      [readings()['data/growth.csv'], readings()[fileOf('chosen')].kind],
      [{ kind: 'equity' }, undefined],
    );
  });

  it('removes the regimes and the benchmark each on its own', async () => {
    await side.locator('[data-problem="regimes"] button').click();
    await eventually(() => !readings()[fileOf('chosen')].regimes, 'the regimes to go');
    assert.equal(readings()[fileOf('chosen')].benchmark, 'data/growth.csv');
    await side.locator('[data-basis="benchmark"] button').click();
    await shows('unbenchmarked');
    assert.deepEqual(readings()[fileOf('chosen')], { trials: 1 });
  });

  it('takes cash at a rate', async () => {
    await press('Cash at a Rate');
    await app.type('annual rate', '4');
    await side.locator('[data-basis="benchmark"]', { hasText: 'cash at 4.0%' }).waitFor();
  });

  it('remembers "none" for a folder', async () => {
    await open('pairs');
    await side.locator('.verdict vscode-dropdown').click();
    await side.locator('.verdict vscode-option', { hasText: 'folder' }).click();
    await press('None');
    await shows('credible');
    assert.deepEqual(readings().pairs, { benchmark: 'none' });
  });

  it('takes "I have checked this", and says so', async () => {
    await open('wonder');
    await press('I Have Checked This');
    await shows('credible');
    await side.locator('[data-basis="checked"]', { hasText: 'I have checked this' }).waitFor();
  });
});
