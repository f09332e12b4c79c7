// Format 1, which .hurdle/ledger.jsonl holds: a JSON object a line, each a trial. It is read, and no longer written.
import * as z from 'zod/mini';
import { LIMITS } from '../../core/limits';
import { ASPECTS, digestNumber, type Source, type Trial } from '../trial';
import { parseLine, recordId, type LedgerRecord, type ParsedRecords } from './records';

/** Stops a version of Hurdle that knows only format 1, which would otherwise count too few trials. */
export const POINTER_LINE = '{"v":2,"note":"Later trials are in the folder beside this file, .hurdle/ledger/."}';

const [text, number] = [z.optional(z.string()), z.optional(z.number())];
const signature = z.array(z.number().check(z.gte(-1e9), z.lte(1e9))).check(z.maxLength(4));
const fullSignature = signature.check(z.minLength(4));
const positive = z.int().check(z.gte(1), z.lte(LIMITS.trials.most));

const lineSchema = z.object({
  v: z.literal(1),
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
  side: z.optional(z.enum(ASPECTS)),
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

type Line = z.infer<typeof lineSchema>;

function trialOf({ name, run: runId, params, side: aspect, sharpe, repeat, ...line }: Line): Trial {
  if (line.count) return { kind: 'count', name, runId, count: line.count };
  const described = { name, runId, params, aspect, sharpe, repeat };
  if (!line.series) {
    const score = line.score === undefined ? undefined : { value: line.score, tolerance: line.tolerance ?? 0 };
    return { kind: 'row', ...described, score, total: line.total };
  }
  const { middle: innerPeriod, ...series } = line.series;
  // The format kept the frequency only as the ratio of the two Sharpe ratios.
  const periodsPerYear = Number(((Number(sharpe) / series.sharpe) ** 2).toPrecision(12)) || undefined;
  const checksum = line.checksum === undefined ? undefined : digestNumber(line.checksum);
  return { kind: 'series', ...described, series: { ...series, innerPeriod }, periodsPerYear, checksum };
}

/** The lines of one saving of a file make one record. */
export function parseFormat1(content: string): ParsedRecords {
  const batches = new Map<string, { source: Source; study?: string }>();
  const damaged: number[] = [];
  let newer = false;
  // Two writers, or two branches, can add the very same line.
  const seen = new Set(['', POINTER_LINE]);
  content.split('\n').forEach((written, index) => {
    if (seen.has(written.trim())) return;
    const value = parseLine(written.trim());
    const { data: line } = lineSchema.safeParse(value);
    if (!line) {
      if (typeof value?.v === 'number' && value.v > 1) newer = true;
      else damaged.push(index + 1);
      return;
    }
    seen.add(written.trim());
    const { path, part, study, why } = line;
    const key = `${line.at}|${path}|${part}|${study}|${path ? '' : line.run}`;
    const batch = batches.get(key) ?? { source: { path, part, why, at: Date.parse(line.at), trials: [] }, study };
    batch.source.trials.push(trialOf(line));
    batches.set(key, batch);
  });
  const records = [...batches.values()].map(({ source, study }): LedgerRecord => {
    const { at = 0, path } = source;
    const recorded = {
      id: recordId(source),
      at,
      path,
      format: 1 as const,
      study: study ? { name: study, globs: [] } : undefined,
    };
    return { type: 'trials', at, source: { ...source, recorded } };
  });
  return { records, damaged, newer };
}
