// Evidence that a column is a benchmark.
import { isPlain } from '../../neighbours';
import { startsAtRoundSum } from '../../profile';
import { namesAsset, namesBenchmark, says } from '../../vocabulary';
import { isMoving, isSameAs, isUnnamed, type RoleRule } from './placed';

export const FOR_A_BENCHMARK: RoleRule[] = [
  {
    because: 'it is named as a benchmark',
    points: { benchmark: 25 },
    holds: (each) => namesBenchmark(each.name) && isMoving(each) && !says(each.name, 'drawdown', 'rolling'),
  },
  {
    because: 'it is a market’s price',
    points: { benchmark: 16 },
    holds: ({ self, table }) => table.prices.has(self),
  },
  {
    because: 'it is the move of a price or a benchmark beside it',
    points: { benchmark: 22 },
    holds: (each) =>
      !says(each.name, 'strategy', 'equity', 'pnl') &&
      isSameAs(each, (other) => each.table.prices.has(other) || namesBenchmark(other.name)),
  },
  {
    because: 'another column trades it',
    points: { benchmark: 18 },
    holds: ({ self, table }) => table.trading.market.has(self) && !table.trading.strategy.has(self),
  },
  {
    because: 'it is named for an asset, beside the strategy’s own result',
    points: { benchmark: 18 },
    holds: (each) =>
      each.table.hasPlainResult &&
      isMoving(each) &&
      namesAsset(each.column.name, each.name) &&
      !says(each.name, 'strategy'),
  },
  {
    because: 'it is a bare return, beside the strategy’s own',
    points: { benchmark: 14 },
    holds: (each) =>
      each.table.namesTheStrategy &&
      says(each.name, 'returns', 'change') &&
      isPlain(each.name) &&
      !says(each.name, 'strategy', 'net', 'gross', 'excess') &&
      isMoving(each) &&
      !isSameAs(each, (other) => says(other.name, 'strategy')),
  },
  {
    because: 'another column is named as the strategy',
    points: { benchmark: 5 },
    holds: (each) => each.table.namesTheStrategy && isUnnamed(each) && isMoving(each),
  },
  {
    because: 'it starts at no round sum, where another curve does',
    points: { benchmark: 4 },
    holds: ({ forms, profile, table }) =>
      forms[0] === 'level' && table.hasCurveFromRoundSum && !startsAtRoundSum(profile),
  },
];
