// Look-ahead in a script or a notebook: where the future is used, and where it came from.
import type { Run } from './evaluator/run';
import { readProgram } from './program';
import { lineOf, type Place, type Source } from './syntax/tree';
import { messageOf } from './timing/messages';
import type { Fix, Leak, LeakKind } from './timing/timing';
import { leaksOf } from './timing/uses';

/** A stretch of a script or a cell. The line counts from 1, and `from` and `to` are offsets. */
export interface Location {
  cell?: number;
  line: number;
  from: number;
  to: number;
}

export interface QuickFix {
  title: string;
  edits: (Location & { text: string })[];
}

export interface Finding extends Location {
  kind: LeakKind;
  message: string;
  /** It changes the result whatever the data. Filling a few missing rows may not. */
  sure: boolean;
  related: Location[];
  fixes: QuickFix[];
}

const SILENCES_LINE = /#.*\bhurdle: *ignore\b(?!-)/i;
const SILENCES_FILE = /#.*\bhurdle: *ignore-file\b/i;

function locationOf(place: Place): Location {
  return { cell: place.source.cell, line: lineOf(place), from: place.from, to: place.to };
}

/** The comment may stand on any of the place's lines, or alone on the line above. */
function isSilencedAt({ source: { text }, from, to }: Place): boolean {
  const start = text.lastIndexOf('\n', from - 1) + 1;
  let end = text.indexOf('\n', text[to - 1] === '\n' ? to - 1 : to);
  while (end > 0 && /\\$/.test(text[end - 1])) end = text.indexOf('\n', end + 1);
  const above = start ? text.slice(text.lastIndexOf('\n', start - 2) + 1, start) : '';
  return (
    SILENCES_LINE.test(text.slice(start, end < 0 ? undefined : end)) ||
    (/^\s*#/.test(above) && SILENCES_LINE.test(above))
  );
}

export function isSilenced({ at, origins }: Leak): boolean {
  return isSilencedAt(at) || (origins.length > 0 && origins.every(isSilencedAt));
}

/** An import goes above the first one at the top level, or else above the statement that needs it. */
function importEdit({ needs, edits: [{ at }] }: Fix, sources: Source[]): QuickFix['edits'] {
  if (!needs || sources.some(({ text }) => new RegExp(`import[\\s\\w,(]*\\b${needs.name}\\b`).test(text))) return [];
  const from = /^(?:import |from (?!__future__)\S+ import )/m.exec(at.source.text)?.index ?? 0;
  return [{ ...locationOf({ source: at.source, from, to: from }), text: `${needs.line}\n` }];
}

export function findingOf(leak: Leak, sources: Source[]): Finding {
  const { kind, at, origins, sure } = leak;
  const fixes = leak.fixes.map((fix) => ({
    title: fix.title,
    edits: [...importEdit(fix, sources), ...fix.edits.map((edit) => ({ ...locationOf(edit.at), text: edit.text }))],
  }));
  const places = origins.filter((origin) => origin !== at).map(locationOf);
  const related = [...new Map(places.map((place) => [`${place.cell} ${place.line}`, place])).values()];
  return { ...locationOf(at), kind, message: messageOf(leak), sure, related, fixes };
}

export function standingLeaks(run: Run, sources: Source[]): Leak[] {
  if (sources.some(({ text }) => SILENCES_FILE.test(text))) return [];
  return leaksOf(run).filter((leak) => !isSilenced(leak));
}

export function findLeaks(sources: Source[]): Finding[] {
  const run = readProgram(sources, { countsTrials: false, readsUncalled: true });
  // An empty list would pass code that was not read to its end.
  if (run.fault) throw run.fault;
  return standingLeaks(run, sources)
    .map((leak) => findingOf(leak, sources))
    .sort((first, second) => (first.cell ?? 0) - (second.cell ?? 0) || first.from - second.from);
}
