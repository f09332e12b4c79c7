import { plural } from '../../core/plural';
import { refuse } from '../../core/refusal';
import { histogram, type Bin } from '../../stats/histogram';
import { completeTable, distinctColumns } from '../../stats/resampling/complete-table';
import { cscv, defaultBlocks, overfitShare, type Cscv } from '../../stats/resampling/pbo';
import { countBelow, quantile } from '../../stats/series/moments';
import { NEEDS_ALL_TRIALS, statusOf, type Check } from './check';

/** Sharpe ratios here are per period. */
export interface PboDetail {
  value: number;
  splits: number;
  blocks: number;
  /** The size of the complete table of distinct trials that was used. */
  rows: number;
  columns: number;
  logits: Bin[];
  /** An even sample of the splits. */
  scatter: { inSample: number; outOfSample: number }[];
  lossChance: number;
  /** Whether choosing the in-sample winner beats choosing blindly, out of sample. */
  dominance: {
    firstOrder: boolean;
    secondOrder: boolean;
    quantiles: { share: number; selected: number; unselected: number }[];
  };
}

const FEW_TRIALS = 10;

export const pbo: Check<PboDetail> = {
  title: 'PBO',
  about: ({ pboThreshold }) =>
    `The probability of backtest overfitting is how often the best trial on half of the data lands in the worse half of the trials on the rest. It fails when that is over ${+(100 * pboThreshold).toFixed(2)}%, and so is the chance that the pick loses money there.`,
  run({ columns, audited, settings, work, rows: allRows, own }) {
    if (columns.length < 2) return NEEDS_ALL_TRIALS;
    const complete = completeTable(columns, audited);
    const table = distinctColumns(complete);
    const rows = table[0].length;
    if (table.length < 2) return { needs: 'Needs two trials that differ on rows that they share.' };
    const blocks = settings.blocks ?? defaultBlocks(rows);
    if (blocks < 2) return { needs: 'Needs at least 8 rows that the trials share.' };
    if (blocks > rows / 2) {
      refuse(
        'bad-option',
        `${blocks} blocks do not fit in ${rows} rows. The most that fit is ${2 * Math.floor(rows / 4)}.`,
      );
    }
    const result = cscv(table, blocks, work);
    const detail = { ...describe(result, table.length), blocks, rows, columns: table.length };
    const ranksHold = detail.value <= settings.pboThreshold;
    const pickLoses = detail.lossChance > settings.pboThreshold;
    const copies = own.copies + complete.length - table.length;
    const finding = [
      `The in-sample winner fell to the worse half in ${Math.round(detail.value * detail.splits)} of ${plural(detail.splits, 'split')}.`,
      !ranksHold && !pickLoses && 'Yet the pick seldom loses: on a plateau ranks are random, and any pick earns.',
      (complete.length < columns.length || rows < allRows) &&
        `Missing cells left out ${plural(columns.length - complete.length, 'trial')} and ${plural(allRows - rows, 'row')}.`,
      copies > 0 && `Identical trials count once, which leaves out ${plural(copies, 'trial')}.`,
      table.length < FEW_TRIALS && 'With so few trials PBO is coarse: pure noise gives 67% on average with three.',
    ];
    return {
      status: statusOf(ranksHold, !ranksHold && pickLoses),
      subject: 'search',
      finding: finding.filter(Boolean).join(' '),
      figures: [
        { label: 'PBO', share: detail.value },
        { label: 'Chance of a loss out of sample', share: detail.lossChance },
      ],
      detail,
    };
  },
};

function describe(result: Cscv, trials: number): Omit<PboDetail, 'blocks' | 'rows' | 'columns'> {
  const splits = result.relativeRank.length;
  const [ranks, selected, unselected] = [result.relativeRank, result.outOfSample, result.unselected].map((values) =>
    values.toSorted(),
  );
  const quantiles = Array.from({ length: 39 }, (_, index) => {
    const share = (index + 1) / 40;
    return { share, selected: quantile(selected, share), unselected: quantile(unselected, share) };
  });
  const leads = quantiles.map((point) => point.selected - point.unselected);
  let leadSoFar = 0;
  const shown = Math.min(splits, 400);
  const reach = 1.01 * Math.log(trials);
  return {
    value: overfitShare(result),
    splits,
    // A rank of exactly one half is overfit, so it belongs to the bin left of 0.
    logits: histogram(-reach, reach, 20, (logit) => countBelow(ranks, 1 / (1 + Math.exp(-logit)) + 1e-12) / splits),
    scatter: Array.from({ length: shown }, (_, point) => {
      const split = Math.floor((point * splits) / shown);
      return { inSample: result.inSample[split], outOfSample: result.outOfSample[split] };
    }),
    lossChance: countBelow(selected, 0) / splits,
    dominance: {
      firstOrder: leads.every((lead) => lead >= 0) && leads.some((lead) => lead > 0),
      secondOrder: leads.every((lead) => (leadSoFar += lead) >= 0) && leadSoFar > 0,
      quantiles,
    },
  };
}
