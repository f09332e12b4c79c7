// The part of the tour that leads from a verdict to a decision. Its screenshots go to out/screenshots.
import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { annual } from '../support/counting';
import { accessibilityFaults, shot } from '../support/pages';
import { csvOf, series, trials, weekdays, withSharpe } from '../support/simulate';
import { launch, launchBrowser } from '../support/vscode';
import { cli, workspace, write } from '../support/workspace';

const one = (seed, rows, sharpe) => withSharpe(trials(seed, rows)[0], sharpe);
const position = series(1500, (row) => (row % 5 === 0 || row % 5 === 2 ? 1 : -1));
const growing = Float64Array.from([...one(1, 1000, 1.6), ...one(2, 500, 2.4)]);

/** A hill that peaks at fast 15, slow 150. */
function sweep() {
  const cells = [5, 10, 15, 20, 25].flatMap((fast) => [50, 100, 150, 200].map((slow) => [fast, slow]));
  const heightAt = (fast, slow) => 2 - Math.abs(fast - 15) / 8 - Math.abs(slow - 150) / 90;
  return Object.fromEntries(
    cells.map(([fast, slow], at) => [`fast${fast}_slow${slow}`, one(at + 3, 1000, heightAt(fast, slow))]),
  );
}

function research() {
  const names = ['grid', 'costly', 'growing'];
  return workspace({
    'grid/sweep.csv': csvOf(sweep()),
    'costly/daily.csv': csvOf({ position, return: growing }),
    'growing/weekly_run.csv': csvOf({ return: growing.subarray(0, 1000).map((value) => 2 * value) }),
    '.hurdle/config.json': {
      studies: Object.fromEntries(names.map((name) => [name, [name]])),
      readings: Object.fromEntries(names.map((name) => [name, { benchmark: 'none', trials: 1 }])),
    },
  });
}

describe('from a verdict to a decision', function () {
  this.timeout(240_000);
  const folder = research();
  let app, side;
  const open = async (id) => {
    const summary = side.locator(`[data-section="${id}"]:not([open]) > summary`);
    if (await summary.count()) await summary.click();
  };

  before(async () => {
    const settings = { 'workbench.colorTheme': 'Dark Modern' };
    app = await launch({ folder, settings, viewport: { width: 1400, height: 2000 } });
  });
  afterEach(async function () {
    if (this.currentTest.state === 'failed')
      await app.page.screenshot(shot(`failed ${this.currentTest.title.slice(0, 30)}`));
  });
  after(() => app?.close());

  it('answers four questions in their order', async () => {
    await app.openFile('grid/sweep.csv');
    await app.command('Hurdle: Audit Active File');
    side = await app.webview('[data-verdict]');
    const questions = ['Is it real?', 'What should I expect?', 'What could break it?', 'How was it worked out?'];
    assert.deepEqual(await side.locator('h2').allTextContents(), questions);
  });

  it('marks the winner on the map, and audits the cell that is clicked', async () => {
    await open('parameters');
    await side.locator('.map [aria-current="true"][title^="fast15_slow150"]').waitFor();
    await app.page.screenshot(shot('map'));
    assert.deepEqual(await accessibilityFaults(side), []);
    await side.locator('.map button[aria-label^="fast10_slow100"]').click();
    await side.locator('.map [aria-current="true"][title^="fast10_slow100"]').waitFor();
    await side.locator('vscode-dropdown[current-value="fast10_slow100"]').waitFor();
  });

  it('takes a date from which the rows are unseen', async () => {
    await side.locator('input[type=date]').fill(weekdays(1000)[750]);
    await side.getByRole('button', { name: 'apply' }).click();
    await side.locator('[data-unseen]', { hasText: 'on 250 rows' }).waitFor();
  });

  it('compares two columns', async () => {
    await app.command('Hurdle: Compare with Hurdle');
    await app.choose('fast15_slow150');
    await app.page.locator('.quick-input-widget input[placeholder="What to compare it with"]').waitFor();
    await app.choose('fast15_slow100');
    await side.locator('[data-state="compared"]', { hasText: 'The difference is 0.56' }).waitFor();
    await app.page.screenshot(shot('compared'));
    assert.deepEqual(await accessibilityFaults(side), []);
  });

  it('warns of a thin margin, moves the Sharpe ratio with the cost slider, and charges that cost', async () => {
    await app.openFile('costly/daily.csv');
    await side.locator('[data-warning="costs"]').waitFor();
    await open('costs');
    const slider = side.getByRole('slider', { name: 'What if trading cost more?' });
    while ((await side.locator('[data-cost]').getAttribute('data-cost')) !== '5') await slider.press('ArrowRight');
    const net = annual(growing.map((value, row) => value - 5e-4 * Math.abs(position[row] - (position[row - 1] ?? 0))));
    await side.locator('[data-cost]', { hasText: `Sharpe ${net.toFixed(2)}` }).waitFor();
    await app.page.screenshot(shot('costs'));
    await side.locator('vscode-button', { hasText: 'Charge 5 bps' }).click();
    await side.locator('.key-facts', { hasText: `Sharpe${net.toFixed(2)}` }).waitFor();
  });

  it('tests the rows that a series gains, with nothing set up', async () => {
    await app.openFile('growing/weekly_run.csv');
    await side.locator('.title', { hasText: 'weekly_run.csv' }).waitFor();
    await side.locator('[data-unseen="none"]').waitFor();
    for (const [rows, status] of [
      [1060, 'open'],
      [1500, 'confirms'],
    ] as const) {
      write(folder, 'growing/weekly_run.csv', csvOf({ return: growing.subarray(0, rows).map((value) => 2 * value) }));
      await side.locator(`[data-unseen="${status}"]`, { hasText: `on ${rows - 1000} rows` }).waitFor();
    }
    await app.command('Hurdle: Open Dashboard in Editor');
    await app.webview('[data-unseen="confirms"]', true);
    for (const theme of ['Light Modern', 'Dark Modern']) {
      await app.theme(theme);
      await app.page.screenshot(shot(`unseen ${theme}`));
      assert.deepEqual(await accessibilityFaults(side), [], theme);
    }
  });

  it('keeps the editor tab and its result over a reload', async () => {
    await app.command('Developer: Reload Window');
    await app.page.waitForTimeout(3000);
    await app.webview('[data-unseen="confirms"]', true);
  });

  it('refuses a bad claim while it can still be changed', async () => {
    await app.command('Hurdle: Check a Claimed Sharpe Ratio');
    await app.type('The annual Sharpe ratio', '5,000');
    await app.page.locator('.quick-input-message', { hasText: '5000 is not an annual Sharpe ratio' }).waitFor();
    await app.page.keyboard.press('Escape');
  });

  it('reads 1,000 in a number field, and says what is wrong with a word', async () => {
    await app.command('Hurdle: Plan a Search');
    side = await app.webview('[data-state="plan"]');
    const field = side.locator('vscode-text-field', { hasText: 'Trials' }).locator('input');
    for (const [typed, shown] of [
      ['1,000', '1,000 trials'],
      ['many', 'Enter a number above 0'],
    ]) {
      await field.fill(typed);
      await field.press('Enter');
      await side.locator('[data-state="plan"]', { hasText: shown }).waitFor();
    }
  });

  it('keeps the walkthrough open beside the example', async () => {
    await app.command('View: Close All Editors');
    await app.command('Hurdle: Get Started');
    await app.page.locator('.gettingStartedContainer .monaco-button', { hasText: 'Open Example' }).click();
    await app.page.locator('.tab[data-resource-name="returns.csv"]').waitFor();
    assert.ok(await app.page.locator('.gettingStartedContainer').isVisible());
  });
});

describe('the printed report', () => {
  it('is black on white within the page, also from a dark browser', async () => {
    const folder = research();
    const args = ['audit', 'grid/sweep.csv', '--unseen-from', weekdays(1000)[750], '--report', 'report.html'];
    assert.equal(cli(folder, args).status, 0);
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ colorScheme: 'dark', viewport: { width: 1200, height: 900 } });
      await page.goto(pathToFileURL(path.join(folder, 'report.html')).href);
      await page.locator('.map').waitFor();
      await page.screenshot({ ...shot('report dark'), fullPage: true });
      await page.evaluate(`addEventListener('beforeprint', () => (window.printed = {
        paper: getComputedStyle(document.body).backgroundColor,
        widest: Math.max(...[...document.querySelectorAll('canvas')].map((canvas) => canvas.offsetWidth)),
      }))`);
      await page.pdf({ path: shot('report').path.replace(/png$/, 'pdf'), format: 'A4' });
      const { paper, widest } = await page.evaluate<{ paper: string; widest: number }>('printed');
      assert.deepEqual([paper, widest <= 680], ['rgb(255, 255, 255)', true]);
    } finally {
      await browser.close();
    }
  });
});
