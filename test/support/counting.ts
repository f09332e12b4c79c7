import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { runJob } from '../../src/engine/jobs';
import { csvOf, sharpe, trials } from './simulate';
import { workspace } from './workspace';

export const count = (folder) => runJob('countTrials', { path: folder });
export const totalOf = async (files) => (await count(workspace(files))).total;
export const audit = async (folder, name, rest = {}) =>
  (await runJob('audit', { target: { kind: 'file', path: path.join(folder, name) }, ...rest })).report;
export const annual = (column, days = 252) => sharpe(column) * Math.sqrt(days);

export const record = async (folder) => (await runJob('countTrials', { path: folder, record: 'create' })).total;
export const studyTotals = async (folder) =>
  Object.fromEntries((await count(folder)).studies.map(({ name, total }) => [name, total]));

/** One run's returns, which differ with the seed. */
export const version = (seed, rows = 100) => csvOf({ return: trials(seed, 200)[0].slice(0, rows) });

export function ledgerFiles(folder) {
  const ledger = path.join(folder, '.hurdle/ledger');
  return fs.existsSync(ledger) ? fs.readdirSync(ledger).map((name) => path.join(ledger, name)) : [];
}

export const ledgerText = (folder) =>
  ledgerFiles(folder)
    .map((file) => fs.readFileSync(file, 'utf8'))
    .join('');

export function move(folder, from, to) {
  fs.mkdirSync(path.dirname(path.join(folder, to)), { recursive: true });
  fs.renameSync(path.join(folder, from), path.join(folder, to));
}

export const git = (folder, ...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=Hurdle tests', '-c', 'user.email=tests@example.com', '-c', 'commit.gpgsign=false', ...args],
    { cwd: folder, stdio: 'pipe' },
  );

export function commit(folder) {
  git(folder, 'add', '-A');
  git(folder, 'commit', '-m', 'results');
}
