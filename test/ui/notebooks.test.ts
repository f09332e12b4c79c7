// Notebooks and the Interactive Window, with a real kernel. The screenshots go to out/screenshots.
import assert from 'node:assert/strict';
import path from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { ledgerText } from '../support/counting';
import { launch } from '../support/vscode';
import { eventually, root, tempFolder, write } from '../support/workspace';

const shot = (name) => ({ path: path.join(root, 'out/screenshots', `${name}.png`) });

/** `returns(s)` has an annual Sharpe ratio of exactly `s`. Each call of `next_sharpe` gives a higher one. */
const SETUP = `import itertools, time, numpy as np, pandas as pd
next_sharpe = itertools.count(1.5, 0.25).__next__
def returns(sharpe):
    x = np.random.default_rng(int(100 * sharpe)).normal(size=1260)
    x = (x - x.mean()) / x.std(ddof=1) + sharpe / 252 ** 0.5
    return pd.Series(x / 100, pd.bdate_range("2018-01-01", periods=1260))`;

function notebookOf(...sources) {
  const cells = sources.map((source) => ({
    cell_type: 'code',
    source,
    metadata: {},
    outputs: [],
    execution_count: null,
  }));
  return { cells, metadata: { language_info: { name: 'python' } }, nbformat: 4, nbformat_minor: 4 };
}

describe('a live kernel', function () {
  this.timeout(240_000);
  this.bail(true);
  const [first, second] = [tempFolder({ 'README.md': '' }), tempFolder()];
  let app;
  const item = (hasText) => app.page.locator('.cell-status-item', { hasText });
  async function runCell(text) {
    await app.page.locator('.notebook-editor .view-line', { hasText: text }).first().click();
    await app.page.locator('.code-cell-row.focused .run-button-container .action-label').first().click();
  }

  before(async () => {
    const standIn = path.join(tempFolder(), 'jupyter.vsix');
    const cwd = path.join(root, 'test/support/jupyter-stand-in');
    await createVSIX({
      cwd,
      packagePath: standIn,
      dependencies: false,
      allowMissingRepository: true,
      skipLicense: true,
    });
    const cells = [
      SETUP,
      'daily = returns(next_sharpe())\ndaily.head()',
      'del daily',
      'returns(next_sharpe() + 1)',
      'time.sleep(8)',
    ];
    write(first, 'live.ipynb', notebookOf(...cells));
    const printed = notebookOf('dated()', 'second()', 'third()');
    ['Test: 2019-01-01 to 2020-01-01\nTest Sharpe: 1.30', 'Sharpe: 1.40', 'Sharpe: 1.60'].forEach((text, at) =>
      printed.cells[at].outputs.push({ output_type: 'stream', name: 'stdout', text }),
    );
    write(second, 'printed.ipynb', printed);
    write(second, 'script.py', `${SETUP}\n{"sharpe": 1.1, "years": 4}\n`);
    app = await launch({
      folder: write(tempFolder(), 'two.code-workspace', { folders: [{ path: first }, { path: second }] }),
      vsix: [path.join(root, 'hurdle.vsix'), standIn],
      viewport: { width: 1400, height: 1200 },
      settings: {
        'standIn.python': process.env.HURDLE_PYTHON ?? 'python3',
        'standIn.bridge': path.join(root, 'test/support/kernel_bridge.py'),
      },
    });
    await app.openFile('live.ipynb');
    await runCell('itertools,');
  });
  afterEach(async function () {
    await app.page.screenshot(shot(`kernel ${this.currentTest.title.slice(0, 30)}`.replace(/\W+/g, '-')));
  });
  after(() => app?.close());

  it('audits the whole variable behind a cut output', async () => {
    await runCell('daily.head');
    await item('output is cut').click();
    await item('Sharpe 1.50 · 1 trial').waitFor();
  });

  it('follows it through a rerun, in the cell, the dashboard and the count', async () => {
    await runCell('daily.head');
    await item('Sharpe 1.75 · 2 trials').waitFor();
    await (await app.webview('canvas')).getByText('1.75').first().waitFor();
  });

  it('marks the verdict stale once the variable is gone', async () => {
    await runCell(/del\sdaily/);
    await item('Stale').waitFor();
    await (await app.webview('[data-state="refused"]')).getByText('is stale').waitFor();
  });

  it('audits a cell’s last value without running its code again', async () => {
    await runCell(/\+\s1\)/);
    await item('output is cut').click();
    await item('Sharpe 3.00').waitFor();
  });

  it('says nothing when a request to a busy kernel is cancelled', async () => {
    await runCell('time.sleep');
    await item('Sharpe 3.00').click();
    const toasts = app.page.locator('.notifications-toasts');
    await toasts.getByRole('button', { name: 'Cancel' }).click();
    await toasts.getByText('asking the kernel').waitFor({ state: 'hidden' });
    assert.equal(await toasts.getByText('Insert Export Line').count(), 0);
  });

  it('judges a cell of the Interactive Window in its script’s folder', async () => {
    await app.openFile('script.py');
    await app.command('Run Script in Interactive Window');
    // Its own result, and the three that printed.ipynb holds in the same folder.
    await app.page.locator('.statusbar-item', { hasText: 'Sharpe 1.10 · 4 trials' }).click();
    await eventually(() => ledgerText(second).includes('script.py'), 'the ledger');
  });

  it('asks a notebook once for its years, and keeps the answer with its cell', async () => {
    await app.command('View: Close Editor');
    await app.openFile('printed.ipynb');
    await item('one question').first().click();
    await (await app.webview('[data-state="refused"]')).getByText('20 years').click();
    await item('Sharpe 1.40').waitFor();
    await item('Sharpe 1.60').waitFor();
    await app.page.locator('.notebook-editor .view-line', { hasText: 'dated' }).click();
    await app.command('Notebook: Insert Code Cell Above');
    await item('Sharpe 1.30').click();
    const dashboard = await app.webview('canvas');
    await dashboard.getByText('cell 2').first().waitFor();
    await dashboard.getByText('Indistinguishable from luck').first().waitFor();
  });
});
