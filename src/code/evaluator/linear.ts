// Whole numbers that the source does not settle, as sums of symbols: `i + 1`, `len(x) - window`.

export interface Linear {
  offset: number;
  terms: Readonly<Record<string, number>>;
}

/** The symbol for a table's number of rows. */
export const END = 'end';

/** Unknown windows, lags and horizons are taken to be positive. Where one needs a size, it is this. */
const TYPICAL_SIZE = 2;

let symbolsMade = 0;

export function newSymbol(): string {
  return `#${++symbolsMade}`;
}

export function exactly(offset: number): Linear {
  return { offset, terms: {} };
}

export function symbol(name: string = newSymbol()): Linear {
  return { offset: 0, terms: { [name]: 1 } };
}

export function plus(left: Linear, right: Linear, factor = 1): Linear {
  const terms = { ...left.terms };
  for (const [name, weight] of Object.entries(right.terms)) {
    terms[name] = (terms[name] ?? 0) + factor * weight;
    if (!terms[name]) delete terms[name];
  }
  return { offset: left.offset + factor * right.offset, terms };
}

export function minus(left: Linear, right: Linear): Linear {
  return plus(left, right, -1);
}

export function times(value: Linear, factor: number): Linear {
  return plus(exactly(0), value, factor);
}

export function constantOf({ offset, terms }: Linear): number | undefined {
  return Object.keys(terms).length ? undefined : offset;
}

/** Undefined when the symbols pull both ways, as in `horizon - lag`. */
export function typicalOf({ offset, terms }: Linear): number | undefined {
  const weights = Object.values(terms);
  if (END in terms || (weights.some((weight) => weight > 0) && weights.some((weight) => weight < 0))) return undefined;
  return weights.reduce((sum, weight) => sum + TYPICAL_SIZE * weight, offset);
}
