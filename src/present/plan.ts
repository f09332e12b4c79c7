// A planned search in words.
import type { Plan, PlannedLines } from '../audit/plan';
import { decimal, percent, plural, share, years } from './format';

function spanOf(length: number): string {
  return `${+length.toFixed(2)} year${length === 1 ? '' : 's'}`;
}

/** The line above a search in source code. */
export function plannedLine(
  { trials, hurdle, sharpeToPass }: { trials: number } & PlannedLines,
  length: number,
): string {
  return `${plural(trials, 'trial')} · luck alone reaches Sharpe ${decimal(hurdle)} on ${spanOf(length)} · passing takes ${decimal(sharpeToPass)}`;
}

export function explainPlan(plan: Plan): string[] {
  const span = spanOf(plan.years);
  const trials = plural(plan.trials, 'trial');
  const afforded = plan.trialsAfforded
    ? `this data affords ${plural(plan.trialsAfforded, 'trial')}`
    : 'this data is too short even for a single trial';
  return [
    `With ${trials}, luck alone reaches Sharpe ${decimal(plan.hurdle)} on ${span}, and passing takes ${decimal(plan.sharpeToPass)}.`,
    `A true Sharpe ratio of ${decimal(plan.sharpe)} has a chance of ${share(plan.chanceToPass)} to pass that line.`,
    `For a chance of ${percent(plan.power)}, ${afforded}, and ${trials} would need ${years(plan.yearsNeeded)}.`,
    `MinBTL, which only keeps the hurdle below ${decimal(plan.sharpe)} and is not enough to pass, is ${years(plan.minBacktest.years)}, or ${plural(plan.minBacktest.trials, 'trial')} on ${span}.`,
  ];
}
