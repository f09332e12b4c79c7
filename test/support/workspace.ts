import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Tests run from the project's root, or are told where it is. */
export const root = process.env.HURDLE_ROOT ?? process.cwd();
export const cliPath = path.join(root, 'dist/cli.js');

const made = [];
process.once('exit', () =>
  made.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 })),
);

export function write(folder, name, content) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(
    file,
    typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
  );
  return file;
}

export function tempFolder(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hurdle-')));
  made.push(folder);
  for (const [name, content] of Object.entries(files)) write(folder, name, content);
  return folder;
}

// Tests leave the user's own cache alone.
process.env.HURDLE_SCAN_CACHE ??= tempFolder();

/** A folder that is marked as a workspace's root. */
export function workspace(files = {}) {
  const folder = tempFolder(files);
  fs.mkdirSync(path.join(folder, '.git'), { recursive: true });
  return folder;
}

export function exampleCopy() {
  const folder = path.join(tempFolder(), 'example');
  fs.cpSync(path.join(root, 'media/example'), folder, { recursive: true });
  return folder;
}

export function cli(folder, args, options = {}) {
  return spawnSync(process.execPath, [cliPath, ...args], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 100_000,
    ...options,
  });
}

export function json(folder, ...args) {
  const { stdout, stderr } = cli(folder, [...args, '--json']);
  if (!stdout) throw new Error(stderr);
  return JSON.parse(stdout);
}

export function python(code, cwd) {
  const { status, stdout, stderr } = spawnSync(process.env.HURDLE_PYTHON ?? 'python3', ['-c', code], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(stderr);
  return stdout;
}

export async function eventually(probe, what, timeout = 20_000) {
  for (const end = Date.now() + timeout; ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > end) throw new Error(`Timed out waiting for ${what}`);
  }
}
