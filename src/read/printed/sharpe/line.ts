// The Sharpe ratios on one line of text, in any wording.
import { isDerived, namesBenchmark, namesStatistic, namesStrategy, SHARPE_WORD, stretchOf } from './labels';

export interface Mention {
  /** NaN where the program printed nan or None. */
  sharpe: number;
  /** The words that go with this figure: "Test" in "MA 5/20: Train Sharpe 1.2, Test Sharpe 0.4". */
  label: string;
  /** Further figures that follow with no label, as in a row of a table with a strategy a column. */
  further: number[];
}

export interface SharpeLine {
  mentions: Mention[];
  /** The words that go with the whole line: "MA 5/20" above. */
  subject: string;
  /** Its other pairs, such as fast=5. */
  fields: Record<string, string>;
}

// A whole number after "Sharpe" is a rank, a year or a window far more often than a result.
const NUMBER = '[-+]?(?:\\d*\\.\\d+(?:e[-+]?\\d+)?|inf)|[Nn]a[Nn]|None';
const VALUE = `\\[?\\s*(${NUMBER})(?![\\w%]|\\.\\d| %)\\]?`;
const BRACKETS = '\\([^()]{0,60}\\)|\\[[^[\\]]{0,30}\\]';

/** What may stand between the word and its figure, surest first. */
const LINKS = [
  `((?:\\s*(?:${BRACKETS}))*)[\\s.]*?(?:[:=≈~]+|->|\\b(?:is|was|of)\\b:?|[为是]:?)?\\s*`,
  `((?:${BRACKETS}|[^:|;()]){1,80}?)(?::|->|\\b(?:is|was)\\b:?)\\s*`,
  `((?:${BRACKETS}|[^=|;,()]){1,60}?)=\\s*`,
  `((?:${BRACKETS}|[\\p{L}_ &/-]){1,40}?)\\s{2,}`,
].map((link) => new RegExp(`^${link}${VALUE}`, 'u'));

const BRACKETED = new RegExp(BRACKETS, 'g');
const FURTHER = new RegExp(`^\\s+(${NUMBER}|-(?=\\s|$))(?![\\w%])`);
const COMPANION = new RegExp(`^[\\s,;|(]*(?:vs\\.? )?([\\p{L}][\\p{L}\\d &-]{0,30}?)\\s*[:=]\\s*${VALUE}\\)?`, 'u');
const FIELD =
  /(?<![\p{L}\d_])([\p{L}_][\p{L}\d_.%$]{0,40}(?: [\p{L}%/&]{1,20}){0,2})\s*(?:[:=]\s*([-+$]*\.?\d[\d.]*(?:e[-+]?\d+)?%?)(?![\w/-])|=\s*([\p{L}][\w.-]*|\([^()]*\))|:\s*([\p{L}][\w.-]*)(?=\s*[,|]))/gu;
const LOOSE_FIGURE = /(?<![\p{L}_])[\p{L}_]+(?: \p{L}+)?\s+(?:[-+$]*[\d,.]*\d%|[-+]\d*\.\d+)/gu;
const SEPARATOR = /[|;]|,(?![^()]*\))|\s{2,}/;
/** Stands in for a mention while the rest of its line is taken apart. */
const MARK = '\u{fffc}';
const MOST_MENTIONS = 12;

export function tidy(label: string): string {
  const edges = /^[^\p{L}\d([^]+|[^\p{L}\d)\]%]+$/gu;
  const paired = label.includes('(') ? label : label.replaceAll(')', '');
  return paired
    .replace(/\(\s*\)/g, '')
    .replace(/\s+/g, ' ')
    .replace(edges, '');
}

/** Takes off Python's spelling of a value: quotes, braces, np.float64() and backtrader's OrderedDict. */
export function withoutRepr(line: string): string {
  return line
    .replace(/\b(?:np\.)?float(?:32|64)\(([^()]*)\)|\bnp\.int\d+\(([^()]*)\)/g, '$1$2')
    .replace(/(?:Auto)?OrderedDict\(/g, '')
    .replace(/\[?\('([^']+)', ([^(),]+)\)(?:\]\))?/g, '$1: $2')
    .replace(/['"{}*]/g, '')
    .replace(/\s{3,}/g, '  ')
    .replace(/(?<=:) *sharperatio:/, '')
    .replaceAll('−', '-')
    .replaceAll('：', ':')
    .replaceAll('→', '->');
}

/** The figure that follows the word "Sharpe", and how much of `rest` it takes. */
function figureAfter(rest: string): { after: string; sharpe: number; length: number } | undefined {
  for (const link of LINKS) {
    const match = link.exec(rest);
    if (!match) continue;
    const [{ length }, after, figure] = match;
    // In "Max Sharpe portfolio return: 0.2" the figure is another statistic, unlike in "Sharpe for low vol: 0.2".
    const outside = after.replace(BRACKETED, '');
    const isOther =
      namesStatistic(outside) &&
      !/^[\s_]*(?:of|for|on|with|without|after|before|net|incl\w*|excl\w*)[\s_.]/i.test(outside);
    if (isOther || SHARPE_WORD.test(outside) || /[<>≥≤]|^\s*[:=]?\s*[-+]?[\d.]+%/.test(outside)) return undefined;
    return { after, sharpe: Number(figure), length };
  }
  return undefined;
}

/** The line with a mark in place of each mention. A derived figure keeps its mark, and has no mention. */
function markMentions(line: string): { marked: string; found: (Mention | undefined)[] } {
  const found: (Mention | undefined)[] = [];
  let [marked, rest] = ['', line];
  for (let tried = 0, word; tried < MOST_MENTIONS && (word = SHARPE_WORD.exec(rest)); tried++) {
    const before = rest.slice(0, word.index);
    rest = rest.slice(word.index + word[0].length);
    // The word may close a bracket, as in "Risk-adjusted return (Sharpe)  1.63".
    const figure = figureAfter(rest.replace(/^\)/, ' '));
    marked += before + (figure ? MARK : '');
    if (!figure) continue;
    rest = rest.slice(figure.length);
    const further: number[] = [];
    for (let next; (next = FURTHER.exec(rest)); rest = rest.slice(next[0].length)) further.push(Number(next[1]));
    const derived = isDerived(before.split(/[|;,:=]/).at(-1) ?? '', figure.after) || before.includes('超额');
    found.push(derived ? undefined : { sharpe: figure.sharpe, label: figure.after, further });
    // "Sharpe: 1.2 (benchmark: 0.8)" says the word once for both.
    for (let next; (next = COMPANION.exec(rest)) && isCompanion(next[1]); rest = rest.slice(next[0].length)) {
      found.push(derived ? undefined : { sharpe: Number(next[2]), label: next[1], further: [] });
      marked += `|${MARK}`;
    }
  }
  return { marked: marked + rest, found };
}

function isCompanion(label: string): boolean {
  if (SHARPE_WORD.test(label) || namesStatistic(label)) return false;
  return namesBenchmark(label) || namesStrategy(label) || stretchOf(label) !== undefined;
}

/** Moves the pairs of a text to `fields`, and returns the rest. */
export function takeFields(text: string, fields: Record<string, string>): string {
  return text.replace(FIELD, (_, key: string, ...values: (string | undefined)[]) => {
    fields[key] = values[0] ?? values[1] ?? values[2] ?? '';
    return '|';
  });
}

export function readSharpeLine(line: string): SharpeLine {
  const { marked, found } = markMentions(line);
  const fields: Record<string, string> = {};
  const subjects: string[] = [];
  const mentions: Mention[] = [];
  let taken = 0;
  for (const segment of takeFields(marked, fields).replace(LOOSE_FIGURE, '|').split(SEPARATOR)) {
    const pieces = segment.split(MARK);
    const trailing = pieces.pop() ?? '';
    if (!pieces.length) subjects.push(tidy(trailing));
    pieces.forEach((before, at) => {
      const mention = found[taken++];
      if (!mention) return;
      // A name that ends in a colon heads the whole line.
      const cut = before.lastIndexOf(':') + 1;
      subjects.push(tidy(before.slice(0, cut)));
      const after = takeFields(mention.label, fields).replace(/^\s*(?:of|for)( the)?\b|[|,]/g, '');
      const words = [before.slice(cut).replace(/\($/, ''), after, at === pieces.length - 1 ? trailing : ''];
      mentions.push({ ...mention, label: tidy(words.join(' ')) });
    });
  }
  return { mentions, subject: subjects.filter(Boolean).join(' '), fields };
}
