// Which leaks reach a result: a file that the code saves, a cell's output, or a variable.
import type { Output, Run } from './evaluator/run';
import { is, timingOf, type Value } from './evaluator/values';
import { findingOf, isSilenced, standingLeaks, type Finding } from './leaks';
import { readProgram } from './program';
import { isSharpe } from './sizes/sharpe';
import type { Source } from './syntax/tree';
import type { Leak } from './timing/timing';

export type Result = (
  | {
      kind: 'file';
      /** How well a path in the code, with `{...}` for its unknown parts, fits the file. 0 is not at all. */
      fit(path: string): number;
    }
  | { kind: 'cell'; cell: number }
  | { kind: 'variable'; name: string }
) & {
  /** The audited column or row. */
  column: string;
  /** The user chose it, so it may not be the best of those shown. */
  chosen: boolean;
};

export interface ResultFinding extends Finding {
  reaches: boolean;
}

/** The parts of a value that may be the audited returns. */
function auditedParts(value: Value, column: string): Value[] {
  if (!is(value, 'data') || !value.columns?.size) return [value];
  const own = value.columns.get(column);
  if (own !== undefined) return [own];
  const candidates = [...value.columns].filter(([name, each]) => name.includes('{') || isSharpe(each));
  return value.closed && value.columns.size === 1 ? [value] : candidates.map(([, each]) => each);
}

function leaksIn(run: Run, value: Value, column: string): Leak[] {
  const suspicions = auditedParts(value, column).flatMap((part) => timingOf(part).suspicions);
  return suspicions.map(({ leak }) => leak).filter((leak) => run.notes.leaks.has(leak) && !isSilenced(leak));
}

function savesOf(run: Run, fit: (path: string) => number): Value[] {
  const fitOf = ({ by, path }: Output): number => (by === 'save' && path !== undefined ? fit(path) : 0);
  const best = run.notes.outputs.reduce((most, output) => Math.max(most, fitOf(output)), 0);
  return best ? run.notes.outputs.filter((output) => fitOf(output) === best).map(({ value }) => value) : [];
}

function valuesOf(run: Run, result: Result): Value[] {
  if (result.kind === 'file') return savesOf(run, result.fit);
  if (result.kind === 'variable') return [run.globals.variables.get(result.name) ?? null];
  const shown = run.notes.outputs.filter(
    ({ by, reachedFrom }) => by !== 'save' && reachedFrom?.source.cell === result.cell,
  );
  const values = shown.map(({ value }) => value).filter((value) => value !== null);
  return values.some(isSharpe) ? values.filter(isSharpe) : values;
}

/** Undefined when the code does not save the file. */
export function findingsBehind(sources: Source[], result: Result): ResultFinding[] | undefined {
  const run = readProgram(sources, { countsTrials: false, readsUncalled: result.kind === 'file' });
  const values = valuesOf(run, result);
  if (result.kind === 'file' && !values.length) return undefined;
  const standing = standingLeaks(run, sources);
  const byValue = standing.length ? values.map((value) => leaksIn(run, value, result.column)) : [];
  // Of a leaky figure and an honest one shown together, the best is taken to be the leaky one.
  const mayBeAnother = result.kind === 'file' || result.chosen;
  const reaching = mayBeAnother && byValue.some(({ length }) => !length) ? [] : byValue.flat();
  const isSame = (first: Leak, second: Leak): boolean =>
    first.at === second.at ||
    (first.kind !== 'same-bar' && first.origins.some((origin) => second.origins.includes(origin)));
  return standing
    .map((leak) => ({ ...findingOf(leak, sources), reaches: reaching.some((other) => isSame(leak, other)) }))
    .filter(({ reaches, cell }) => reaches || result.kind !== 'cell' || cell === result.cell);
}
