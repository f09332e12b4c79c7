// What a table means, in the packaged extension.
import assert from 'node:assert/strict';
import { shot } from '../support/pages';
import { csvOf, equityOf, trials } from '../support/simulate';
import { launch } from '../support/vscode';
import { workspace } from '../support/workspace';

describe('reading a table, in the editor', function () {
  this.timeout(240_000);
  const [own, other, market] = trials(41, 300, 3);
  const counts = own.map((value) => Math.round(90 + 900 * value));
  const folder = workspace({
    'backtest.csv': csvOf({
      close: equityOf(market, 43),
      prediction: other,
      strategy_return: own,
      equity: equityOf(own),
    }),
    'savings.csv': csvOf({ balance: equityOf(other, 2417) }),
    'daily_sales.csv': csvOf({ orders: counts, returns: counts.map((orders) => orders % 9), revenue: counts }),
  });
  let app, side;

  before(async () => void (app = await launch({ folder })));
  after(() => app?.close());

  it('lists the columns that were passed over, and audits the one that is clicked', async () => {
    await app.openFile('backtest.csv');
    await app.command('Hurdle: Audit Active File');
    side = await app.webview('[data-verdict]');
    await side.locator('[data-section="reading"] > summary').click();
    const list = side.locator('[data-passed-over]');
    assert.match(await list.innerText(), /equity: it is the same series as "strategy_return"/);
    await list.scrollIntoViewIfNeeded();
    await app.page.screenshot(shot('passed over'));
    await list.getByRole('button', { name: 'prediction' }).click();
    await list.getByRole('button', { name: 'prediction' }).waitFor({ state: 'detached' });
    await side.getByRole('button', { name: 'Remove column' }).waitFor();
  });

  it('says why a shop’s sales are no result, only when it is asked', async () => {
    await app.openFile('daily_sales.csv');
    await app.command('Hurdle: Audit Active File');
    await side.locator('[data-refusal="no-returns"]', { hasText: 'never negative' }).waitFor();
    await app.page.screenshot(shot('no result'));
    assert.equal(await app.page.locator('.codelens-decoration a:visible').count(), 0);
  });

  it('asks what a doubtful file holds, and judges it after one click', async () => {
    await app.openFile('savings.csv');
    await app.command('Hurdle: Audit Active File');
    await side.locator('[data-refusal="ambiguous"]').waitFor();
    await app.page.screenshot(shot('doubtful'));
    await side.getByText('A strategy’s equity').click();
    await side.locator('[data-verdict]').waitFor();
  });
});
