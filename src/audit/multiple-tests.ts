import { bhy, bonferroni, haircutSharpe, holm, twoSidedP } from '../stats/sharpe/haircut';
import { falseFindChance } from '../stats/sharpe/hurdle';
import type { Search } from '../stats/sharpe/luck';
import type { Count } from './count';
import type { Haircut, Ratio, Report } from './report';

export function haircutOf(name: string, sharpe: Ratio, reported: number): Haircut {
  return { name, sharpe, haircut: reported > 1e-9 ? Math.max(0, 1 - sharpe.perPeriod / reported) : null };
}

/** Haircuts are two-sided, as Harvey and Liu publish them. The table is one-sided, so that no loser looks significant. */
export function multipleTests(
  { track, resampled }: Search,
  { own, others, total }: Count,
  audited: number,
  alpha: number,
  ratio: (perPeriod: number) => Ratio,
): Pick<Report, 'haircuts' | 'trialTable'> {
  const sharpes = [...own.map(({ sharpe }) => sharpe), ...others];
  const twoSided = new Float64Array(sharpes.length);
  const oneSided = new Float64Array(sharpes.length);
  sharpes.forEach((sharpe, trial) => {
    twoSided[trial] = twoSidedP(sharpe, trial < own.length ? own[trial].observations : track.observations);
    oneSided[trial] = sharpe > 0 ? twoSided[trial] / 2 : 1 - twoSided[trial] / 2;
  });
  const [p, sortedTwoSided, sortedOneSided] = [twoSided[audited], twoSided.toSorted(), oneSided.toSorted()];
  const adjusted = {
    Bonferroni: bonferroni(p, total),
    Šidák: falseFindChance(p, total),
    Holm: holm(sortedTwoSided, total)(p),
    BHY: bhy(sortedTwoSided, total)(p),
  };
  const [byHolm, byBhy] = [holm(sortedOneSided, total), bhy(sortedOneSided, total)];
  return {
    haircuts: Object.entries(adjusted).map(([name, pValue]) => ({
      ...haircutOf(name, ratio(haircutSharpe(track.sharpe, track.observations, pValue)), track.sharpe),
      pValue,
    })),
    trialTable: own.map(({ name, sharpe, observations, column }, index) => {
      const stepDown = resampled && column !== undefined ? resampled.stepDown[column] : null;
      return {
        name,
        sharpe: ratio(sharpe),
        observations,
        pValue: oneSided[index],
        holm: byHolm(oneSided[index]),
        bhy: byBhy(oneSided[index]),
        stepDown,
        survives: stepDown !== null && stepDown <= alpha,
      };
    }),
  };
}
