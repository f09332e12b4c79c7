// A zip that holds one table, or freqtrade's result beside its config, its strategy and its wallets.
import { refuse } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import { memberOf, type Input } from '../../input';
import type { Table } from '../../table/table';
import { strategyOfWallet, withWallets } from '../../tools/freqtrade-wallet';
import type { ReadMember } from '../reader';
import { zipMembers, type ZipMember } from './zip-members';

const FOLDER_OR_METADATA = /^__MACOSX|\/$|(?:^|\/)\.DS_Store$/;

async function filesIn(input: Input): Promise<ZipMember[]> {
  return (await zipMembers('zip', input)).filter(({ name }) => !FOLDER_OR_METADATA.test(name));
}

const stemOf = ({ name }: ZipMember): string => name.replace(/\.json$/, '');

/** The only file, or the JSON file whose name all the others start with. */
function mainFile(files: ZipMember[]): ZipMember {
  if (files.length === 1) return files[0];
  const [result] = files.filter(({ name }) => name.endsWith('.json')).sort((a, b) => a.name.length - b.name.length);
  if (result && files.every(({ name }) => name.startsWith(stemOf(result)))) return result;
  return refuse('unsupported', `This zip holds ${files.length} files. Unpack it, and audit a file or the folder.`);
}

export async function read(input: Input, _work: Work, readMember: ReadMember): Promise<Table[]> {
  const readFile = async (file: ZipMember): Promise<Table[]> =>
    readMember(memberOf(input, file.name, await file.unpack()));
  const files = await filesIn(input);
  const main = mainFile(files);
  const tables = await readFile(main);
  const wallets = new Map<string, Table>();
  for (const file of files) {
    const strategy = strategyOfWallet(file.name, stemOf(main));
    if (strategy) wallets.set(strategy, (await readFile(file))[0]);
  }
  return tables.map((table) => withWallets(table, wallets));
}

export async function readHead(input: Input, _work: Work, readMemberHead: ReadMember): Promise<Table[]> {
  const main = mainFile(await filesIn(input));
  return readMemberHead(memberOf(input, main.name, await main.unpackStart()));
}
