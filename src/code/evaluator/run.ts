// The state of one pass over a program. Its parts call each other through this, so they need not import each other.
import type { Definition, Expression, Place, Statement } from '../syntax/tree';
import type { Leak, Peek, Timing } from '../timing/timing';
import type { Linear } from './linear';
import type { Arguments, List, Part, Scope, Size, Value } from './values';

/** How a block ended. */
export type Flow = 'next' | 'return' | 'break' | 'continue' | 'raise';

/** A loop over a table's rows. Its body is read twice: at row `i`, then at `i + 1` with what `i` left behind. */
export interface Cursor {
  name: string;
  pass: number;
  used: boolean;
  /** How many steps of the path lie outside it. */
  depth: number;
  start: Linear;
  stop: Linear;
}

export type LoopRole = 'variants' | 'assets' | 'other';

export interface LoopStep {
  kind: 'loop';
  at: Place;
  target: Expression;
  iterable: Expression;
  sequence: Value;
  scope: Scope;
  /** Its items are read one by one, and not as one that stands for all. */
  unrolled: boolean;
  /** Its body has a `break`. */
  breaks: boolean;
  /** How many calls were open when it began. */
  depth: number;
  /** What it runs over, once that has been asked. */
  role?: LoopRole;
}

/** What lies between the outermost open loop and the code being read. */
export type Step =
  | LoopStep
  | { kind: 'guard'; test: Expression; holds: boolean; scope: Scope; settled: boolean }
  | { kind: 'assign'; target: Expression; value: Expression; scope: Scope };

export interface Write {
  store: Map<unknown, Value>;
  key: unknown;
  before: Value | undefined;
}

export interface Call {
  definition: Definition;
  at: Place;
  returned: Value[];
  yielded: List;
  /** The object whose method it is. */
  self?: Value;
}

/** How many trials one place in the code makes. */
export interface TrialCount {
  at: Place;
  /** The loops around it that try variants. */
  axes: LoopStep[];
  size: Size | undefined;
  /** A grid that is spelt out, with no sign that anything is tried on it. */
  planned?: boolean;
  /** The statement of the program that led to it, unless it lies in a function that nothing calls. */
  reachedFrom?: Place;
}

/** A use of the future that is reported unless later code shows it to be harmless. */
export interface Doubt {
  use: 'signal' | 'indicator';
  at: Place;
  peeks: Peek[];
  /** The program itself uses the function's result, so that use can be judged in its place. */
  followed?: boolean;
}

export interface Output {
  by: 'result' | 'print' | 'display' | 'save';
  expression: Expression;
  value: Value;
  reachedFrom?: Place;
  /** It is printed in a loop over this part of something. */
  within?: Part;
  /** For a file, what is known of its path. */
  path?: string;
}

/** What the pass has seen. */
export interface Notes {
  trials: TrialCount[];
  /** Grids that a loop has run over. */
  loopedGrids: Set<Place>;
  outputs: Output[];
  leaks: Set<Leak>;
  doubts: Doubt[];
  /** Peeks that became a label, were lagged away, or were read at the last row alone. */
  excused: Set<Place>;
  plotted: Set<Place>;
  /** The program takes its data as far as a strategy's returns or a model. */
  backtests: boolean;
}

export interface Run {
  evaluate(expression: Expression, scope: Scope): Value;
  execute(statements: Statement[], scope: Scope): Flow;
  call(callee: Value, args: Arguments): Value;
  /** Sizes take enumeration, which the search for leaks has no use for. */
  countsTrials: boolean;
  /** Loops are being counted, so nothing is noted or changed. */
  counting: boolean;
  stepsLeft: number;
  countingStepsLeft: number;
  globals: Scope;
  calls: Call[];
  called: Set<Definition>;
  path: Step[];
  cursors: Cursor[];
  /** What the enclosing `if`s know, where they test a row. */
  conditions: Timing[];
  /** The writes since the oldest open branch, so that each branch can be undone. */
  trail?: Write[];
  /** The program's own statement that is being read, and none in a function that nothing calls. */
  statement?: Place;
  /** The arguments being read are shown. */
  printing?: 'print' | 'display';
  /** The framework whose strategy is being read. */
  framework?: 'backtesting' | 'backtrader' | 'freqtrade';
  notes: Notes;
  /** What ended the pass early, if anything did. */
  fault?: unknown;
}

export function loopsOf(path: Step[]): LoopStep[] {
  return path.filter((step) => step.kind === 'loop');
}
