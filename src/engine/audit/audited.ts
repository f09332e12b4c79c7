// What the audits of series and of logs share.
import type { Report } from '../../audit/report';
import type { Audit, InputFacts } from '../../present/view';
import { quoted } from '../../read/table/table';
import { refuse } from '../../core/refusal';
import type { AuditRequest } from '../request';

export interface Audited {
  report: Report;
  input: Omit<InputFacts, 'path' | 'part'>;
  places: Audit['places'];
}

export const NO_PLACES: Audit['places'] = { header: null, delimiter: null, columns: {}, rows: {} };
export const NO_INPUT = { readAs: 'a Sharpe ratio without its returns', leftOut: {}, problems: [], reported: null };
export const NORMAL_ASSUMED =
  'The returns are not at hand, so they are assumed to be normal and without memory. Fat tails or smoothing would make this verdict worse.';

/** A remembered choice that a rerun has dropped gives way to the best trial. One that was just asked for is refused. */
export function indexOfName(names: string[], wanted: string | undefined, request: AuditRequest): number | undefined {
  if (wanted === undefined) return undefined;
  const index = names.indexOf(wanted);
  if (index >= 0) return index;
  if (request.corrections?.column === undefined) return undefined;
  return refuse(
    'bad-option',
    `There is no column ${quoted(wanted)} with returns. The choices are: ${names.slice(0, 12).join(', ')}${names.length > 12 ? ', …' : '.'}`,
  );
}
