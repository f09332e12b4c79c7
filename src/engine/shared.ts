// The names and types of the inner layers that the editor and the command line need.
export type { Claim } from '../audit/claim';
export type { Evidence } from '../audit/evidence';
export type { PlannedSearch } from '../audit/plan';
export type { Verdict } from '../audit/report';
export type { Settings } from '../audit/settings';
export type { SplitMethod } from '../audit/splits';
export type { NotebookCell } from '../read/printed/notebook';
export type { Level } from '../trials/readings';
export { SETTLING_MS } from '../trials/ledger/unrecorded';
export type { Revision } from './workspace/revision';
