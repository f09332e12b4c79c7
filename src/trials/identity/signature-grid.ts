// Finds the signatures near a given one among hundreds of thousands, in a hash table of cells.
import { MOST_CANDIDATES } from './links';
import type { Signature } from './signature';

const NARROWEST_CELL = 0.02;
const TERMS = 4;

export interface SignatureGrid {
  /** Calls `visit` with the index of each signature within reach, until it returns false. */
  near(signature: Signature, visit: (index: number) => boolean): void;
}

/** `signatureAt` may give an empty signature, which is near nothing. */
export function signatureGrid(count: number, signatureAt: (index: number) => Signature, reach: number): SignatureGrid {
  // Cells are wider than the reach, so that most searches look into one or two.
  const width = Math.max(4 * reach, NARROWEST_CELL);
  const cellOf = (value: number): number => Math.floor(value / width);
  const mask = 2 ** Math.ceil(Math.log2(2 * count + 2)) - 1;
  const slotOf = (x: number, y: number, z: number): number =>
    (Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791)) & mask;
  const latest = new Int32Array(mask + 1).fill(-1);
  const earlier = new Int32Array(count);
  const terms = new Float64Array(TERMS * count);
  for (let index = 0; index < count; index++) {
    const signature = signatureAt(index);
    if (signature.length < TERMS) continue;
    for (let term = 0; term < TERMS; term++) terms[TERMS * index + term] = signature[term];
    const slot = slotOf(cellOf(signature[0]), cellOf(signature[1]), cellOf(signature[2]));
    earlier[index] = latest[slot];
    latest[slot] = index;
  }

  function visitSlot(slot: number, signature: Signature, visit: (index: number) => boolean): boolean {
    for (let index = latest[slot], left = MOST_CANDIDATES; index >= 0 && left--; index = earlier[index]) {
      let term = 0;
      while (term < TERMS && Math.abs(terms[TERMS * index + term] - signature[term]) <= reach) term++;
      if (term === TERMS && !visit(index)) return false;
    }
    return true;
  }

  return {
    near(signature, visit) {
      if (signature.length < TERMS) return;
      const [lastX, lastY, lastZ] = [
        cellOf(signature[0] + reach),
        cellOf(signature[1] + reach),
        cellOf(signature[2] + reach),
      ];
      for (let x = cellOf(signature[0] - reach); x <= lastX; x++) {
        for (let y = cellOf(signature[1] - reach); y <= lastY; y++) {
          for (let z = cellOf(signature[2] - reach); z <= lastZ; z++) {
            if (!visitSlot(slotOf(x, y, z), signature, visit)) return;
          }
        }
      }
    },
  };
}
