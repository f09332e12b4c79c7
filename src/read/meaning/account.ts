// An account's returns, without the money that was paid in or taken out.
import { median, present } from '../../stats/series/moments';
import { quoted } from '../table/table';
import type { Candidate } from './candidate';
import type { PassedOver } from './cast';
import type { Series } from './series';
import { namesMeasure, says } from './vocabulary';

/** Most accounts see a payment on far fewer rows than this. */
const MOST_ROWS_WITH_FLOWS = 0.25;
/** In variances of a usual row's gain: what the data must show to overrule a name, or to do without one. */
const TO_OVERRULE = 9;
const TO_PROVE = 50;

function changesOf(values: Float64Array): Float64Array {
  return values.map((value, row) => value - values[row - 1]);
}

const shareMoving = (values: Float64Array): number => values.filter(Boolean).length / values.length;

/** Each row's payment. A column that stays put between payments holds their running total. */
function paymentsOf({ column, isCurve }: Candidate): Float64Array {
  const changes = changesOf(column.values);
  const isRunningTotal = isCurve && shareMoving(changes) < shareMoving(column.values);
  return (isRunningTotal ? changes : column.values).map((value) => value || 0);
}

/** How much of the balance's squared changes these payments account for, in variances of a usual change. */
function supportFor(paid: Float64Array, changes: Float64Array): number {
  const usual = 1.5 * median(present(changes.map((change, row) => (paid[row] ? NaN : Math.abs(change)))));
  const explained = paid.reduce((sum, amount, row) => sum + (changes[row] ** 2 - (changes[row] - amount) ** 2 || 0), 0);
  return usual > 0 ? explained / usual ** 2 : NaN;
}

/**
 * The money that came in on each row, if that is what the column holds. The name gives the sign, and the balance can
 * overrule it: a "cash_flow" that pays for shares moves no equity, and is left alone.
 */
function inflowsOf({ candidate, role }: PassedOver, changes: Float64Array): Float64Array | undefined {
  const payments = paymentsOf(candidate);
  const isNamed = role === 'flow';
  if (!isNamed && (namesMeasure(candidate.name) || shareMoving(payments) > MOST_ROWS_WITH_FLOWS)) return undefined;
  const expected = says(candidate.name, 'outflow') ? payments.map((amount) => -Math.abs(amount)) : payments;
  const late = expected.map((_, row) => expected[row - 1] ?? 0);
  const readings = [expected, late, expected.map((amount) => -amount)];
  const supports = readings.map((paid) => supportFor(paid, changes));
  const strongest = Math.max(...supports);
  const best = strongest > supports[0] + TO_OVERRULE ? supports.indexOf(strongest) : 0;
  const holds = isNamed ? !(supports[best] < -TO_OVERRULE) : supports[best] > TO_PROVE;
  return holds && payments.some(Boolean) ? readings[best] : undefined;
}

export interface Account {
  returns: Float64Array;
  note: string;
}

/** Undefined where the table shows no payments. */
export function withoutFlows(equity: Series, passedOver: PassedOver[]): Account | undefined {
  const levels = equity.written;
  const changes = changesOf(levels);
  const flows = passedOver.flatMap((each) => {
    const paid = each.role === 'benchmark' ? undefined : inflowsOf(each, changes);
    return paid ? [{ paid, isNamed: each.role === 'flow', name: each.candidate.column.name }] : [];
  });
  // A payment and its running total are the same money.
  const distinct = flows.filter(
    ({ paid }, at) =>
      !flows
        .slice(0, at)
        .some((other) => other.paid.every((amount, row) => !row || Math.abs(amount - paid[row]) < 0.01)),
  );
  const used = distinct.some(({ isNamed }) => isNamed)
    ? distinct.filter(({ isNamed }) => isNamed)
    : distinct.slice(0, 1);
  if (!used.length) return undefined;
  const returns = equity.returns.map((growth, row) => {
    const paid = used.reduce((sum, flow) => sum + flow.paid[row], 0);
    const before = levels[row] / (1 + growth);
    return paid ? growth - paid / before : growth;
  });
  const names = used.map(({ name }) => quoted(name)).join(' and ');
  return { returns, note: `The money in ${names} was paid in or taken out, so it is no part of the returns.` };
}

/** Money P&L beside its balance is divided by the balance at the start of the period, which deposits do not disturb. */
export function overOpeningBalance(equity: Series, passedOver: PassedOver[]): Account | undefined {
  const balance = equity.written;
  const profits = passedOver.filter(({ candidate }) => says(candidate.name, 'pnl', 'profit') && !candidate.isCurve);
  for (const { candidate } of profits) {
    const profit = candidate.column.values;
    const isExplained = (row: number, lag: number): boolean =>
      Math.abs(balance[row] - balance[row - 1] - profit[row - lag]) <= 0.02 * Math.abs(profit[row - lag]) + 0.011;
    const lag = [0, 1].find(
      (each) => profit.filter((_, row) => isExplained(row, each)).length > 0.8 * (profit.length - 1),
    );
    if (lag === undefined) continue;
    const opening = lag ? balance : balance.map((level, row) => level - profit[row]);
    // A first row with no profit only states the starting balance.
    const returns = profit.map((money, row) => (opening[row] > 0 && (row || money) ? money / opening[row] : NaN));
    return { returns, note: `Each return is ${quoted(candidate.column.name)} over the balance before it.` };
  }
  return undefined;
}
