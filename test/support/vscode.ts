// Drives a real VS Code: code-server in headless Chromium where it can be had, else the desktop build.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { downloadAndUnzipVSCode, runTests, runVSCodeCommand } from '@vscode/test-electron';
import { buildSync } from 'esbuild';
import { _electron, chromium } from 'playwright-core';
import { makeProfile, startCodeServer } from '../../scripts/code-server.mjs';
import { chromium as chromiumPath, codeServerPrefix } from '../../scripts/setup.mjs';
import { eventually, root, tempFolder, write } from './workspace';

const DESKTOP_VERSION = '1.114.0';

export function launchBrowser() {
  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-quic',
    '--disable-sync',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ];
  return chromium.launch({ executablePath: chromiumPath(), args });
}

async function inBrowser({ folder, viewport = { width: 1400, height: 1000 }, ...options }) {
  const server = await startCodeServer(codeServerPrefix(), options);
  const browser = await launchBrowser();
  const page = await browser.newPage({ viewport });
  const kind = folder.endsWith('.code-workspace') ? 'workspace' : 'folder';
  return {
    page,
    remote: (file) => `vscode-remote://${server.host}${pathToFileURL(file).pathname}`,
    open: (payload = []) =>
      page.goto(
        `http://${server.host}/?${kind}=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`,
      ),
    async close() {
      await browser.close();
      server.stop();
    },
  };
}

async function onDesktop({ folder, vsix, settings, trusted = true }) {
  const { flags } = makeProfile({
    'window.dialogStyle': 'custom',
    'window.menuStyle': 'custom',
    'files.simpleDialog.enable': true,
    ...settings,
  });
  for (const each of [vsix].flat()) {
    await runVSCodeCommand([...flags, '--install-extension', each], { version: DESKTOP_VERSION });
  }
  const args = [...flags, '--no-sandbox', '--skip-welcome', ...(trusted ? ['--disable-workspace-trust'] : []), folder];
  const app = await _electron.launch({ executablePath: await downloadAndUnzipVSCode(DESKTOP_VERSION), args });
  return { page: await app.firstWindow(), open: async () => undefined, close: () => app.close() };
}

/** Runs the `run()` of a test entry inside the extension host, and throws unless it resolves. */
export async function runInHost(entry, folder, env = {}) {
  const outfile = path.join(root, 'out', `${path.basename(entry, '.ts')}.js`);
  buildSync({
    entryPoints: [entry],
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode', 'mocha'],
    logLevel: 'error',
  });
  // A killed extension host reports exit code 0, so success also needs this file.
  const done = path.join(tempFolder(), 'done');
  const shim = write(
    path.dirname(outfile),
    'shim.js',
    `exports.run = async () => { await require(${JSON.stringify(outfile)}).run(); require('fs').writeFileSync(${JSON.stringify(done)}, ''); };`,
  );
  const allEnv = { ...env, HURDLE_ROOT: root, HURDLE_NODE: process.execPath };
  if (codeServerPrefix()) {
    const app = await inBrowser({ folder, env: allEnv });
    try {
      const exited = new Promise((resolve, reject) => {
        void app.page.exposeFunction('codeAutomationExit', resolve);
        setTimeout(() => reject(new Error('The extension host gave no answer in 15 minutes.')), 900_000).unref();
      });
      await app.page.exposeFunction(
        'codeAutomationLog',
        (_level, args) =>
          /^(Resolv|Creating a socket|\[|Ignoring|Updating)/.test(args[0]) || console.log(args.join(' ')),
      );
      await app.open([
        ['extensionDevelopmentPath', app.remote(root)],
        ['extensionTestsPath', app.remote(shim)],
      ]);
      await exited;
    } finally {
      await app.close();
    }
  } else {
    const launchArgs = [folder, ...makeProfile().flags, '--disable-workspace-trust'];
    await runTests({
      version: DESKTOP_VERSION,
      extensionDevelopmentPath: root,
      extensionTestsPath: shim,
      extensionTestsEnv: allEnv,
      launchArgs,
    });
  }
  if (!fs.existsSync(done)) throw new Error('The tests in the extension host failed, or the host died.');
}

/** A clean VS Code with the packaged extension installed. */
export async function launch(given) {
  const options = { vsix: path.join(root, 'hurdle.vsix'), ...given };
  const app = await (codeServerPrefix() ? inBrowser(options) : onDesktop(options));
  const { page } = app;
  await app.open();
  await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor({ timeout: 90_000 });
  const widget = page.locator('.quick-input-widget');
  const entry = (label) => widget.locator('.monaco-list-row .label-name').getByText(label, { exact: true }).first();

  /** The palette lists what was registered when it opened, so it is reopened until the entry is there. */
  async function pick(typed, label) {
    const listed = async () => {
      await page.locator('.statusbar').click({ position: { x: 600, y: 8 } });
      await page.keyboard.press('F1');
      await widget.locator('input').fill(typed, { timeout: 3000 });
      await entry(label).click({ timeout: 3000 });
      return true;
    };
    await eventually(() => listed().catch(() => page.keyboard.press('Escape')), `"${label}" in the palette`, 40_000);
  }

  return {
    page,
    close: app.close,
    command: (label) => pick(`>${label}`, label),
    choose: (label) => entry(label).click(),
    async type(prompt, text) {
      await widget.getByText(prompt).waitFor();
      await widget.locator('input').fill(text);
      await page.keyboard.press('Enter');
    },
    async openFile(name) {
      await pick(name, path.basename(name));
      await page.locator(`.tab.active[data-resource-name="${path.basename(name)}"]`).waitFor();
    },
    async theme(name) {
      await pick('>Preferences: Color Theme', 'Preferences: Color Theme');
      await widget.locator('input[placeholder*="Theme"]').fill(name);
      await entry(name).click();
      await page.waitForTimeout(700);
    },
    /** The webview that holds `selector`; the widest one with `wide`. */
    webview: (selector, wide = false) =>
      eventually(
        async () => {
          for (const frame of page.frames().filter((each) => each.parentFrame()?.parentFrame())) {
            const found = await frame
              .evaluate(`document.querySelector(${JSON.stringify(selector)}) && innerWidth > 700 === ${wide}`)
              .catch(() => false);
            if (found) return frame;
          }
          return undefined;
        },
        `a webview with ${selector}`,
        40_000,
      ),
    async hover(text) {
      const hover = page.locator('.monaco-hover:not(.hidden)', { hasText: 'dashboard' });
      // A lens that arrives moves the lines under the mouse, so the word is looked for again on each try.
      const tryOnce = async () => {
        await page.mouse.move(700, 600);
        const word = await page.evaluate((wanted) => {
          const walker = document.createTreeWalker(
            document.querySelector('.editor-instance .view-lines'),
            NodeFilter.SHOW_TEXT,
          );
          while (walker.nextNode() && !walker.currentNode.textContent.includes(wanted));
          const range = document.createRange();
          const at = walker.currentNode.textContent.indexOf(wanted);
          range.setStart(walker.currentNode, at + 1);
          range.setEnd(walker.currentNode, at + 2);
          return range.getBoundingClientRect().toJSON();
        }, text);
        await page.mouse.move(word.x + word.width / 2, word.y + word.height / 2, { steps: 5 });
        await hover.waitFor({ timeout: 5000 });
        return true;
      };
      await eventually(() => tryOnce().catch(() => false), `a hover on ${text}`, 40_000);
      return hover;
    },
  };
}
