import { phi } from '../stats/distributions';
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
  const all = [...own, ...others.map((sharpe) => ({ sharpe, observations: track.observations }))];
  const twoSided = all.map(({ sharpe, observations }) => twoSidedP(sharpe, observations));
  const adjusted = {
    Bonferroni: bonferroni(twoSided[audited], total),
    Šidák: falseFindChance(twoSided[audited], total),
    Holm: holm(twoSided, total)[audited],
    BHY: bhy(twoSided, total)[audited],
  };
  const oneSided = all.map(({ sharpe, observations }) => phi(-sharpe * Math.sqrt(observations)));
  const [byHolm, byBhy] = [holm(oneSided, total), bhy(oneSided, total)];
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
        holm: byHolm[index],
        bhy: byBhy[index],
        stepDown,
        survives: stepDown !== null && stepDown <= alpha,
      };
    }),
  };
}
