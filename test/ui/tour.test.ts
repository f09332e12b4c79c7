// A tour of the packaged extension. Its screenshots go to out/screenshots.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { accessibilityFaults, shot } from '../support/pages';
import { csvOf, named, trials } from '../support/simulate';
import { launch, launchBrowser } from '../support/vscode';
import { cli, eventually, exampleCopy, json, tempFolder, write } from '../support/workspace';

const THEMES = ['Dark Modern', 'Light Modern', 'Dark High Contrast', 'Light High Contrast'];

async function openEverySection(frame) {
  for (const summary of await frame.locator('details:not([open]) > summary').elementHandles()) await summary.click();
}

describe('the packaged extension', function () {
  this.timeout(240_000);
  const folder = exampleCopy();
  const hostile = '<img src=x onerror=alert(1)> | [go](command:workbench.action.quit) $(bug)';
  let app, side;

  before(async () => {
    const [best] = trials(1, 300, 1, 3);
    write(folder, 'odd/hostile.csv', csvOf({ [hostile]: best, plain: trials(2, 300)[0] }));
    write(folder, 'odd/dates.csv', 'date,equity\n01/02/2024,100\n02/03/2024,104\n05/04/2024,103\n06/11/2024,108\n');
    write(folder, 'odd/flat.csv', csvOf({ return: Array(30).fill(0.001) }));
    write(folder, 'many/wide.csv', csvOf(named(trials(3, 64, 10_000))));
    const config = JSON.parse(fs.readFileSync(path.join(folder, '.hurdle/config.json'), 'utf8'));
    write(folder, '.hurdle/config.json', { ...config, studies: { ...config.studies, many: ['many'] } });
    // Saved a month apart, so that the count has a history to draw.
    fs.utimesSync(path.join(folder, 'real-edge/returns.csv'), new Date('2026-01-05'), new Date('2026-01-05'));
    fs.utimesSync(path.join(folder, 'real-edge/research.ipynb'), new Date('2026-02-05'), new Date('2026-02-05'));
    app = await launch({ folder, settings: { 'workbench.colorTheme': THEMES[0] } });
  });
  afterEach(async function () {
    if (this.currentTest.state === 'failed')
      await app.page.screenshot(shot(`failed ${this.currentTest.title.slice(0, 30)}`));
  });
  after(() => app?.close());

  it('shows a lens and a status item on a result file, and writes nothing', async () => {
    await app.openFile('overfit-sweep/returns.csv');
    await app.page.locator('.codelens-decoration a', { hasText: 'Indistinguishable from luck' }).waitFor();
    await app.page.locator('.statusbar-item', { hasText: 'Luck · trials ≥ 80' }).waitFor();
    assert.deepEqual(fs.readdirSync(path.join(folder, '.hurdle')), ['config.json']);
  });

  it('audits the active file, and says that the ledger is started', async () => {
    await app.command('Hurdle: Audit Active File');
    side = await app.webview('[data-verdict="luck"]');
    await side.locator('.notice', { hasText: 'started its ledger' }).waitFor();
    assert.match(await side.locator('[data-verdict]').innerText(), /A search of 80 trials/);
    assert.ok((await side.evaluate('innerWidth')) <= 300);
  });

  it('moves the hurdle with the slider, by keyboard', async () => {
    await app.page.waitForTimeout(1500);
    const expected = json(folder, 'audit', 'overfit-sweep/returns.csv', '--trials', '10000').hurdle.annual.toFixed(2);
    await side.locator('input[type=range]').press('End');
    await side.locator('[data-what-if="10000"]', { hasText: `hurdle ${expected}` }).waitFor();
    await side.locator('input[type=range]').press('Home');
  });

  it('gives a column’s verdict on its header, with a link that only looks at it', async () => {
    const hover = await app.hover('ma_5_60');
    assert.match(await hover.innerText(), /Indistinguishable from luck · ma_5_60/);
    await app.page.screenshot(shot('hover'));
    await hover.locator('a').click();
    await side.locator('vscode-dropdown[current-value="ma_5_60"]').waitFor();
    assert.equal(json(folder, 'audit', 'overfit-sweep/returns.csv').reading.column, 'ma_30_50');
    await app.command('Hurdle: Audit Active File');
    await side.locator('vscode-dropdown[current-value="ma_30_50"]').waitFor();
  });

  it('remembers a correction to "Read as" that is made by keyboard', async () => {
    await app.page.waitForTimeout(1000);
    const frequency = side.locator('vscode-dropdown[aria-label="Rows a year"]');
    await frequency.focus();
    for (const key of ['Enter', 'ArrowDown', 'Enter']) await app.page.keyboard.press(key);
    await eventually(
      () => json(folder, 'audit', 'overfit-sweep/returns.csv').reading.periodsPerYear === 365,
      'the correction',
    );
    await side.getByRole('button', { name: 'Undo' }).click();
    await side.locator('vscode-dropdown[current-value="252"]').waitFor();
  });

  it('follows the active result file, stays put for other files, and can be pinned', async () => {
    await app.openFile('lone-series/equity.csv');
    await side.locator('[data-verdict="uncounted"]').waitFor();
    await app.page.screenshot(shot('uncounted'));
    await app.openFile('README.md');
    await side.getByRole('button', { name: 'Pin' }).click();
    await app.openFile('real-edge/returns.csv');
    await app.page.locator('.statusbar-item', { hasText: 'Credible' }).waitFor();
    assert.equal(await side.locator('[data-verdict]').getAttribute('data-verdict'), 'uncounted');
    await side.getByRole('button', { name: 'Unpin' }).click();
  });

  it('turns the verdict when the trial count is set', async () => {
    await side.locator('vscode-button', { hasText: 'Set Trial Count' }).click();
    await app.type('Every variant', '500');
    await side.locator('[data-verdict="luck"]').waitFor();
    await side.locator('[data-trials="500"]').waitFor();
  });

  it('asks what a file does not settle, with one click an answer', async () => {
    await app.openFile('odd/dates.csv');
    await app.command('Hurdle: Audit Active File');
    await side.locator('[data-refusal="ambiguous"]').waitFor();
    await app.page.screenshot(shot('question'));
    assert.deepEqual(await accessibilityFaults(side), []);
    await side.locator('vscode-button', { hasText: 'Day first' }).click();
    await side.locator('[data-verdict="too-short"]').waitFor();
  });

  it('refuses a constant series by name', async () => {
    await app.openFile('odd/flat.csv');
    await app.command('Hurdle: Audit Active File');
    assert.match(await side.locator('[data-refusal="flat"]').innerText(), /never vary/);
  });

  it('keeps a hostile column name as text', async () => {
    await app.openFile('odd/hostile.csv');
    await side.locator('vscode-option', { hasText: hostile }).waitFor({ state: 'attached' });
    assert.equal(await side.locator('img').count(), 0);
    const hover = await app.hover('img');
    assert.ok((await hover.innerText()).includes(hostile));
    assert.deepEqual(await hover.locator('a, img').allInnerTexts(), ['Open in the dashboard']);
  });

  it('keeps only the visible rows of 10,000 trials in the page, and audits the one clicked', async () => {
    await app.openFile('many/wide.csv');
    await side.locator('[data-trials="10000"]').waitFor({ timeout: 90_000 });
    await side.locator('[data-section="trials"] summary').click();
    await side.locator('.scroller').evaluate((scroller) => (scroller.scrollTop = scroller.scrollHeight));
    const worst = side.locator('tr[aria-rowindex="10001"] button');
    const name = await worst.innerText();
    assert.ok((await side.locator('.trials tr').count()) < 40);
    await worst.click();
    await side.locator(`vscode-dropdown[current-value="${name}"]`).waitFor({ state: 'attached', timeout: 90_000 });
    fs.rmSync(path.join(folder, 'many'), { recursive: true });
    await side.locator('[data-refusal="unreadable"]').waitFor({ timeout: 90_000 });
  });

  it('offers the workspace’s VIX file for the regimes', async () => {
    await app.openFile('real-edge/returns.csv');
    await side.locator('[data-verdict="credible"]').waitFor();
    await openEverySection(side);
    await side.locator('vscode-button', { hasText: 'Use market/vix.csv' }).click();
    await side.locator('td', { hasText: 'elevated' }).waitFor();
    await app.page.waitForTimeout(1000);
  });

  it('draws every chart and passes axe, narrow and wide, in four themes', async () => {
    await app.command('Hurdle: Open Dashboard in Editor');
    const wide = await app.webview('[data-verdict]', true);
    await app.page.setViewportSize({ width: 1500, height: 6000 });
    for (const theme of THEMES) {
      await app.theme(theme);
      for (const frame of [side, wide]) {
        await frame.locator('[data-verdict]').waitFor();
        assert.equal(await frame.locator('canvas[aria-label]').count(), 16);
        assert.equal(await frame.evaluate('document.documentElement.scrollWidth > innerWidth'), false);
        assert.deepEqual(await accessibilityFaults(frame), [], theme);
      }
      await app.page.screenshot(shot(`everything ${theme}`));
    }
    await app.page.setViewportSize({ width: 1400, height: 1000 });
    await app.theme(THEMES[0]);
    await app.command('View: Close All Editors');
  });

  it('shows verdicts under cells, and the cost of a search, which opens the planner', async () => {
    await app.page.setViewportSize({ width: 1400, height: 2600 });
    await app.openFile('real-edge/research.ipynb');
    await app.page.locator('.cell-status-item', { hasText: 'Sharpe 1.07' }).waitFor();
    await app.page.locator('.cell-status-item', { hasText: 'output is cut' }).click();
    await app.page.locator('.notifications-toasts', { hasText: 'needs the Jupyter extension' }).waitFor();
    await app.page
      .locator('.codelens-decoration a', { hasText: '32,768 trials · luck alone reaches Sharpe 1.85 on 5 years' })
      .click();
    await side.locator('[data-state="plan"]', { hasText: '32,768 trials' }).waitFor();
    await app.page.screenshot(shot('notebook'));
    assert.deepEqual(await accessibilityFaults(side), []);
    await app.page.getByRole('button', { name: 'Insert Export Line' }).click();
    await app.page.locator('.view-line', { hasText: 'pd.DataFrame(returns).to_csv' }).waitFor();
    await app.command('View: Revert and Close Editor');
    await app.page.setViewportSize({ width: 1400, height: 1000 });
  });

  it('checks a claim that is typed in', async () => {
    await app.command('Hurdle: Check a Claimed Sharpe Ratio');
    for (const [prompt, answer] of [
      ['annual Sharpe', '0.71'],
      ['years of data', '3'],
      ['How many', '80'],
    ])
      await app.type(prompt, answer);
    await app.choose('Assume normal daily returns');
    await side.locator('.key-facts', { hasText: '1.42' }).waitFor();
  });

  it('lists the trials by study, and excludes a source', async () => {
    await app.page.locator('.pane-header', { hasText: 'Trials' }).click();
    await app.page.locator('.pane-header', { hasText: 'Dashboard' }).click({ position: { x: 40, y: 10 } });
    const study = (count) => app.page.locator('.monaco-list-row', { hasText: `overfit-sweepat least ${count} trials` });
    await study(80).waitFor();
    await app.page.screenshot(shot('trials'));
    const source = app.page.locator('.monaco-list-row', { hasText: '80 · overfit-sweep' });
    await source.hover();
    await source.getByRole('button', { name: 'Exclude from the Count' }).click();
    await study(0).waitFor();
  });

  it('marks result files in the Explorer', async () => {
    await app.openFile('lone-series/equity.csv');
    await app.command('File: Reveal Active File in Explorer View');
    await app.page
      .locator('.explorer-folders-view .monaco-icon-label[aria-label*="Hurdle: Indistinguishable from luck"]')
      .first()
      .waitFor();
  });
});

describe('a workspace that is untrusted and has nothing to do with trading', function () {
  this.timeout(240_000);
  const files = {
    'people.csv': 'name,city,age\nAda,Leeds,36\nBo,Oslo,41\nCy,Lima,29\n',
    'weather.csv': csvOf({ temperature: Array.from({ length: 99 }, (_, day) => 14 + 5 * Math.sin(day / 9)) }),
    'train.py': "search = GridSearchCV(model, {'depth': [1, 2, 3], 'trees': [10, 20]})\n",
  };
  const folder = tempFolder(files);
  let app;
  before(async () => {
    app = await launch({ folder, trusted: false, settings: { 'security.workspace.trust.startupPrompt': 'never' } });
  });
  after(() => app?.close());

  it('shows nothing and writes nothing', async () => {
    await app.page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
    for (const name of Object.keys(files)) {
      await app.openFile(name);
      await app.page.waitForTimeout(2000);
      assert.equal(
        await app.page.locator('.codelens-decoration a, [id*="hurdle.verdict"], .notification-toast').count(),
        0,
        name,
      );
    }
    assert.deepEqual(fs.readdirSync(folder).sort(), Object.keys(files).sort());
  });

  it('still gives a first verdict, on the example', async () => {
    await app.page.locator('.activitybar a.action-label[aria-label="Hurdle"]').click();
    const side = await app.webview('[data-state="empty"]');
    await app.page.screenshot(shot('empty'));
    await side.locator('vscode-button', { hasText: 'Open Example' }).click();
    await side.locator('[data-verdict="luck"]').waitFor();
    assert.deepEqual(fs.readdirSync(folder).sort(), Object.keys(files).sort());
  });
});

describe('the HTML report', () => {
  it('draws every chart in a browser with no network, and keeps names as text', async () => {
    const columns = trials(5, 600, 3, 1);
    const folder = tempFolder({
      'sweep.csv': csvOf({ '</script><img src=x>': columns[0], b: columns[1], benchmark: columns[2] }),
    });
    assert.equal(cli(folder, ['audit', 'sweep.csv', '--benchmark', 'benchmark', '--report', 'report.html']).status, 0);
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage({ offline: true, viewport: { width: 1200, height: 900 } });
      const [requests, errors] = [[], []];
      page.on('request', (request) => requests.push(request.url()));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      const url = pathToFileURL(path.join(folder, 'report.html')).href;
      await page.goto(url);
      await page.locator('td', { hasText: '</script><img src=x>' }).waitFor();
      await page.screenshot({ ...shot('report'), fullPage: true });
      assert.equal(await page.locator('canvas').count(), 13);
      assert.deepEqual({ requests, errors }, { requests: [url], errors: [] });
      assert.deepEqual(await accessibilityFaults(page), []);
    } finally {
      await browser.close();
    }
  });
});
