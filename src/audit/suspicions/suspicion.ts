// Signs that a result which passes luck is too good to be true, or did not hold up.
import type { LeakInCode } from '../checks/look-ahead';
import type { Ratio } from '../report';

/** To add a sign: add it here, find it in ./index.ts, and give it words in src/present/suspicions.ts. */
export type Sign =
  | LeakInCode
  /** A position changes in the direction of its own row's move far more often than a forecast could. */
  | { kind: 'follows-own-row'; position: string; changes: number; hitRate: number }
  /** A position earns its own row's move, and nothing when it is held one row later. */
  | { kind: 'gone-a-row-later'; position: string; delayed: Ratio }
  /** `least` is the Sharpe ratio's lower bound, at 95%. */
  | { kind: 'too-good'; least: Ratio }
  | { kind: 'few-losses'; losses: number }
  /** Unseen rows fall short of the backtest by more than noise, and show no edge. */
  | { kind: 'contradicted'; since: string; before: Ratio; after: Ratio }
  | {
      kind: 'dead';
      /** Whether it is the return or only the alpha that has died. */
      of: 'returns' | 'alpha';
      since: string;
      before: Ratio;
      after: Ratio;
      /** The Sharpe ratio of the window that ends at each label. */
      rolling: { label: string; sharpe: Ratio; isAfter: boolean }[];
      windowRows: number;
    };

/** `answerable` signs are also what a rare real edge looks like, so the user can answer "I have checked this". */
export type Suspicion = Sign & { answerable: boolean; answered: boolean };

const ANSWERABLE: Sign['kind'][] = ['too-good', 'few-losses', 'gone-a-row-later'];

export function suspicionsOf(signs: (Sign | null)[], checked: boolean | undefined): Suspicion[] {
  return signs.flatMap((sign) => {
    if (!sign) return [];
    const answerable = ANSWERABLE.includes(sign.kind);
    return [{ ...sign, answerable, answered: answerable && checked === true }];
  });
}
