// Installs what is missing. It imports nothing from node_modules, which may not exist yet.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.join(path.dirname(fileURLToPath(import.meta.url)), '..');
const cache = process.env.HURDLE_CACHE ?? path.join(os.homedir(), '.cache', 'hurdle');
const windows = process.platform === 'win32';

export function run(command, args, options = {}) {
  const shell = windows && !path.isAbsolute(command);
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', shell, ...options });
  if (status !== 0) throw new Error(`${[command, ...args].join(' ')} failed${error ? `: ${error.message}` : ''}`);
}

export function onPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const files = names.flatMap((name) => (windows ? [`${name}.cmd`, `${name}.exe`] : [name]));
  return files.flatMap((file) => folders.map((folder) => path.join(folder, file))).find((file) => fs.existsSync(file));
}

export function installPackages() {
  const [installed, wanted] = ['node_modules/.package-lock.json', 'package-lock.json'].map(
    (file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.mtimeMs ?? 0,
  );
  if (installed < wanted - 5000) run('npm', ['ci', '--ignore-scripts']);
}

export function build() {
  run(process.execPath, ['esbuild.js']);
}

/** Undefined when the environment is not there yet, and there is no micromamba to make it. */
function condaEnvironment(name, packages) {
  const prefix = path.join(cache, name);
  const marker = path.join(prefix, 'hurdle-packages.txt');
  if (fs.existsSync(marker) && fs.readFileSync(marker, 'utf8') === packages.join(' ')) return prefix;
  if (!onPath('micromamba')) return undefined;
  console.log(`Installing ${packages.join(' ')} from conda-forge into ${prefix}`);
  fs.rmSync(prefix, { recursive: true, force: true });
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', ...packages]);
  fs.writeFileSync(marker, packages.join(' '));
  return prefix;
}

export function codeServerPrefix() {
  return (
    process.env.CODE_SERVER_PREFIX ?? (windows ? undefined : condaEnvironment('code-server', ['code-server=4.114.0']))
  );
}

/** A Python with the libraries that the tests compare against. */
export function python() {
  if (process.env.HURDLE_PYTHON) return process.env.HURDLE_PYTHON;
  const packages = [
    'numpy',
    'scipy',
    'pandas',
    'polars',
    'pyarrow',
    'openpyxl',
    'scikit-learn',
    'ipykernel',
    'jupyter_client',
  ];
  const prefix = condaEnvironment('python', ['python=3.12', ...packages]);
  if (prefix) return path.join(prefix, windows ? 'python.exe' : 'bin/python');
  const venv = path.join(cache, 'venv');
  const own = path.join(venv, windows ? 'Scripts/python.exe' : 'bin/python');
  const system = onPath('python3', 'python');
  if (!system) throw new Error('The tests need Python 3. Install it or micromamba, or set HURDLE_PYTHON.');
  if (!fs.existsSync(own)) run(system, ['-m', 'venv', venv]);
  run(own, ['-m', 'pip', 'install', '-q', ...packages]);
  return own;
}

export function chromium() {
  const find = () => process.env.CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome');
  if (!find() && process.getuid?.() === 0 && onPath('apt-get')) {
    run('apt-get', ['update', '-qq']);
    run('apt-get', ['install', '-y', '-qq', 'chromium'], {
      env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
    });
  }
  if (!find())
    throw new Error(
      'The tests need Chromium. Run "sudo apt-get install chromium", or set CHROMIUM to a Chrome or Chromium.',
    );
  return find();
}

/** Ends with the message alone, since a missing tool is no crash. */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
}
