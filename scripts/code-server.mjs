// Runs code-server, which is the real VS Code served to a browser, with a profile of its own.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Offline, and with nothing in the way of the extension. */
export const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'workbench.enableExperiments': false,
  'workbench.settings.enableNaturalLanguageSearch': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'git.enabled': false,
  'files.autoSave': 'off',
};

export function makeProfile(settings = {}) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'hurdle-code-'));
  fs.mkdirSync(path.join(home, 'user/User'), { recursive: true });
  fs.writeFileSync(path.join(home, 'user/User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  return {
    home,
    flags: ['--user-data-dir', path.join(home, 'user'), '--extensions-dir', path.join(home, 'extensions')],
  };
}

export async function startCodeServer(prefix, { vsix, settings, env, password, trusted = true }) {
  const { home, flags } = makeProfile(settings);
  fs.writeFileSync(
    path.join(home, 'config.yaml'),
    password ? `auth: password\npassword: "${password}"\n` : 'auth: none\n',
  );
  // The wrapper in bin/ runs whichever Node is on the path, so the entry is called with code-server's own.
  const node = path.join(prefix, 'bin/node');
  const common = [
    path.join(prefix, 'share/code-server/out/node/entry.js'),
    '--config',
    path.join(home, 'config.yaml'),
    ...flags,
    '--disable-telemetry',
  ];
  const options = {
    env: {
      ...process.env,
      ...env,
      EXTENSIONS_GALLERY: '{}',
      XDG_DATA_HOME: home,
      PORT: undefined,
      VSCODE_IPC_HOOK_CLI: undefined,
      CODE_SERVER_HOST: undefined,
    },
  };
  for (const each of [vsix ?? []].flat())
    execFileSync(node, [...common, '--install-extension', each], { ...options, stdio: 'pipe' });
  const serve = [
    '--bind-addr',
    '127.0.0.1:0',
    '--disable-update-check',
    '--disable-proxy',
    ...(trusted ? ['--disable-workspace-trust'] : []),
  ];
  const server = spawn(node, [...common, ...serve], { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = () => {
    process.off('exit', stop);
    if (server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  process.once('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM'])
    if (!process.listenerCount(signal)) process.once(signal, () => process.exit(130));
  const host = await new Promise((resolve, reject) => {
    let log = '';
    const read = (data) =>
      /listening on http:\/\/([\d.:]+)/.test((log += data)) && resolve(/listening on http:\/\/([\d.:]+)/.exec(log)[1]);
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.once('exit', () => reject(new Error(`code-server ended:\n${log}`)));
  });
  return { host, home, stop };
}
