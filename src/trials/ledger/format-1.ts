// The ledger's format: one JSON object a line, each a trial. Lines are only ever added. See docs/trials.md.
import * as z from 'zod/mini';
import { LIMITS } from '../../core/limits';
import { SIDES, type Source, type Trial } from '../trial';

export const LEDGER_VERSION = 1;

const [text, number] = [z.optional(z.string()), z.optional(z.number())];
const signature = z.array(z.number().check(z.gte(-1e9), z.lte(1e9))).check(z.maxLength(4));
const fullSignature = signature.check(z.minLength(4));
const positive = z.int().check(z.gte(1), z.lte(LIMITS.trials.most));

const lineSchema = z.object({
  v: z.literal(LEDGER_VERSION),
  at: z.iso.datetime(),
  path: z.string(),
  part: text,
  study: text,
  why: z.string(),
  name: z.string(),
  run: text,
  params: text,
  checksum: text,
  score: number,
  tolerance: number,
  total: z.optional(z.object({ value: z.number(), tolerance: z.number() })),
  side: z.optional(z.enum(SIDES)),
  sharpe: number,
  repeat: z.optional(positive),
  count: z.optional(positive),
  series: z.optional(
    z.object({
      length: positive,
      observations: positive,
      sharpe: z.number(),
      rounding: z.number(),
      noise: z.number(),
      whole: fullSignature,
      tail: fullSignature,
      head: z.optional(fullSignature),
      anchor: signature,
      sum: number,
      growth: number,
      backwards: z.optional(z.object({ length: positive, anchor: signature })),
      middle: z.optional(z.object({ from: z.number(), to: z.number(), signature: fullSignature, last: z.number() })),
    }),
  ),
});

type Line = Pick<Source, 'path' | 'part' | 'study' | 'why'> & { at: number; trial: Trial };

export interface Ledger {
  sources: Source[];
  /** By their text, so that a ledger that has grown is parsed only where it is new. */
  lines: Map<string, Line>;
  /** Lines that could not be read, counted from 1. They stay in the file. */
  damaged: number[];
  /** Whether a later version of Hurdle has written to it. */
  newer: boolean;
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

function lineOf(written: string): Line | undefined {
  const { data } = lineSchema.safeParse(parseLine(written));
  if (!data) return undefined;
  const { at, path, part, study, why, ...trial } = data;
  return { at: Date.parse(at), path, part, study, why, trial };
}

export function parseLedger(content: string, earlier?: Ledger): Ledger {
  const ledger: Ledger = { sources: [], lines: new Map(), damaged: [], newer: false };
  const batches = new Map<string, Source>();
  content.split('\n').forEach((written, index) => {
    const line = written.trim();
    // Two writers, or two branches, can add the very same line.
    if (!line || ledger.lines.has(line)) return;
    const parsed = earlier?.lines.get(line) ?? lineOf(line);
    if (!parsed) {
      const version = (parseLine(line) as { v?: unknown } | undefined)?.v;
      if (typeof version === 'number' && version > LEDGER_VERSION) ledger.newer = true;
      else ledger.damaged.push(index + 1);
      return;
    }
    ledger.lines.set(line, parsed);
    const { at, path, part, study, why, trial } = parsed;
    const key = `${at}|${path}|${part}|${study}`;
    const source = batches.get(key) ?? { path, part, study, why, at, recorded: true, trials: [] };
    source.trials.push(trial);
    batches.set(key, source);
  });
  ledger.sources = [...batches.values()].sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  return ledger;
}

/** Starts with a line break, so that it cannot run into a line that a killed writer left unfinished. */
export function ledgerLines(sources: Source[]): string {
  const lines = sources.flatMap(({ path, part, study, why, at = 0, trials }) =>
    trials.map(({ series, ...trial }) =>
      JSON.stringify({
        v: LEDGER_VERSION,
        at: new Date(at).toISOString(),
        path,
        part,
        study,
        why,
        ...trial,
        unsettled: undefined,
        series: series && {
          ...series,
          marks: undefined,
          running: undefined,
          backwards: series.backwards && { ...series.backwards, marks: undefined },
        },
      }),
    ),
  );
  return lines.length ? `\n${lines.join('\n')}\n` : '';
}
