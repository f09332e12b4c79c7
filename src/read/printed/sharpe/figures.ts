// The Sharpe ratios in lines of text, each with the words that say whose it is.
import { cellsOfLine, isRule } from '../aligned';
import { isDerived, namesBenchmark, namesStatistic, SHARPE_WORD } from './labels';
import { readSharpeLine, takeFields, tidy, withoutRepr } from './line';

export interface Figure {
  sharpe: number;
  /** Its own words, its line's, and the title above it. */
  label: string;
  subject: string;
  heading: string;
  fields: Record<string, string>;
  /** Counted from 0. */
  line: number;
}

const LONGEST_HEADING = 100;
const FARTHEST_HEADER = 80;

/** "Max drawdown: -12%" and "Trades   96", in any language. */
const LABELLED_FIGURE = /(?:[:=]|\s\s)\s*[-+$€£₹¥(]*\s*(?:\.?\d|nan\b|nat\b|inf\b|none\b)|\d%\s*$|\d\.\d+\s*$/i;
const SETTING =
  /^\W*(?:(?:testing|running|trying|best|with|for) )?[\w ]{0,20}?(?:window|lookback|fast|slow|short|long|threshold|param\w*|seed|fold|epoch|episode|trial)\w*\s*[:=]/i;
/** "Sharpe ratios by window:", over a list. "Weights of the max Sharpe portfolio" is none. */
const LIST_TITLE =
  /^(?:(?!by\b|max|best|top)[\p{L}-]+ ){0,3}#(?: \(.*\))?(?: (?:by|per|for|of|across|comparison)\b.*)?$/iu;
const LIST_ITEM = /^(.*?)(?:^|[:=\s])\s*\[?([-+]?\d*\.\d+(?:e[-+]?\d+)?|nan)\]?,?\s*$/i;

/** The header of a table with several strategies is the title of none of them. */
function namesColumns(line: string): boolean {
  const { length } = cellsOfLine(line).filter((cell) => !isRule(cell));
  return length > 2 || (length === 2 && /^[\s|│]{3}/.test(line) && !/[=:(]/.test(line));
}

function titlesList(line: string): boolean {
  const [title] = line.split(':');
  if (title.length > LONGEST_HEADING) return false;
  const [before, after = ''] = title.split(SHARPE_WORD);
  return LIST_TITLE.test(tidy(`${before}S${after}`).replace(/\bS\b/, '#')) && !isDerived(before, after);
}

/** The items of a list of nothing but Sharpe ratios: a Series, a dict, or a line each. It starts `skipped` characters into line `first`. */
export function figuresOfList(lines: string[], first: number, heading = '', skipped = 0): Figure[] {
  const figures: Figure[] = [];
  for (let line = first; line < lines.length; line++) {
    const written = lines[line].slice(line === first ? skipped : 0);
    const text = withoutRepr(written);
    const pieces = /^\s*[{[]|,$/.test(written) ? text.split(/,(?![^()]*\))/).filter((each) => each.trim()) : [text];
    const items = pieces.map((piece) => LIST_ITEM.exec(piece));
    const isItems = items.every((item) => item && !/\d\.\d+%?\s/.test(item[1]) && !SHARPE_WORD.test(item[1]));
    // A rule, or the name of a Series' index, may come first.
    if (!isItems && line === first && !/\d/.test(text)) continue;
    if (!isItems) break;
    for (const [, label, sharpe] of items as RegExpExecArray[])
      figures.push({ sharpe: Number(sharpe), label: tidy(label), subject: '', heading, fields: {}, line });
  }
  const isOther = ({ label }: Figure): boolean =>
    /^\d{4}-\d\d-\d\d/.test(label) || namesStatistic(label.split(' ').at(-1) ?? '');
  // A Series of one goes by the name of its column, whatever that is.
  const isLoneSeries = figures.length === 1 && lines[figures[0].line + 1]?.startsWith('dtype: ');
  return figures.every(isOther) && !isLoneSeries ? [] : figures;
}

/** The names over a row of `count` figures, in a table with a strategy a column. */
function namesAbove(lines: string[], row: number, count: number): string[] | undefined {
  const ends = Array.from(lines[row].matchAll(/\S+/g), ({ index, 0: cell }) => index + cell.length).slice(-count);
  for (let line = row - 1; line >= Math.max(0, row - FARTHEST_HEADER); line--) {
    const text = lines[line].trimEnd().replace(/\s*\\$/, '');
    if (isRule(text)) continue;
    const cells = cellsOfLine(text).filter(Boolean);
    const names = cells.slice(-count);
    const hasNoCorner = /^[\s|│]{2}/.test(text) && cells.length === count;
    const isWords = names.every((name) => /\p{L}/u.test(name) && !/^(?:nan|nat|inf|\d+ days.*)$/i.test(name));
    if (hasNoCorner || (cells.length === count + 1 && isWords)) return names;
    // pandas may leave a single space between names, and ends each where its figures end.
    if (text.startsWith('  ') && text.length === ends.at(-1) && cells.length < count)
      return ends.map((end, at) => text.slice(ends[at - 1] ?? 0, end).trim());
  }
  return undefined;
}

/** In a Series with two levels, pandas prints "Momentum" on the first of its statistics only. */
function labelAbove(lines: string[], row: number): string {
  const indent = lines[row].search(/\S/);
  for (let line = row - 1; indent > 0 && line >= Math.max(0, row - FARTHEST_HEADER); line--) {
    if (lines[line].length !== lines[row].length) break;
    const label = lines[line].slice(0, indent);
    if (label.trim()) return label.endsWith(' ') ? tidy(label) : '';
  }
  return '';
}

/** A block with no title is the benchmark's when its only return is, as in "Buy and hold profit: 17%". */
function titleOfUntitled(lines: string[], row: number): string {
  const block = lines.slice(Math.max(0, row - FARTHEST_HEADER), row);
  const labels = block.slice(block.findLastIndex(isRule) + 1).map((line) => line.split(':')[0]);
  const returns = labels.filter((label) => /return|profit|cagr/i.test(label));
  const isBenchmarks = returns.length > 0 && returns[0] === labels[0] && returns.every(namesBenchmark);
  return isBenchmarks && !labels.some((label) => SHARPE_WORD.test(label)) ? 'benchmark' : '';
}

function figuresOfLine(lines: string[], line: number, context: Pick<Figure, 'heading' | 'fields'>): Figure[] {
  const text = lines[line];
  const plain = withoutRepr(/^\s*[|│]/.test(text) ? cellsOfLine(text).join('  ') : text);
  const { mentions, subject: own, fields } = readSharpeLine(plain);
  const subject = own.replace(/^\d+$/, '') || labelAbove(lines, line);
  const heading = context.heading || (mentions.length === 1 && !subject ? titleOfUntitled(lines, line) : '');
  const common = { heading, subject, fields: { ...context.fields, ...fields }, line };
  return mentions.flatMap(({ sharpe, label, further }) => {
    const names = further.length ? namesAbove(lines, line, further.length + 1) : undefined;
    if (!names) return [{ ...common, sharpe, label }];
    return [sharpe, ...further]
      .map((each, at) => ({ ...common, sharpe: each, label: tidy(`${names[at]} ${label}`) }))
      .filter((_, at) => !isDerived(names[at], ''));
  });
}

export function figuresOf(lines: string[]): Figure[] {
  const figures: Figure[] = [];
  let context: Pick<Figure, 'heading' | 'fields'> = { heading: '', fields: {} };
  for (let line = 0; line < lines.length; line++) {
    const text = lines[line];
    if (SHARPE_WORD.test(text)) {
      const found = figuresOfLine(lines, line, context);
      const listed = !found.length && titlesList(text) ? listUnder(lines, line) : [];
      for (const figure of [...found, ...listed]) figures.push(figure);
      line = listed.at(-1)?.line ?? line;
      if (found.length || listed.length) continue;
    }
    if (text.length > LONGEST_HEADING || isRule(text) || namesColumns(text)) continue;
    const plain = withoutRepr(text);
    if (SETTING.test(plain) && !namesStatistic(plain.split(/[:=]/)[0])) {
      context = { ...context, fields: { ...context.fields } };
      takeFields(plain, context.fields);
    } else if (!LABELLED_FIGURE.test(plain) || /^\s*(?:={2}|-{2}|#{2})/.test(plain)) {
      context = { heading: tidy(plain), fields: {} };
    }
  }
  return figures;
}

/** The list may start on its title's line, as in "Sharpe ratios: {'a': 0.5, 'b': 0.7}". */
function listUnder(lines: string[], title: number): Figure[] {
  const colon = lines[title].indexOf(':');
  const heading = tidy((colon < 0 ? lines[title] : lines[title].slice(0, colon)).replace(SHARPE_WORD, ''));
  const rest = colon < 0 ? '' : lines[title].slice(colon + 1);
  return /\d\.\d/.test(rest)
    ? figuresOfList(lines, title, heading, colon + 1)
    : figuresOfList(lines, title + 1, heading);
}
