// What the engine has read and counted, as the audit takes it.
import type { Evidence } from '../../audit/evidence';
import { isAdditive } from '../../core/kinds';
import { requirePlausibleFrequency } from '../../core/periods';
import type { Series } from '../../read/meaning/series';
import type { AuditRequest } from '../request';
import { indexOfName } from './audited';
import type { AuditInputs } from './inputs';

export function evidenceOf(inputs: AuditInputs, series: Series[], request: AuditRequest): Evidence {
  const { placement, reading, clock, opened } = inputs;
  const { trials, combined, checked, column } = placement.corrections;
  requirePlausibleFrequency(placement.corrections.periodsPerYear);
  const names = series.map(({ name }) => name);
  const wanted = opened && column === reading?.series[0].name ? opened : (column ?? opened);
  return {
    ...inputs.others,
    recorded: Math.max(inputs.others.recorded ?? 0, inputs.series.length),
    trials,
    combined,
    checked,
    returns: series.map(({ returns }) => returns),
    names,
    column: indexOfName(names, wanted, request) ?? indexOfName(names, opened, request),
    times: clock.times ?? undefined,
    periodsPerYear: clock.periodsPerYear,
    windows: reading?.windows,
    additive: series.some(({ kind }) => isAdditive(kind)),
    positions: reading?.positions,
    // The reader has taken a column of rates off already.
    settings: reading?.rate ? { ...request.settings, riskFree: 0 } : request.settings,
  };
}
