// Lists of nothing but Sharpe ratios: a Series, a dict, or a line each.
import { LONGEST_HEADING, type Figure } from './figure';
import { isDerived, namesStatistic, SHARPE_WORD } from './labels';
import { tidy, withoutRepr } from './line';

/** "Sharpe ratios by window" is a title. "Weights of the max Sharpe portfolio" is none. */
const BEFORE_IN_TITLE = /^(?:(?!by\b|max|best|top)[\p{L}-]+\s*){0,3}$/iu;
const AFTER_IN_TITLE = /^(?:\(.*\))?\s*(?:(?:by|per|for|of|across|comparison)\b.*)?$/i;
const ITEM = /^(.*?)(?:^|[:=\s])\s*\[?([-+]?\d*\.\d+(?:e[-+]?\d+)?|nan)\]?,?\s*$/i;

function isTitle(text: string): boolean {
  if (text.length > LONGEST_HEADING) return false;
  const [before, after = ''] = text.split(SHARPE_WORD).map(tidy);
  return BEFORE_IN_TITLE.test(before) && AFTER_IN_TITLE.test(after) && !isDerived(before, after);
}

/** Undefined unless each piece of the line is a label and one number. */
function itemsOf(written: string): Pick<Figure, 'label' | 'sharpe'>[] | undefined {
  const text = withoutRepr(written);
  const isLiteral = /^\s*[{[]|,$/.test(written);
  const pieces = isLiteral ? text.split(/,(?![^()]*\))/).filter((piece) => piece.trim()) : [text];
  const items = pieces.flatMap((piece) => {
    const [, label, figure] = ITEM.exec(piece) ?? [];
    const isItem = figure && !/\d\.\d+%?\s/.test(label) && !SHARPE_WORD.test(label);
    return isItem ? { label: tidy(label), sharpe: Number(figure) } : [];
  });
  return items.length === pieces.length ? items : undefined;
}

function isSomethingElse({ label }: Figure): boolean {
  return /^\d{4}-\d\d-\d\d/.test(label) || namesStatistic(label.split(' ').at(-1) ?? '');
}

/** The list starts `skipped` characters into line `first`. */
export function figuresOfList(lines: string[], first: number, heading = '', skipped = 0): Figure[] {
  const figures: Figure[] = [];
  for (let line = first; line < lines.length; line++) {
    const text = lines[line].slice(line === first ? skipped : 0);
    const items = itemsOf(text);
    // A rule, or the name of a Series' index, may come first.
    if (!items && line === first && !/\d/.test(text)) continue;
    if (!items) break;
    for (const item of items) figures.push({ ...item, subject: '', heading, fields: {}, line });
  }
  // A Series of one goes by the name of its column, whatever that is.
  const isLoneSeries = figures.length === 1 && lines[figures[0].line + 1]?.startsWith('dtype: ');
  return figures.every(isSomethingElse) && !isLoneSeries ? [] : figures;
}

/** The list may start on its title's line, as in "Sharpe ratios: {'a': 0.5, 'b': 0.7}". */
export function listTitledAt(lines: string[], line: number): Figure[] {
  const [title] = lines[line].split(':');
  if (!isTitle(title)) return [];
  const heading = tidy(title.replace(SHARPE_WORD, ''));
  const startsHere = /\d\.\d/.test(lines[line].slice(title.length));
  if (startsHere) return figuresOfList(lines, line, heading, title.length + 1);
  return figuresOfList(lines, line + 1, heading);
}
