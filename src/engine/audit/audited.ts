// What the audits of series and of logs share.
import type { Report } from '../../audit/report';
import { refuse } from '../../core/refusal';
import type { Audit, ReferenceFacts } from '../../present/view';
import { quoted } from '../../read/table/table';
import type { AuditRequest } from '../request';
import type { ReadFacts } from './input-facts';
import type { AuditInputs } from './inputs';

export interface Audited {
  report: Report & { references: ReferenceFacts; notices?: string[] };
  input: ReadFacts;
  places: Audit['places'];
  choices: Omit<Audit['choices'], 'sheets'>;
}

export const NO_CHOICES: Audited['choices'] = { kinds: {}, benchmarks: [], regimes: [] };

export const NO_PLACES: Audit['places'] = { header: null, delimiter: null, columns: {}, rows: {} };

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

/** The most weights of signals that any log of the search tunes. */
export function tunedWeightsOf({ merged }: AuditInputs): number | null {
  let most = 0;
  for (const sightings of merged) for (const { source } of sightings) most = Math.max(most, source.weights ?? 0);
  return most || null;
}
