import { refuse } from '../../core/refusal';
import { oneThread } from '../../core/work';
import { read as readDelimited } from '../formats/delimited';
import { inputOf } from '../input';
import type { Table } from '../table/table';
import { frameOfText } from './data-frames';
import { tableOfFrame } from './frame';
import { tableOfList } from './lists';

/** An ellipsis that stands for rows, columns or the end of a number. */
const ELLIPSIS = /(?:^|[\s,[>])\.\.\.?(?=$|[\s,\]<])|…|&hellip;/m;

export function isCut(text: string): boolean {
  return ELLIPSIS.test(text);
}

export function refuseCut(): never {
  return refuse(
    'truncated',
    'This shows only part of the data, and a part can even have the wrong sign. Audit the variable itself, or save it with .to_csv("results.csv").',
  );
}

/** Data as a program prints it or a person types it. */
export function tablesOfPrinted(text: string): Table[] {
  const list = tableOfList(text);
  const frame = list ? undefined : frameOfText(text);
  const table = frame ? tableOfFrame(frame) : list;
  return table
    ? [table]
    : readDelimited(inputOf('', `${text}\n`), oneThread).map((read) => ({
        ...read,
        lines: undefined,
        header: undefined,
      }));
}
