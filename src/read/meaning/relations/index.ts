// What arithmetic says about a table's columns. It holds in every language, so the rules rank it above names.
import type { Candidate } from '../candidate';
import { namesBenchmark, says } from '../vocabulary';
import { findExcesses } from './parts';
import { findSameSeries, type SameSeries } from './same-series';
import { findCandles, findDrawdowns, findTrading, type Candle, type Trading } from './trading';

export interface Relations {
  sameSeries: Map<Candidate, SameSeries[]>;
  drawdownOf: Map<Candidate, Candidate>;
  excessOf: Map<Candidate, Candidate>;
  candles: Candle[];
  /** How many moving columns start with the same word as this one. */
  familySizeOf(candidate: Candidate): number;
  /** The columns by their part in "position times return". */
  trading: Record<keyof Trading, Set<Candidate | undefined>>;
}

/** The first word of its own, which the variants of one sweep share: "ma" in "ma_5_50". */
function familyOf({ name }: Candidate): string {
  return name.words.replace(/[\d ].*/, '');
}

function familySizes(candidates: Candidate[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const each of candidates) sizes.set(familyOf(each), (sizes.get(familyOf(each)) ?? 0) + 1);
  return sizes;
}

export function findRelations(all: Candidate[]): Relations {
  const candles = findCandles(all);
  const drawdownOf = findDrawdowns(all);
  const inCandles = new Set(candles.flatMap(({ members, close }) => members.filter((each) => each !== close)));
  const moving = all.filter(
    (each) => (each.isReturnLike || each.isCurve) && !inCandles.has(each) && !drawdownOf.has(each),
  );
  const sizes = familySizes(moving);
  const namesMarket = ({ name }: Candidate): boolean => says(name, 'price') || namesBenchmark(name);
  const isMarketLike = (each: Candidate): boolean =>
    namesMarket(each) ||
    (sizes.get(familyOf(each)) === 1 && !says(each.name, 'strategy', 'equity', 'pnl', 'net', 'gross'));
  const trading = findTrading(all, moving, isMarketLike);
  const bases = all.filter(({ name, profile }) => (namesBenchmark(name) || says(name, 'rate')) && profile.size);
  return {
    sameSeries: findSameSeries(moving),
    drawdownOf,
    excessOf: findExcesses(
      moving.filter(({ isReturnLike }) => isReturnLike),
      bases,
    ),
    candles,
    familySizeOf: (each) => sizes.get(familyOf(each)) ?? 0,
    trading: {
      strategy: new Set(trading.map(({ strategy }) => strategy)),
      market: new Set(trading.map(({ market }) => market)),
      position: new Set(trading.map(({ position }) => position)),
    },
  };
}
