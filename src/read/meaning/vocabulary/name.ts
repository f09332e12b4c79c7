// A name taken apart into the terms that it uses and the words that are its own.
import { TERMS, type Term } from './terms';

export interface Name {
  words: string;
  terms: Set<Term>;
  /** What is left without the terms: "ma_5_net_return" has the stem "5", and "carry_return" has "carry". */
  stem: string;
}

const LONGEST_NAME = 200;
const LONGEST_PHRASE = 3;
/** These also tell one strategy from another, as in "max_sharpe" or "long_short". */
const OWN_WORDS_TOO: Term[] = ['style', 'summary', 'selfFinanced'];
const NOT_LATIN = /[^\0-\u024f]/;

/** Lower-case words without accents: "Net P&L %" and "netPnlPct" both give "net pnl pct". */
export function wordsOf(name: string): string {
  if (/^[a-z]*\d*$/.test(name)) return name;
  if (/^[a-z\d]+(?:_[a-z\d]+)*$/.test(name) && !name.includes('pnl')) return name.replaceAll('_', ' ');
  return name
    .slice(0, LONGEST_NAME)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/p\s?[&/]\s?l\b|pnl/gi, ' pnl ')
    .replace(/s&p/gi, 'sp')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/([A-Z]{2})([A-Z][a-z]{3})/g, '$1 $2')
    .toLowerCase()
    .replaceAll('%', ' pct ')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

interface Lexicon {
  termsOf: Map<string, Term[]>;
  /** Matches the starred word that a longer one starts with. */
  starred: RegExp;
  otherScripts: string[];
}

function buildLexicon(): Lexicon {
  const termsOf = new Map<string, Term[]>();
  for (const [term, list] of Object.entries(TERMS)) {
    for (const entry of list.split(/\s+/)) {
      const key = entry.normalize('NFKD').replace(/[\u0300-\u036f\u3099\u309a]/g, '');
      termsOf.set(key, [...(termsOf.get(key) ?? []), term as Term]);
    }
  }
  const longestFirst = [...termsOf.keys()].sort((a, b) => b.length - a.length);
  const starts = longestFirst.filter((key) => key.endsWith('*')).map((key) => key.slice(0, -1));
  return {
    termsOf,
    starred: new RegExp(`^(?:${starts.join('|')})`),
    otherScripts: longestFirst.filter((key) => NOT_LATIN.test(key)),
  };
}

const LEXICON = buildLexicon();

/** Sets known words of other scripts apart: "策略净值" gives "策略" and "净值". Russian endings are dropped. */
function tokensOf(words: string): string[] {
  if (!NOT_LATIN.test(words)) return words.split(' ');
  const known = new RegExp(`(${LEXICON.otherScripts.join('|')})[а-я]*`, 'g');
  return words.replace(known, ' $1 ').trim().split(/ +/);
}

function termsOfWord(word: string): Term[] | undefined {
  const { termsOf, starred } = LEXICON;
  return termsOf.get(word) ?? termsOf.get(`${starred.exec(word)?.[0]}*`);
}

/** The longest known phrase or word at `at`, and how many tokens it takes. */
function entryAt(tokens: string[], at: number): { terms: Term[] | undefined; length: number } {
  for (let length = Math.min(LONGEST_PHRASE, tokens.length - at); length > 1; length--) {
    const terms = LEXICON.termsOf.get(tokens.slice(at, at + length).join('_'));
    if (terms) return { terms, length };
  }
  return { terms: termsOfWord(tokens[at]), length: 1 };
}

export function nameOf(written: string): Name {
  const words = wordsOf(written);
  const tokens = tokensOf(words);
  const terms = new Set<Term>(/[$€£¥₹₽]/.test(written) ? ['currency'] : []);
  const own: string[] = [];
  for (let at = 0; at < tokens.length;) {
    const entry = entryAt(tokens, at);
    // A number may be glued to its word, as in "csi300" or "5bps".
    const [, before, letters, after] = (!entry.terms && /^(\d*)([a-z]{2,})(\d*)$/.exec(tokens[at])) || [];
    const found = entry.terms ?? (letters ? termsOfWord(letters) : undefined);
    for (const term of found ?? []) terms.add(term);
    if (!found || found.some((term) => OWN_WORDS_TOO.includes(term))) own.push(...tokens.slice(at, at + entry.length));
    else if (letters) own.push(before + after);
    at += entry.length;
  }
  return { words, terms, stem: own.join(' ').trim() };
}

export function says({ terms }: Name, ...wanted: Term[]): boolean {
  for (const term of wanted) if (terms.has(term)) return true;
  return false;
}

/** Whether it has a word of its own, as "carry_return" has. Numbers alone do not count. */
export function hasOwnWord({ stem }: Name): boolean {
  return /[^\d ]/.test(stem);
}
