// Excel's .xlsx: a zip of XML parts. Libraries for it build each sheet's whole grid, empty cells included.
import type { Work } from '../../../core/work';
import { inputOf, allText, sizeOnDisk, type Input } from '../../input';
import type { Table } from '../../table/table';
import { zipMembers, type ZipMember } from '../archives/zip-members';
import { refuseDamaged } from '../damage';
import { asUtf8 } from '../encoding';
import { tablesOfSheet } from './sheet';
import { dateStyles, describeWorkbook, partPaths, stringItems, type CellLookups } from './workbook';
import { readWorksheet } from './worksheet';

const FORMAT = 'Excel';

async function readSheets(input: Input, work: Work, unpack: (sheet: ZipMember) => Promise<Buffer>): Promise<Table[]> {
  const members = new Map((await zipMembers(FORMAT, input)).map((member) => [member.name, member]));
  const part = (path = ''): ZipMember => members.get(path) ?? refuseDamaged(FORMAT, `it lacks ${path || 'a sheet'}`);
  const xmlOf = async (path: string): Promise<string> => allText(asUtf8(inputOf(path, await part(path).unpack())));
  const optionalXml = async (path = ''): Promise<string> => (members.has(path) ? xmlOf(path) : '');

  const { sheets, from1904 } = describeWorkbook(await xmlOf('xl/workbook.xml'));
  const paths = partPaths(await xmlOf('xl/_rels/workbook.xml.rels'));
  const lookups: CellLookups = {
    from1904,
    sharedStrings: stringItems(await optionalXml(paths.get('sharedStrings')), 'si'),
    showsDate: dateStyles(await optionalXml(paths.get('styles'))),
  };
  const tables: Table[] = [];
  for (const { name, id } of sheets) {
    work.step('Reading');
    const xml = (await unpack(part(paths.get(id)))).toString();
    const found = tablesOfSheet(readWorksheet(xml, lookups), sizeOnDisk(input));
    tables.push(...found.map((table, index) => ({ ...table, name: index ? `${name} (${index + 1})` : name })));
  }
  return tables;
}

export function read(input: Input, work: Work): Promise<Table[]> {
  return readSheets(input, work, (sheet) => sheet.unpack());
}

export function readHead(input: Input, work: Work): Promise<Table[]> {
  return readSheets(input, work, async (sheet) => {
    const start = await sheet.unpackStart();
    return start.subarray(0, start.lastIndexOf('row>') + 1);
  });
}
