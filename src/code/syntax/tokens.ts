// Lezer's tree as plain nested tokens, with the few faults of its grammar worked around.
import type { TreeCursor } from '@lezer/common';
import { parser } from '@lezer/python';
import type { Place, Source } from './tree';

export interface Token extends Place {
  name: string;
  children: Token[];
  /** It holds a syntax error, outside the bodies within it. */
  broken: boolean;
}

/** Deeper than this, a statement is taken as broken, so that no walk of the tree overflows the stack. */
const DEEPEST = 200;
const PYTHON_CELL_MAGIC = /^%%(?:time|timeit|capture|prun)\b/;

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** Every change keeps the text's length, so that offsets hold. */
function parsable(text: string): string {
  const start = text.trimStart();
  if (start.startsWith('%%') && !PYTHON_CELL_MAGIC.test(start)) return '';
  return (
    text
      .replace(/^\uFEFF/, '\n')
      .replace(/\\\r\n/g, ' \\\n')
      .replace(/^([ \t]*)%time /gm, '$1if 1: ')
      .replace(/^[ \t]*(?:%%?[a-z]|![^=]).*/gm, blank)
      // The grammar knows neither `1.` nor a bare `yield`.
      .replace(/(?<![\w.])(\d+)\.(?![\w.])/g, '$1 ')
      .replace(/\byield(?=[ \t]*$)/gm, 'pass ')
  );
}

function tokenAt(cursor: TreeCursor, source: Source, depth: number): Token {
  const { name, from, to } = cursor;
  const token: Token = { source, name, from, to, children: [], broken: cursor.type.isError || depth > DEEPEST };
  if (token.broken || !cursor.firstChild()) return token;
  do {
    if (cursor.name === 'Comment') continue;
    const child = tokenAt(cursor, source, depth + 1);
    token.children.push(child);
    token.broken ||= child.broken && child.name !== 'Body';
  } while (cursor.nextSibling());
  cursor.parent();
  return token;
}

/** The script's statements. Their source is a copy in which notebook magics are blank. */
export function tokensOf({ text, cell }: Source): Token[] {
  const source = { text: parsable(text), cell };
  return tokenAt(parser.parse(source.text).cursor(), source, 0).children;
}

export function splitAt(tokens: Token[], separator: string): Token[][] {
  const groups: Token[][] = [[]];
  for (const token of tokens) {
    if (token.name === separator) groups.push([]);
    else groups[groups.length - 1].push(token);
  }
  return groups;
}

/** Comma-separated items. A trailing comma adds none. */
export function commaSeparated(tokens: Token[]): Token[][] {
  return splitAt(tokens, ',').filter(({ length }) => length);
}

export function placeOf(first: Place, last: Place = first): Place {
  return { source: first.source, from: first.from, to: last.to };
}
