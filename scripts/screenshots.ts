// npm run screenshots: the README's pictures, from the packaged extension in a real VS Code.
import { launch } from '../test/support/vscode';
import { exampleCopy } from '../test/support/workspace';

async function main() {
  const app = await launch({
    folder: exampleCopy(),
    viewport: { width: 1180, height: 780 },
    settings: { 'workbench.colorTheme': 'Dark Modern', 'editor.minimap.enabled': false },
  });
  await app.openFile('overfit-sweep/returns.csv');
  await app.command('Hurdle: Audit Active File');
  await app.webview('[data-verdict]');
  await app.page.waitForTimeout(2000);
  await app.hover('ma_5_60');
  await app.page.screenshot({ path: 'media/screenshot.png' });
  await app.close();
}

void main();
