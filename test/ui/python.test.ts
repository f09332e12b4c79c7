// Look-ahead and the search lens, as they look in a script. The screenshots go to out/screenshots.
import assert from 'node:assert/strict';
import path from 'node:path';
import { launch } from '../support/vscode';
import { root, tempFolder } from '../support/workspace';

const shot = (name) => ({ path: path.join(root, 'out/screenshots', `${name}.png`) });

const SCRIPT = `import pandas as pd

close = pd.read_csv("prices.csv")["close"]

def backtest(fast, slow):
    position = close.rolling(fast).mean() > close.rolling(slow).mean()
    return position * close.pct_change()

for fast in range(20):
    for slow in range(20):
        if fast < slow:
            print(backtest(fast, slow).mean())
`;

describe('a script with a leak', function () {
  this.timeout(240_000);
  this.bail(true);
  let app;
  before(async () => {
    app = await launch({ folder: tempFolder({ 'strategy.py': SCRIPT }), viewport: { width: 1300, height: 700 } });
    await app.openFile('strategy.py');
  });
  after(() => app?.close());

  it('shows the finding and the size of the search', async () => {
    await app.page.locator('.squiggly-warning').waitFor();
    assert.match(await app.page.locator('.codelens-decoration').innerText(), /^190\strials/);
    await app.page.locator('.view-line', { hasText: 'return' }).click();
    await app.page.keyboard.press('F8');
    await app.page.locator('.marker-widget', { hasText: 'The position is set here' }).waitFor();
    await app.page.screenshot(shot('look-ahead'));
  });

  it('mends it with the quick fix', async () => {
    await app.page.keyboard.press('Control+.');
    await app.page.locator('.action-widget', { hasText: 'Lag the position by one bar' }).waitFor();
    await app.page.screenshot(shot('look-ahead-fixes'));
    await app.page.keyboard.press('Enter');
    await app.page.locator('.squiggly-warning').waitFor({ state: 'detached' });
    assert.match(await app.page.locator('.view-line', { hasText: 'return' }).innerText(), /position\.shift\(1\)/);
  });
});
