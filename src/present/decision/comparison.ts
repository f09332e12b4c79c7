// Two strategies side by side, in words.
import type { Comparison, Difference } from '../../audit/decision/comparison';
import { plainText } from '../escape';
import type { Fact } from '../facts';
import { count, decimal, plural, share, sharpe, sharpeUnit } from '../format';
import { block, type FactTable } from '../table';

export interface FileComparison extends Comparison {
  notes: string[];
}

export function comparisonHeadline({ names, better }: Comparison): string {
  if (!better) return 'These two cannot be told apart';
  return `${better === 'first' ? names[0] : names[1]} has the higher Sharpe ratio`;
}

export function comparisonFinding(comparison: Comparison): string {
  const { names, first, second, difference, low, high, pValue, observations, correlation } = comparison;
  return [
    `On ${plural(observations, 'shared row')}, ${names[0]} (A) has a Sharpe ratio of ${sharpe(first)} and ${names[1]} (B) of ${sharpe(second)}, ${sharpeUnit(first)}.`,
    `The difference is ${sharpe(difference)} (90% range ${sharpe(low)} to ${sharpe(high)}), with a p-value of ${share(pValue)}.`,
    `Their correlation is ${decimal(correlation)}.`,
  ].join(' ');
}

/** The table's rows for a narrow page. */
export function regimeFacts({ regimes }: Comparison): Fact[] {
  return regimes.groups.map(({ name, observations, first, second, difference, low, high, pValue }) => {
    const sides = `A ${sharpe(first)} and B ${sharpe(second)} on ${plural(observations, 'row')}`;
    const doubt = `90% range ${sharpe(low)} to ${sharpe(high)}, p-value ${share(pValue)}`;
    return { label: name, value: sharpe(difference), meaning: `${sides}; ${doubt}.` };
  });
}

function comparisonTable(comparison: Comparison): FactTable {
  const row = (name: string, { observations, first, second, difference, low, high, pValue }: Difference): string[] => [
    name,
    count(observations),
    ...[first, second, difference].map(sharpe),
    `${sharpe(low)} to ${sharpe(high)}`,
    share(pValue),
  ];
  const { source, groups } = comparison.regimes;
  return {
    title: `By ${source}`,
    header: ['Regime', 'Rows', 'A', 'B', 'A − B', '90% range', 'p'],
    rows: [row('all', comparison), ...groups.map((group) => row(group.name, group))],
  };
}

export function comparisonNotes({ notes, riskFree }: FileComparison): string[] {
  return [
    ...notes,
    `The risk-free rate is ${Number((100 * riskFree).toFixed(2))}%.`,
    'The p-value is two-sided, and takes no search into account: audit each side for that.',
  ];
}

export function comparisonText(comparison: FileComparison): string {
  return [
    comparisonHeadline(comparison),
    comparisonFinding(comparison),
    ...block(comparisonTable(comparison)),
    '',
    ...comparisonNotes(comparison),
  ]
    .map(plainText)
    .join('\n');
}
