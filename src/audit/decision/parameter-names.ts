// The parameters that trials' names spell, as in `ma_5_100`, `fast=5, slow=20` or `ema/rsi14_stop0.5`.

export type Params = [name: string, value: string | number][];

/** A minus counts only after a separator, so `ma-5` holds 5 and `z_-1.5` holds −1.5. `0p5` is 0.5. */
const TOKEN = /(?:(?<![\p{L}\d])-)?\d+(?:[.p]\d+)?(?:e-\d+)?|\p{L}+/gu;
/** Words that number things. What follows them is no parameter. */
const NUMBERING =
  /^(?:trial|run|seed|id|no|col|column|strategy|strat|variant|model|config|test|exp|experiment|unnamed)$/i;
const LEAST_TRIALS = 3;

type Token = string | number;

function tokensOf(name: string): Token[] {
  return (name.match(TOKEN) ?? []).map((text) => (/^-?\d/.test(text) ? Number(text.replace('p', '.')) : text));
}

function shapeOf(tokens: Token[]): string {
  return tokens.map((token) => (typeof token === 'number' ? '#' : 'w')).join('');
}

/** 0, 1, 2, … or 1, 2, 3, …, each once. */
function isNumbering(values: Token[]): boolean {
  const sorted = values.toSorted((a, b) => Number(a) - Number(b));
  return (sorted[0] === 0 || sorted[0] === 1) && sorted.every((value, rank) => value === Number(sorted[0]) + rank);
}

/** The names that are built like the audited one give their tokens that vary. The others have no parameters. */
export function paramsOfNames(names: string[], audited: number): (Params | undefined)[] {
  const tokens = names.map(tokensOf);
  const own = tokens[audited];
  const shape = shapeOf(own);
  const family = tokens.filter((each) => shapeOf(each) === shape);
  if (family.length < LEAST_TRIALS) return [];
  const varies = own.map((token, place) => family.some((each) => each[place] !== token));
  const axes = [...own.keys()].flatMap((place) => {
    if (!varies[place]) return [];
    const values = family.map((each) => each[place]);
    const wordAt = own.findLastIndex((token, at) => at < place && typeof token === 'string' && !varies[at]);
    const word = wordAt < 0 ? '' : String(own[wordAt]);
    const isIndex = (wordAt === place - 1 && NUMBERING.test(word)) || (word.length < 2 && isNumbering(values));
    return isIndex ? [] : [{ place, word: typeof own[place] === 'number' ? word : 'kind' }];
  });
  const named = axes.map(({ place, word }, index) => {
    const alike = axes.filter((axis) => axis.word === word);
    const number = alike.length > 1 ? ` ${alike.indexOf(axes[index]) + 1}` : '';
    return { place, name: `${word || 'parameter'}${number}` };
  });
  return tokens.map((each) =>
    shapeOf(each) === shape ? named.map(({ place, name }) => [name, each[place]]) : undefined,
  );
}
