// Tells that two series differ on a day or two, without holding their returns. It is part of the ledger's format.

const TEETH = 12;
const BITS_A_TOOTH = 4;
const MARKS = 2 ** BITS_A_TOOTH;
const PRECISION = 1e9;

/**
 * Deals the rows out to twelve teeth in turn, and keeps four bits of a hash of each tooth's sum. A revised return changes
 * one tooth, a revised price two neighbours, and a change to the rule or its costs nearly all of them.
 */
export function combOf(returns: Float64Array): number {
  const sums = new Float64Array(TEETH);
  for (let row = 0, tooth = 0; row < returns.length; row++) {
    sums[tooth] += returns[row] || 0;
    if (++tooth === TEETH) tooth = 0;
  }
  const markOf = (sum: number): number => {
    const scrambled = Math.imul(Math.round(sum * PRECISION), 0x9e3779b1);
    return Math.imul(scrambled ^ (scrambled >>> 15), 0x85ebca6b) >>> (32 - BITS_A_TOOTH);
  };
  return sums.reduce((comb, sum) => comb * MARKS + markOf(sum), 0);
}

/** A bit for each tooth that differs. Undefined once more than `most` do. */
export function changedTeeth(a: number, b: number, most: number): number | undefined {
  let changed = 0;
  for (let tooth = 0, left = most; tooth < TEETH; tooth++) {
    const [restOfA, restOfB] = [Math.floor(a / MARKS), Math.floor(b / MARKS)];
    if (a - restOfA * MARKS !== b - restOfB * MARKS) {
      if (left-- === 0) return undefined;
      changed |= 1 << tooth;
    }
    a = restOfA;
    b = restOfB;
  }
  return changed;
}
