import { KINDS, type Kind } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import { quoted, type Column } from '../table/table';
import { isFlat, looksLikeLevel, wanders, type Shape } from './profile';
import { saysLog, saysMoney, saysPercent, type Hint } from './vocabulary';

export interface Described {
  column: Column;
  words: string;
  hint: Hint | undefined;
  shape: Shape;
}

/** One kind, or several when the file does not settle it. */
export function possibleKinds({ column, words, hint, shape }: Described): Kind[] {
  if (column.kind) return [column.kind];
  const percent = Boolean(column.percentSigns) || saysPercent(words);
  const level = hint === 'price' || (!hint && shape.first % 100 !== 0 && shape.first !== 1) ? 'prices' : 'equity';
  if (isFlat(shape)) return [hint === 'equity' || hint === 'price' ? level : 'returns'];
  const nearOne = Math.abs(shape.mean - 1) < 0.05 && shape.min > 0;
  if (
    nearOne &&
    shape.roughness > 1.2 &&
    hint !== 'equity' &&
    hint !== 'price' &&
    hint !== 'cumulative' &&
    shape.step < 0.3
  ) {
    return shape.count >= 20 ? ['gross'] : ['gross', level];
  }
  if (
    (hint === 'equity' || hint === 'price') &&
    shape.first > 0 &&
    (shape.min >= 0 || wanders(shape)) &&
    shape.size > 2 * shape.step
  )
    return [level];
  if (hint === 'cumulative') return cumulativeKinds(words, shape, percent);
  if (/\bbps?\b/.test(words) && !/\d ?bps?\b/.test(words) && shape.size > 0.5 && !wanders(shape)) return ['bps'];
  const stepKind = stepKindOf(hint, shape, column.percentSigns ? 'signed' : percent);
  if (looksLikeLevel(shape) && !column.percentSigns) {
    if (hint === 'pnl') return wanders(shape) ? ['cumulative-pnl', 'equity', 'pnl'] : ['pnl'];
    if (hint !== 'returns' && hint !== 'log') return [level];
    return shape.size > 0.3 ? ['equity', 'cumulative', stepKind] : [stepKind, 'cumulative'];
  }
  if (!wanders(shape)) return [stepKind];
  const summed = cumulativeKinds(words, shape, percent);
  // A name that says returns, or a weak pull, leaves room for smoothed returns.
  const sure = (!hint || hint === 'equity') && shape.roughness < 0.15 && Math.abs(shape.first) <= 4 * shape.step;
  return sure ? summed : [...summed, stepKindOf(hint, { ...shape, size: shape.step }, percent)];
}

function stepKindOf(hint: Hint | undefined, { size, min }: Shape, percent: boolean | 'signed'): Kind {
  if (percent === 'signed') return 'percent';
  if (hint === 'log') return 'log';
  if (hint === 'pnl' && !percent) return 'pnl';
  if (!percent && !hint && (size > 25 || min < -100)) return 'pnl';
  // Names such as ReturnPct often hold fractions, so the size has the last word.
  return size > (percent ? 0.04 : 0.15) || (min < -1 && size > 0.05) ? 'percent' : 'returns';
}

function cumulativeKinds(words: string, shape: Shape, percent: boolean): Kind[] {
  const startsAt = (base: number): boolean =>
    shape.min > 0 && Math.abs(shape.first - base) <= Math.min(base / 4, 5 * shape.step);
  if (saysMoney(words) && !percent) return ['cumulative-pnl'];
  if (saysLog(words)) return ['cumulative-log'];
  if ((startsAt(1) && shape.step < 0.25) || (shape.min > 0 && shape.first > 10 * shape.step && shape.first >= 50))
    return ['equity'];
  if (percent && shape.step > 0.05) return ['cumulative-percent'];
  if (shape.min > -1 && shape.step < 0.15 * (1 + Math.max(0, shape.mean))) return ['cumulative'];
  return shape.min <= -100 ? ['cumulative-pnl'] : ['cumulative-percent', 'cumulative-pnl'];
}

export function askKind(name: string, kinds: Kind[]): never {
  return refuse(
    'ambiguous',
    `${name ? quoted(name) : 'This series'} could be ${kinds.map((kind) => KINDS[kind]).join(' or ')}, and they give different Sharpe ratios.`,
    {
      correction: 'kind',
      answers: kinds.map((value) => ({ label: KINDS[value], value })),
    },
  );
}
