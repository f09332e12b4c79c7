// Where a library's block of statistics does not mean what its "Sharpe" seems to say.
import type { Table } from '../../table/table';
import type { Figure } from './figure';

const LONGEST_BLOCK = 40;

/** vectorbt averages the statistics of a portfolio with several columns, and says so only in the footer. */
function isVectorbtAverage(lines: string[], { line }: Figure): boolean {
  const footer = lines.slice(line, line + LONGEST_BLOCK).find((text) => text.includes('dtype: '));
  return footer?.startsWith('Name: agg_func_mean') ?? false;
}

/** Before version 0.3, backtesting.py put the Sharpe ratio under SQN, and took it over trades. */
function isPerTrade(lines: string[], { line }: Figure): boolean {
  return /^SQN {2}/.test(lines[line - 1] ?? '') && /^Expectancy \[%\]/.test(lines[line - 2] ?? '');
}

/**
 * vectorbt counts each bar as a calendar day and annualises by 365, so on trading days its Sharpe ratio is a fifth too
 * high. Its "Period" is short in the same proportion, and the two together give the right t-statistic.
 */
export function vectorbtSample(lines: string[], line: number): Table['sample'] {
  const block = lines.slice(Math.max(0, line - LONGEST_BLOCK), line);
  const days = block.map((text) => /^(?:\| )?Period[ |]+(\d+) days/.exec(text)?.[1]).findLast(Boolean);
  return days ? { years: +days / 365, source: `vectorbt’s period of ${days} days, at its 365 a year` } : undefined;
}

/** backtrader's analyser works on yearly returns. Given a shorter time frame, it annualises only when told to. */
export function backtraderLeavesPerPeriod(source: string): boolean | undefined {
  const added = Array.from(source.matchAll(/addanalyzer\(\s*[\w.]*SharpeRatio\b([^()]*)\)/g)).at(-1)?.[1];
  if (added === undefined) return undefined;
  return /TimeFrame\.(?:Minutes|Days|Weeks|Months)/.test(added) && !/annualize\s*=\s*True/.test(added);
}

export function asToolsMeanThem(figures: Figure[], lines: string[]): Figure[] {
  // ffn and bt annualise all three of their daily, monthly and yearly Sharpe ratios.
  const isFfn = lines.some((text) => text.startsWith('Daily Mean'));
  return figures.flatMap((figure) => {
    if (isVectorbtAverage(lines, figure)) return [];
    if (isPerTrade(lines, figure)) return [{ ...figure, label: 'per trade' }];
    // Beside its out-of-sample column, pyfolio calls the in-sample one "Backtest".
    const isInSample = figure.label === 'Backtest' && figures.some(({ label }) => /^All\b|^All_/.test(label));
    if (isInSample) return [{ ...figure, label: 'in-sample' }];
    if (!isFfn) return [figure];
    return /\b(?:Monthly|Yearly)\b/.test(figure.label)
      ? []
      : [{ ...figure, label: figure.label.replace(/ ?Daily/, '') }];
  });
}
