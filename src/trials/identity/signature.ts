// Four numbers that tell a stretch of returns from any other. They are part of the ledger's format.

/** The scaled sum, two scaled autocovariances and the log of the size. Each varies by about 1 between unrelated series. */
export type Signature = number[];

export const compact = (value: number): number => Math.round(value * 1e6) / 1e6 || 0;

export function signatureOf(count: number, sum: number, squares: number, lagOne: number, lagTwo: number): Signature {
  const root = Math.sqrt(count);
  return [
    compact(sum / Math.sqrt(squares)),
    compact((root * lagOne) / squares),
    compact((root * lagTwo) / squares),
    compact((root * Math.log(squares / count)) / 2),
  ];
}
