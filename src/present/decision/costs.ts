// What costs do, in words.
import type { Costs } from '../../audit/decision/costs';
import { count, decimal } from '../format';

/** Few markets can be traded for less than this, so a strategy that needs it says so beside its verdict. */
const FEW_BPS = 10;

export function bps(value: number): string {
  return `${value >= 100 ? count(value) : Number(value.toFixed(value < 1 ? 2 : 1))} bps`;
}

/** Where the returns are net of an unknown cost, every cost here comes on top of it. */
export function costText(value: number, { paidBps }: Costs): string {
  return paidBps === null ? `a further ${bps(value)}` : bps(value);
}

export function costsSummary(costs: Costs): string {
  return costs.breakEvenBps > 0 ? `breaks even at ${costText(costs.breakEvenBps, costs)}` : 'loses before any';
}

export function costsFinding(costs: Costs, isAnnual: boolean): string {
  const { turnover, source, paidBps, breakEvenBps, verdictLostBps } = costs;
  const times = turnover >= 10 ? count(turnover) : decimal(turnover, turnover < 1 ? 2 : 1);
  const lost = verdictLostBps === null ? '' : `, and it stops passing at ${costText(verdictLostBps, costs)}`;
  return [
    `By its ${source}, it trades its capital ${times} times ${isAnnual ? 'a year' : 'a row'}.`,
    breakEvenBps > 0 && `The edge is gone at ${costText(breakEvenBps, costs)} a unit traded${lost}.`,
    paidNote(paidBps),
  ]
    .filter(Boolean)
    .join(' ');
}

function paidNote(paidBps: number | null): string {
  if (paidBps === null) return 'The returns are already net, so no cost is charged a second time.';
  return paidBps ? `Every figure is net of ${bps(paidBps)}.` : 'No cost has been taken off.';
}

/** For a strategy with little room for costs. */
export function costWarning(costs: Costs | null): string | undefined {
  if (!costs || costs.breakEvenBps <= 0 || costs.breakEvenBps >= FEW_BPS) return undefined;
  return `It breaks even at a cost of only ${costText(costs.breakEvenBps, costs)} a unit traded.`;
}
