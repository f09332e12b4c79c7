// The code that made an audited result, and the look-ahead in it.
import { readFileSync } from 'node:fs';
import { basename, dirname, extname, posix } from 'node:path';
import type { CodeEvidence } from '../../audit/checks/look-ahead';
import type { Result, ResultFinding } from '../../code/results';
import type { Source } from '../../code/syntax/tree';
import { refusalOf } from '../../core/refusal';
import { onDisk, stampOf, statOf } from '../files/disk';
import { isNotebook } from '../files/file-types';
import { isInside, relativePath } from '../files/paths';
import type { Target } from '../request';
import type { Placement } from '../workspace/placement';
import { codeFilesUnder, fitsLimit, sourcesOf } from './code-files';

/** The search for the script that saves a file is kept to what takes a few milliseconds. */
const MOST_FOLDERS = 100;
const MOST_FILES = 500;
const MOST_READ = 8;
const LARGEST_FILE = 20 * 2 ** 20;
const SAVING_CALL = /\.(?:to|write)_(?:csv|parquet|json|excel|feather|pickle)\(|\bsave(?:txt|z)?\(/;

/** The quoted names in each file that saves anything, kept while the file is unchanged. */
const quotedNames = new Map<string, { stamp: string; names: string }>();

function namesQuotedIn(script: string): string {
  const stats = statOf(script);
  const stamp = stampOf(stats);
  const known = quotedNames.get(script);
  if (known?.stamp === stamp) return known.names;
  const text = stats && stats.size <= LARGEST_FILE ? onDisk('read', script, () => readFileSync(script, 'utf8')) : '';
  const names = SAVING_CALL.test(text)
    ? (text.match(/["'/][^"'/\n]{1,200}\.[a-z]{2,7}(?=\\?["'])/g) ?? []).join('\n')
    : '';
  if (quotedNames.size >= MOST_FILES) quotedNames.clear();
  quotedNames.set(script, { stamp, names });
  return names;
}

/** Matches a path as the code spells it, with `{...}` for its unknown parts. */
function patternOf(template: string): RegExp {
  const literals = template.split(/\{[^}]*\}/).map((part) => part.replace(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  // Each wildcard multiplies the time of a failed match.
  return literals.length > 5 ? /(?!)/ : new RegExp(`^${literals.join('.*')}$`);
}

/** A name that is all unknown but for its ending fits any file, and so says nothing. */
function fitsName(template: string, name: string): boolean {
  const spelt = template.slice(0, template.lastIndexOf('.')).replace(/\{[^}]*\}/g, '');
  return /[\p{L}\d]/u.test(spelt) && patternOf(template).test(name);
}

/** A script may be run from its own folder, or from any above it. A path that is spelt out in full fits best. */
function fitOf(template: string, script: string, file: string): number {
  const path = posix.normalize(template.replace(/\\+/g, '/'));
  if (!fitsName(posix.basename(path), posix.basename(file))) return 0;
  const exactness = posix.basename(path).includes('{') ? 1 : 2;
  const afterUnknownFolder = path.replace(/^.*\}[^/]*\/|^(?:\w:)?\/.*\//, '');
  if (afterUnknownFolder !== path) return patternOf(`{}/${afterUnknownFolder}`).test(`/${file}`) ? exactness : 0;
  for (let folder = posix.dirname(script); ; folder = posix.dirname(folder)) {
    if (patternOf(posix.join(folder, path)).test(file)) return exactness;
    if (folder === '.') return 0;
  }
}

/** Nearest first. Outside a workspace, only the file's own folder is looked in. */
function scriptsNear({ root, rooted }: Placement, file: string): string[] {
  const above: string[] = [];
  for (let folder = dirname(file); folder !== root && isInside(root, folder); folder = dirname(folder))
    above.push(...codeFilesUnder(folder, 1));
  return [...new Set([...above, ...codeFilesUnder(root, rooted ? MOST_FOLDERS : 1)])].slice(0, MOST_FILES);
}

async function findingsIn(sources: Source[], result: Result): Promise<ResultFinding[] | undefined> {
  return fitsLimit(sources) ? (await import('../../code/results')).findingsBehind(sources, result) : undefined;
}

/** Code that cannot be read leaves the check unrun, and does not stop the audit. */
async function unlessRefused<Found>(read: () => Found | Promise<Found>): Promise<Found | undefined> {
  try {
    return await read();
  } catch (error) {
    if (refusalOf(error).code === 'failed') throw error;
    return undefined;
  }
}

function evidenceOf(found: [string, ResultFinding[]][]): CodeEvidence | undefined {
  // Of several scripts that save the file, any may have been run last.
  const allLeak = found.every(([, findings]) => findings.some(({ reaches }) => reaches));
  const findings = found.flatMap(([path, inScript]) =>
    inScript.map(({ cell, line, message, sure, reaches }) => ({
      path,
      cell,
      line,
      message,
      sure,
      reaches: reaches && allLeak,
    })),
  );
  return found.length ? { paths: found.map(([path]) => path), findings } : undefined;
}

async function savers(
  placement: Placement,
  file: string,
  part: Pick<Result, 'column' | 'chosen'>,
): Promise<[string, ResultFinding[]][]> {
  const found: [string, ResultFinding[]][] = [];
  const mentionsFile = (script: string): boolean =>
    namesQuotedIn(script)
      .split('\n')
      .some((name) => name.endsWith(extname(file)) && fitsName(name.slice(1), basename(file)));
  let read = 0;
  for (const script of scriptsNear(placement, file)) {
    if (!(await unlessRefused(() => mentionsFile(script)))) continue;
    if (++read > MOST_READ) break;
    const path = relativePath(placement.root, script);
    const result: Result = { ...part, kind: 'file', fit: (template) => fitOf(template, path, placement.path) };
    const findings = await unlessRefused(async () => findingsIn(await sourcesOf(script), result));
    if (findings) found.push([path, findings]);
  }
  return found;
}

async function notebookSources(target: Exclude<Target, { kind: 'claim' }>): Promise<Source[] | undefined> {
  if (target.kind !== 'cell') return isNotebook(target.path) ? unlessRefused(() => sourcesOf(target.path)) : undefined;
  const cells = [...(target.others ?? []), target.cell].sort((first, second) => first.number - second.number);
  return cells.map(({ number, source }) => ({ text: source, cell: number }));
}

/** `column` is the audited column or row. In a notebook's file, `cell` is the one that shows it. */
export async function codeBehind(
  target: Target,
  { placement, cell }: { placement: Placement; cell?: number },
  column: string,
): Promise<CodeEvidence | undefined> {
  if (target.kind === 'claim' || target.kind === 'runs') return undefined;
  const part = { column, chosen: placement.corrections.column !== undefined };
  const number = target.kind === 'cell' ? target.cell.number : cell;
  let result: Result | undefined = number === undefined ? undefined : { ...part, kind: 'cell', cell: number };
  if (target.kind === 'variable') result = { ...part, kind: 'variable', name: target.name };
  if (!result) return evidenceOf(await savers(placement, target.path, part));
  const sources = await notebookSources(target);
  const findings = sources?.some(({ text }) => text.trim()) ? await findingsIn(sources, result) : undefined;
  return evidenceOf(findings ? [[placement.path, findings]] : []);
}
