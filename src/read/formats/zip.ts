import { refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import { allBytes, inputOf, type Input } from '../input';
import type { Table } from '../table/table';
import { unzip, zipMembers } from './archive';
import type { ReadMember } from './list';

/** freqtrade zips its result beside the config and the strategy; others zip one table. */
export function read(input: Input, _work: Work, readMember: ReadMember): Promise<Table[]> {
  const bytes = allBytes(input);
  const names = zipMembers(bytes)
    .map(({ name }) => name)
    .filter((name) => !/^__MACOSX|\/$/.test(name));
  const json = names.filter((name) => name.endsWith('.json')).sort((a, b) => a.length - b.length);
  const stem = json[0]?.slice(0, -'.json'.length);
  const chosen = names.length === 1 ? names[0] : names.every((name) => name.startsWith(stem)) ? json[0] : undefined;
  if (!chosen)
    return refuse('unsupported', `This zip holds ${names.length} files. Unpack it, and audit a file or the folder.`);
  return readMember(inputOf(chosen, unzip(bytes, (name) => name === chosen)[chosen]));
}
