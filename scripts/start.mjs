// npm start: builds, audits the example, and opens a real VS Code on a copy of it.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { startCodeServer } from './code-server.mjs';
import { build, codeServerPrefix, installPackages, main, onPath, root, run } from './setup.mjs';

await main(async () => {
  installPackages();
  build();
  const folder = path.join(root, 'out', 'example');
  const file = path.join(folder, 'overfit-sweep', 'returns.csv');
  fs.cpSync(path.join(root, 'media', 'example'), folder, { recursive: true, force: false });
  run(process.execPath, ['dist/cli.js', 'audit', file]);
  if (process.argv.includes('--no-editor')) return;

  const hasScreen = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  const desktop = hasScreen && ['code', 'code-insiders', 'codium'].find((name) => onPath(name));
  if (desktop) return run(desktop, ['--new-window', `--extensionDevelopmentPath=${root}`, folder, file]);

  const prefix = codeServerPrefix();
  if (!prefix) {
    return console.log(
      '\nTo see this in the editor, install VS Code (https://code.visualstudio.com) with its "code" command, or micromamba, and run npm start again.',
    );
  }
  run('npm', ['run', '--silent', 'package'], { stdio: ['ignore', 'ignore', 'inherit'] });
  // Any user of this machine can reach a loopback port, and the editor has a terminal.
  const password = randomBytes(9).toString('hex');
  const { host } = await startCodeServer(prefix, { vsix: path.join(root, 'hurdle.vsix'), password });
  console.log(
    `\nVS Code with Hurdle is at http://${host}/?folder=${encodeURIComponent(folder)}\nIts password is ${password}. Open overfit-sweep/returns.csv there. Ctrl+C stops it.`,
  );
});
