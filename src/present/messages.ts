import type { Plan } from '../audit/plan';
import type { FileComparison } from './decision/comparison';
import { COUNT_ACTIONS } from './trials';
import type { Audit, ReferenceProblem } from './view';

export interface ShownRefusal {
  code: string;
  message: string;
  question?: { correction: string; answers: { label: string; value: string | number }[] };
}

export type Screen =
  | { state: 'empty' }
  /** `stale` is the last result for the same input, shown dimmed so that the page does not jump. */
  | { state: 'working'; title: string; stage: string; stale?: Audit }
  | { state: 'refused'; title: string; refusal: ShownRefusal; corrected: boolean }
  | { state: 'audited'; audit: Audit }
  | { state: 'plan'; plan: Plan }
  | { state: 'compared'; comparison: FileComparison };

export type ToDashboard = { type: 'screen'; screen: Screen; pinned: boolean } | { type: 'stage'; stage: string };

export const ACTIONS = [
  'auditActiveFile',
  'openExample',
  'openWalkthrough',
  ...COUNT_ACTIONS,
  'exportReport',
  'exportSplits',
  'showLog',
  'chooseBenchmark',
  'chooseCash',
  'chooseRegimes',
  'setCombined',
  'togglePin',
  'cancel',
  'retry',
  'reset',
] as const;

export type Action = (typeof ACTIONS)[number];

/** How far an answer holds. */
export const REACHES = ['file', 'folder', 'study'] as const;
export type Reach = (typeof REACHES)[number];

export type FromDashboard =
  | { type: 'ready' }
  | { type: 'action'; action: Action; reach?: Reach }
  /** A null value takes the correction back. */
  | { type: 'correct'; correction: string; value: string | number | boolean | null; reach?: Reach }
  /** `answer` is an index into the answers of the question that the benchmark or the regimes raised. */
  | { type: 'answerReference'; role: ReferenceProblem['role']; answer: number }
  | { type: 'plan'; years: number; trials: number; sharpe: number; power?: number };
