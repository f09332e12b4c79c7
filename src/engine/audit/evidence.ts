// What the engine has read and counted, as the audit takes it.
import type { Trading } from '../../audit/decision/costs';
import type { UnseenRows } from '../../audit/decision/unseen';
import type { Evidence } from '../../audit/evidence';
import { isAdditive } from '../../core/kinds';
import { requirePlausibleFrequency } from '../../core/periods';
import type { Series } from '../../read/meaning/series';
import type { AuditRequest } from '../request';
import { indexOfName } from './audited';
import type { AuditInputs } from './inputs';

/** The inputs of an audit of returns, on all rows: the backtest's and the unseen ones. */
export interface WholeInputs extends AuditInputs {
  unseen?: UnseenRows;
  /** By the name of the series. */
  trading: Map<string, Trading | undefined>;
  notices: string[];
}

/** The series that the user chose or opened, or that its file calls the strategy. Else the best one is audited. */
export function chosenName({ placement, reading, opened }: AuditInputs): string | undefined {
  const { column } = placement.corrections;
  // A file that is joined with others is known by its path there, and no longer by its column's name.
  const isOpened = opened !== undefined && column === reading?.series[0].name;
  return (isOpened ? opened : column) ?? opened ?? reading?.headline;
}

export function evidenceOf(inputs: WholeInputs, series: Series[], request: AuditRequest): Evidence {
  const { placement, reading, clock, opened } = inputs;
  const { trials, combined, checked, costBps, periodsPerYear } = placement.corrections;
  requirePlausibleFrequency(periodsPerYear);
  const names = series.map(({ name }) => name);
  const usual = indexOfName(names, opened ?? reading?.headline, { ...request, corrections: undefined });
  return {
    ...inputs.others,
    recorded: Math.max(inputs.others.recorded ?? 0, inputs.series.length),
    trials,
    combined,
    checked,
    returns: series.map(({ returns }) => returns),
    names,
    column: indexOfName(names, chosenName(inputs), request) ?? usual,
    times: clock.times ?? undefined,
    periodsPerYear: clock.periodsPerYear,
    windows: reading?.windows,
    additive: series.some(({ kind }) => isAdditive(kind)),
    unseen: inputs.unseen,
    trading: names.map((name) => inputs.trading.get(name)),
    costBps,
    // The reader has taken a column of rates off already.
    settings: inputs.origins.some((origin) => origin.reading.rate)
      ? { ...request.settings, riskFree: 0 }
      : request.settings,
  };
}
