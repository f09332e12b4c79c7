// The Sharpe ratios in lines of text, each with the words that say whose it is.
import { cellsOfLine, isRule } from '../aligned';
import { LONGEST_HEADING, type Figure } from './figure';
import { isDerived, namesStatistic, SHARPE_WORD } from './labels';
import { readSharpeLine, takeFields, tidy, withoutRepr } from './line';
import { labelAbove, namesAbove, titleOfUntitled } from './lines-above';
import { listTitledAt } from './listed';

/** The last title, and the settings printed since. */
type Context = Pick<Figure, 'heading' | 'fields'>;

/** "Max drawdown: -12%" and "Trades   96", in any language. */
const LABELLED_FIGURE = /(?:[:=]|\s\s)\s*[-+$€£₹¥(]*\s*(?:\.?\d|(?:nan|nat|inf|none)\b)/i;
const ENDS_IN_FIGURE = /\d(?:%|\.\d+)\s*$/;
const BANNER = /^\s*(?:==|--|##)/;
const SETTINGS = 'window|lookback|fast|slow|short|long|threshold|param|seed|fold|epoch|episode|trial';
const SETTING = new RegExp(`^\\W*[\\w ]{0,28}?(?:${SETTINGS})\\w*\\s*[:=]`, 'i');

/** The header of a table with several strategies is the title of none of them. */
function namesColumns(line: string): boolean {
  const { length } = cellsOfLine(line).filter((cell) => !isRule(cell));
  return length > 2 || (length === 2 && /^[\s|│]{3}/.test(line) && !/[=:(]/.test(line));
}

function contextAfter(text: string, context: Context): Context {
  if (text.length > LONGEST_HEADING || isRule(text) || namesColumns(text)) return context;
  const plain = withoutRepr(text);
  if (SETTING.test(plain) && !namesStatistic(plain.split(/[:=]/)[0])) {
    const fields = { ...context.fields };
    takeFields(plain, fields);
    return { ...context, fields };
  }
  const isStatistic = LABELLED_FIGURE.test(plain) || ENDS_IN_FIGURE.test(plain);
  return isStatistic && !BANNER.test(plain) ? context : { heading: tidy(plain), fields: {} };
}

function figuresOfLine(lines: string[], line: number, context: Context): Figure[] {
  const text = lines[line];
  const plain = withoutRepr(/^\s*[|│]/.test(text) ? cellsOfLine(text).join('  ') : text);
  const { mentions, subject: own, fields } = readSharpeLine(plain);
  // A bare number is the row's, in a frame of statistics.
  const subject = own.replace(/^\d+$/, '') || labelAbove(lines, line);
  const isUntitled = !context.heading && !subject && mentions.length === 1;
  const heading = isUntitled ? titleOfUntitled(lines, line) : context.heading;
  const common = { heading, subject, fields: { ...context.fields, ...fields }, line };
  return mentions.flatMap(({ sharpe, label, further }) => {
    const names = further.length ? namesAbove(lines, line, further.length + 1) : undefined;
    if (!names) return [{ ...common, sharpe, label }];
    return [sharpe, ...further]
      .map((each, at) => ({ ...common, sharpe: each, label: tidy(`${names[at]} ${label}`) }))
      .filter((_, at) => !isDerived(names[at], ''));
  });
}

function figuresFrom(lines: string[], line: number, context: Context): Figure[] {
  if (!SHARPE_WORD.test(lines[line])) return [];
  const found = figuresOfLine(lines, line, context);
  return found.length ? found : listTitledAt(lines, line);
}

export function figuresOf(lines: string[]): Figure[] {
  const figures: Figure[] = [];
  let context: Context = { heading: '', fields: {} };
  for (let line = 0; line < lines.length; line++) {
    const found = figuresFrom(lines, line, context);
    for (const figure of found) figures.push(figure);
    if (found.length) line = found[found.length - 1].line;
    else context = contextAfter(lines[line], context);
  }
  return figures;
}
