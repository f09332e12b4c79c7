// The selected items of the lists in source code. A list is found in the whole text, so that a part of it keeps
// its name, and a number of which the sign or a digit was missed is taken whole.
import { refuse } from '../../core/refusal';
import { isListItem, unwrapNumbers } from '../printed/lists';
import { isDate } from '../table/dates';
import { columnOf, enforceSize, quoted, tableOf, tableOfRows, type Table } from '../table/table';
import { takes, type Extent } from './ranges';

interface TypedList {
  name: string;
  items: string[];
}

const INNERMOST_LIST = /\[([^[\]]*)\]/g;
const ITEM = /[\w.]{1,20}\([^()]{0,60}\)|'[^'\n]{0,60}'|"[^"\n]{0,60}"|[^\s,;]+/g;
const CHARACTERS_FOR_NAME = 200;

/** What a list is assigned to, from the text before it: `df['r'] =`, `'r':`, `r: list[float] =`, or polars' title. */
const NAMINGS = [
  /['"]([^'"\n]+)['"]\s*\]\s*=[\s\w.(]*$/,
  /['"]([^'"\n]+)['"]\s*:[\s\w.(]*$/,
  /([\p{L}\p{N}_]+)[ \t]*(?::[^=\n]*)?(?:=|<-)[\s\w.(]*$/u,
  /Series: '(.*)' \[\w+\]\s*$/,
];

function nameBefore(text: string): string {
  return NAMINGS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean) ?? '';
}

const isValue = (item: string): boolean => isListItem(item) || isDate(item);

/** `selected` ascend. */
function selectedItems(content: string, offset: number, selected: Extent[]): string[] {
  const items: string[] = [];
  let first = 0;
  for (const { 0: written, index } of content.matchAll(ITEM)) {
    const item = { start: offset + index, end: offset + index + written.length };
    while (first < selected.length && selected[first].end < item.start) first++;
    const touching = selected.slice(first, first + 2);
    if (touching.some((extent) => takes(extent, item))) items.push(unwrapNumbers(written).replace(/^['"]|['"]$/g, ''));
  }
  return items;
}

function selectedLists(text: string, selected: Extent[]): TypedList[] {
  const source = text.replace(/#.*/g, (comment) => ' '.repeat(comment.length));
  const lists: TypedList[] = [];
  for (const { 1: content, index } of source.matchAll(INNERMOST_LIST)) {
    const extents = selected.filter(({ start, end }) => end > index && start <= index + content.length + 1);
    const before = extents.length ? source.slice(Math.max(0, index - CHARACTERS_FOR_NAME), index) : '';
    const isSubscript = /[\w\])]$/.test(before);
    // `[0.01]` is a row of a matrix only inside one. Elsewhere it is a footnote, or R's count of items.
    const standsAlone = !/[\s,;]/.test(content.trim()) && !/[[\],]\s*$/.test(before);
    if (!extents.length || isSubscript || standsAlone) continue;
    const items = selectedItems(content, index + 1, extents);
    const others = items.filter((item) => !isValue(item));
    if (2 * others.length >= items.length) continue;
    if (others.length) refuse('no-returns', `${quoted(others[0])} in the selected list is not a number.`);
    lists.push({ name: nameBefore(before), items });
  }
  return lists;
}

/** `selected` are ascending offsets in `text`. Undefined when they hold no list of numbers. */
export function tableOfTypedLists(text: string, selected: Extent[]): Table | undefined {
  const lists = selectedLists(text, selected);
  const longest = lists.reduce((length, { items }) => Math.max(length, items.length), 0);
  // Many short lists without names are the rows of a matrix. Otherwise each list is a series.
  const areRows = lists.length > Math.max(longest, 2) && lists.every(({ name }) => !name);
  if (areRows) {
    const rows = lists.map(({ items }) => items);
    return tableOfRows(new Array(longest).fill(''), rows);
  }
  if (longest < 2) return undefined;
  enforceSize(longest, lists.length);
  return tableOf(lists.map(({ name, items }) => columnOf(name, Object.assign(items, { length: longest }))));
}
