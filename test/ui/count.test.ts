// The Trials view and the count's notices, in the packaged extension. Its screenshots go to out/screenshots.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { version } from '../support/counting';
import { shot } from '../support/pages';
import { csvOf, named, trials, withSharpe } from '../support/simulate';
import { launch } from '../support/vscode';
import { json, workspace } from '../support/workspace';

describe('the count in the packaged extension', function () {
  this.timeout(300_000);
  const sweep = [withSharpe(trials(1, 756)[0], 1.5), trials(2, 756)[0]];
  const folder = workspace({
    'momentum/sweep.csv': csvOf(named(sweep, 'ma_')),
    'momentum/best.csv': csvOf({ return: sweep[0] }),
    'carry/grid.csv': `n,sharpe\n${Array.from(trials(3, 900)[0], (value, n) => `${n},${50 * value}\n`).join('')}`,
    'carry/runs.json': '{"run_0": {"fast": 5, "sharpe": 0.9}, "run_1": {"fa',
    'carry/deleted.csv': version(9),
    '.hurdle/config.json': { readings: { carry: { trials: 2000 } } },
  });
  let app;
  const row = (text) =>
    app.page.locator('.pane', { hasText: 'Trials' }).locator('.monaco-list-row', { hasText: text }).first();
  const status = (text) => app.page.locator('.statusbar-item', { hasText: text });

  const toggle = (view) => app.page.locator('.pane-header .title', { hasText: view }).click();

  async function press(text, action) {
    await row(text).hover();
    await row(text).getByRole('button', { name: action }).click();
  }

  before(async () => {
    json(folder, 'trials', '--record', '--log', '5000', '--note', 'tried by eye');
    fs.rmSync(path.join(folder, 'carry/deleted.csv'));
    app = await launch({ folder, viewport: { width: 1400, height: 1500 } });
    await app.openFile('momentum/sweep.csv');
    await app.command('Hurdle: Audit Active File');
    await app.webview('[data-verdict]');
    await toggle('Trials');
    await toggle('Dashboard');
  });
  afterEach(async function () {
    if (this.currentTest.state === 'failed')
      await app.page.screenshot(shot(`failed ${this.currentTest.title.slice(0, 30)}`));
  });
  after(() => app?.close());

  it('lists logged tries, declared counts and why two files are one, and reveals only what is on disk', async () => {
    await row(/tried by eye.*5,000 · logged \d{4}/).waitFor();
    await row(/Declared for carry.*2,000/).waitFor();
    await row('deleted.csv').hover();
    assert.equal(await row('deleted.csv').getByRole('button', { name: 'Reveal in Explorer' }).count(), 0);
    await row('sweep.csv').hover();
    assert.equal(await row('sweep.csv').getByRole('button', { name: 'Reveal in Explorer' }).count(), 1);
    await row('sweep.csv').click();
    await row(/the same returns: 1 joined to momentum\/best.csv/).waitFor();
    await app.page.screenshot(shot('count, trials view'));
  });

  it('strikes out logged tries with a reason, while the status item stays in view', async () => {
    await status('trials ≥ 5,903').waitFor();
    await app.page.evaluate(`window.blinks = 0; new MutationObserver(() => {
      if (!document.querySelector('.statusbar').textContent.includes('trials ≥')) window.blinks++;
    }).observe(document.querySelector('.statusbar'), { childList: true, subtree: true })`);
    await press('tried by eye', 'Strike Out');
    await app.type('Why do they not count?', 'it was 50');
    await row('5,000 struck out: it was 50').waitFor();
    await status('trials ≥ 903').waitFor();
    assert.equal(await app.page.evaluate('window.blinks'), 0);
  });

  it('gives both verdicts, and judges the folder on its own in one click', async () => {
    await toggle('Dashboard');
    const side = await app.webview('[data-notice="folder-alone"]');
    await side.getByText('5,000 trials were struck out').waitFor();
    await side.getByText('1 file in this study cannot be read').waitFor();
    await app.page.screenshot(shot('count, both verdicts'));
    await side.getByText('Judge this folder on its own').click();
    await side.getByText('Counted in the study “momentum”.').first().waitFor();
    await status('trials ≥ 2').waitFor();
  });

  it('lists the example’s trials when it is opened from another folder', async () => {
    await app.command('Hurdle: Open Example');
    await app.page.locator('.tab.active', { hasText: 'returns.csv' }).waitFor();
    await app.webview('[data-verdict]');
    await toggle('Dashboard');
    await row(/at least 80 trials · example/).waitFor();
    await app.page.screenshot(shot('count, example'));
  });
});
