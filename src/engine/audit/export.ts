// Reports to hand on, with what it takes to reproduce them.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, isAbsolute, join } from 'node:path';
import { version } from '../../../package.json';
import { DEFAULT_SETTINGS } from '../../audit/settings';
import { refuse } from '../../core/refusal';
import { oneThread } from '../../core/work';
import { flagOf, shellWord } from '../../present/escape';
import { reportMarkdown } from '../../present/markdown';
import { reportPage } from '../../present/page';
import type { Audit } from '../../present/view';
import { bytesAt } from '../../read/input';
import { onDisk, statOf, withFile } from '../files/disk';
import { findRoot, isInside, relativePath } from '../files/paths';
import type { AuditRequest, Target } from '../request';
import { walk } from '../scan/walk';

const PIECE_BYTES = 2 ** 22;

/** A file's hash is the one that sha256sum prints. A folder's runs over its result files, in the order of their paths. */
async function hashOf(target: Target): Promise<string> {
  const hash = createHash('sha256');
  if (target.kind === 'claim' || target.kind === 'cell')
    return hash.update(JSON.stringify(target.kind === 'claim' ? target.claim : target.cell)).digest('hex');
  if (target.kind === 'variable') return hash.update(target.csv).digest('hex');
  if ('text' in target && target.text !== undefined) return hash.update(target.text).digest('hex');
  const { path } = target;
  const inFolder = (): string[] => walk(path, '', () => false, oneThread).files.map((file) => join(path, file));
  for (const file of ('files' in target && target.files) || (statOf(path)?.isDirectory() ? inFolder() : [path])) {
    await withFile(file, (input) => {
      for (let at = 0; at < input.size; at += PIECE_BYTES) hash.update(bytesAt(input, at, PIECE_BYTES));
    });
  }
  return hash.digest('hex');
}

function flags(values: object): string[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const flag = flagOf(name);
    return value === undefined || value === false ? [] : value === true ? [flag] : [flag, shellWord(String(value))];
  });
}

/** To be run in the workspace's root. */
function commandOf({ target, folder, alone }: AuditRequest, { report, corrections }: Audit): string | null {
  const defaults: Record<string, unknown> = { ...DEFAULT_SETTINGS };
  const settings = flags(
    Object.fromEntries(Object.entries(report.settings).filter(([name, value]) => value !== defaults[name])),
  );
  if (target.kind === 'claim')
    return [
      'hurdle claim',
      ...flags({ ...target.claim, trials: report.trials.declared ?? undefined }),
      ...settings,
    ].join(' ');
  const reachable =
    target.kind === 'cell' ||
    (target.kind === 'runs' ? !target.files : target.kind === 'file' && target.text === undefined);
  if (!reachable) return null;
  const root = findRoot(target.path, folder);
  const portable = (value: unknown): unknown =>
    root && typeof value === 'string' && isAbsolute(value) && isInside(root, value) ? relativePath(root, value) : value;
  const given = Object.fromEntries(Object.entries(corrections).map(([name, value]) => [name, portable(value)]));
  const path = root === target.path ? '.' : report.input.path.replace(/^-/, './-');
  return [
    'hurdle audit',
    shellWord(path),
    ...flags({ ...given, alone, ...(target.kind === 'cell' && { cell: target.cell.number }) }),
    ...settings,
  ].join(' ');
}

const asset = (name: string): string => readFileSync(join(__dirname, name), 'utf8');

const FORMATS: Record<string, ((audit: Audit) => string) | undefined> = {
  '.html': (audit) =>
    reportPage(audit, asset('dashboard.js'), asset('dashboard.css'), (text) =>
      createHash('sha256').update(text).digest('base64'),
    ),
  '.md': ({ report }) => reportMarkdown(report),
  '.json': ({ report }) => `${JSON.stringify(report, null, 2)}\n`,
};

const EARLIER_REPORT = /<title>Hurdle report|^# Hurdle report|^\{\s+"schemaVersion"/;

export async function exportReport(request: AuditRequest, audit: Audit, file: string): Promise<void> {
  const write = FORMATS[extname(file).toLowerCase()];
  if (!write) refuse('bad-option', 'The name of a report ends in .html, .md or .json.');
  if (
    existsSync(file) &&
    !(await withFile(file, (input) => !input.size || EARLIER_REPORT.test(bytesAt(input, 0, 1000).toString())))
  ) {
    refuse('bad-option', `${file} exists and is no Hurdle report, so it is not overwritten. Choose another name.`);
  }
  const provenance = { version, sha256: await hashOf(request.target), command: commandOf(request, audit) };
  const text = write({ ...audit, report: { ...audit.report, provenance } });
  onDisk('write', file, () => writeFileSync(file, text));
}
