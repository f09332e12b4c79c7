// A file that was chosen as the benchmark or the regimes. Whatever is wrong with it is its own problem.
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { refusalOf, refuse } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import type { ReferenceProblem } from '../../../present/view';
import type { ReadOptions } from '../../../read/meaning/reading';
import { quoted, requireWhole, type Table } from '../../../read/table/table';
import { parseFile } from '../../files/parsed-file';
import { relativePath, staysInside } from '../../files/paths';
import type { AuditRequest } from '../../request';
import type { Placement } from '../../workspace/placement';

/** A name from the config must stay inside the workspace. One that the user has just given may lie anywhere. */
export interface Reference {
  role: ReferenceProblem['role'];
  name: string;
  placement: Placement;
  trusted: boolean;
}

export function referenceTo(
  role: Reference['role'],
  name: string | undefined,
  placement: Placement,
  request: AuditRequest,
): Reference | undefined {
  return name ? { role, name, placement, trusted: request.corrections?.[role] !== undefined } : undefined;
}

export interface ReferenceFile {
  table: Table;
  /** What the user has said about this very file, such as its kind. */
  corrections: ReadOptions;
}

export async function openFile({ root, config }: Placement, path: string, work: Work): Promise<ReferenceFile> {
  const fromRoot = relativePath(root, path);
  const corrections = { ...config.readings?.[fromRoot], path: fromRoot };
  const { tables } = await parseFile(path, work);
  const table = tables.find(({ name }) => name === corrections.sheet) ?? tables[0];
  if (!table) refuse('bad-option', 'It holds no table.');
  requireWhole(table);
  return { table, corrections };
}

export function openReference({ name, placement, trusted }: Reference, work: Work): Promise<ReferenceFile> {
  const path = resolve(placement.root, name);
  if (!trusted && !staysInside(placement.root, path)) {
    refuse('bad-option', 'It is named in .hurdle/config.json and lies outside the workspace. Copy the file into it.');
  }
  if (!existsSync(path)) refuse('bad-option', 'It is neither a column here nor a file. Was it renamed?');
  return openFile(placement, path, work);
}

export function needDates(times: Float64Array | null | undefined): Float64Array {
  return times ?? refuse('bad-option', 'It is joined by date, so both it and the returns need a column of dates.');
}

function problemOf({ role, name, placement: { root } }: Reference, error: unknown): ReferenceProblem {
  const { code, message, question } = refusalOf(error);
  if (code === 'cancelled') throw error;
  const subject = role === 'benchmark' ? 'The benchmark' : 'The source of regimes';
  const problem = { role, code, message: `${subject} ${quoted(basename(name))} cannot be used. ${message}` };
  if (!question) return problem;
  const file = resolve(root, name);
  if (!existsSync(file)) return problem;
  if (!staysInside(root, file))
    return { ...problem, message: `${problem.message} To answer, copy it into the workspace.` };
  return { ...problem, question: { ...question, path: relativePath(root, file) } };
}

/** Runs `read`, and turns its failure into an entry of `problems`. */
export async function orProblem<Result>(
  reference: Reference,
  problems: ReferenceProblem[],
  read: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    problems.push(problemOf(reference, error));
    return undefined;
  }
}
