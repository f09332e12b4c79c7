// From a file's bytes to its tables, by the format that its name ends in.
import { refuse } from '../../core/refusal';
import { oneThread, type Work } from '../../core/work';
import { bytesAt, inputOf, type Input } from '../input';
import type { Table } from '../table/table';
import * as delimited from './delimited';
import { asUtf8, refuseGarbled } from './encoding';
import { endingOf, formatOf } from './list';
import { HEAD_BYTES, type Reader } from './reader';

const DEEPEST_ARCHIVE = 2;

function adviceFor(ending: string): string | undefined {
  if (['pkl', 'pickle', 'joblib'].includes(ending))
    return 'Loading a pickle can run code, so Hurdle never does. Export it: pd.read_pickle("results.pkl").to_csv("results.csv")';
  if (['xls', 'ods', 'xlsb'].includes(ending))
    return 'Hurdle reads Excel files in the .xlsx format. Save this one as .xlsx or CSV.';
  if (['h5', 'hdf5', 'npz', 'mat', 'rds', 'bz2', 'xz', 'zst'].includes(ending))
    return `Hurdle does not read .${ending} files. Export the returns as CSV or Parquet.`;
  return undefined;
}

/** `archives` counts the archives that the input lies in. */
async function readerOf({ name, size }: Input, archives: number): Promise<Reader> {
  const advice = adviceFor(endingOf(name));
  if (advice) refuse('unsupported', advice);
  if (!size) refuse('no-returns', 'This file is empty. If a program is writing it, try again once it has finished.');
  if (archives > DEEPEST_ARCHIVE) refuse('too-large', 'This is an archive inside archives. Unpack it first.');
  return (await formatOf(name).load?.()) ?? delimited;
}

/** A .txt file is as often the saved output of a script as a table. */
async function printedResults(input: Input): Promise<Table[]> {
  return (await import('../printed/log-file')).printedResults(input);
}

export async function readTables(input: Input, work: Work = oneThread, archives = 0): Promise<Table[]> {
  work.expect(input.size);
  const reader = await readerOf(input, archives);
  const readMember = (member: Input): Promise<Table[]> => readTables(member, work, archives + 1);
  if (!formatOf(input.name).text) return reader.read(input, work, readMember);
  const text = asUtf8(input);
  const printed = endingOf(input.name) === 'txt' ? await printedResults(text) : [];
  if (printed.length) return printed;
  const tables = await reader.read(text, work, readMember);
  refuseGarbled(text, tables);
  return tables;
}

/** The first rows of a file's tables, which tell what it holds. None where the format has no cheap way to them. */
export async function readHeads(input: Input, archives = 0): Promise<Table[]> {
  const { text } = formatOf(input.name);
  // An archive unpacks only the start of its member, and a binary format needs its end too.
  if (archives && !text) return [];
  const reader = await readerOf(input, archives);
  const start = text ? asUtf8(inputOf(input.name, bytesAt(input, 0, HEAD_BYTES))) : input;
  return reader.readHead?.(start, oneThread, (member) => readHeads(member, archives + 1)) ?? [];
}
