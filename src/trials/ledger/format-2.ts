// Format 2, which the files in .hurdle/ledger/ hold: a JSON object a line, each a record. See docs/ledger.md.
import * as z from 'zod/mini';
import { parseLine, type LedgerRecord, type ParsedRecords } from './records';
import { packTrials, unpackTrials } from './trial-codec';

const VERSION = 2;

const text = z.optional(z.string());
const study = z.optional(z.object({ name: z.string(), globs: z.array(z.string()) }));
const numberColumn = z.union([z.number(), z.object({ least: z.optional(z.number()), data: z.string() })]);
const common = { v: z.literal(VERSION), at: z.iso.datetime() };

const lineSchema = z.discriminatedUnion('type', [
  z.object({
    ...common,
    type: z.literal('trials'),
    id: z.string(),
    savedAt: z.iso.datetime(),
    path: z.string(),
    part: text,
    why: z.string(),
    doubt: text,
    study,
    migrated: z.optional(z.literal(true)),
    size: z.int().check(z.gte(1)),
    texts: z.record(z.string(), z.optional(z.union([z.string(), z.object({ deflated: z.string() })]))),
    numbers: z.record(z.string(), z.optional(numberColumn)),
    signatures: z.record(z.string(), z.optional(z.array(z.nullable(numberColumn)))),
  }),
  z.object({ ...common, type: z.enum(['strike', 'restore']), id: z.string(), reason: z.string() }),
  z.object({ ...common, type: z.literal('move'), from: z.string(), to: z.string(), left: study }),
  z.object({ ...common, type: z.literal('files'), digests: z.record(z.string(), z.string()) }),
]);

type Line = z.infer<typeof lineSchema>;

const timeText = (at: number): string => new Date(at).toISOString();

function lineOf(record: LedgerRecord): Line {
  const [v, at] = [VERSION, timeText(record.at)] as const;
  switch (record.type) {
    case 'trials': {
      const { part, why, doubt, trials, at: savedAt = record.at } = record.source;
      const { id, path, study: named, format } = record.source.recorded;
      const about = { id, savedAt: timeText(savedAt), path, part, why, doubt, study: named };
      return { v, type: record.type, at, ...about, migrated: format === 1 || undefined, ...packTrials(trials) };
    }
    case 'strike':
    case 'restore':
      return { v, type: record.type, at, id: record.id, reason: record.reason };
    case 'move':
      return { v, type: record.type, at, from: record.from, to: record.to, left: record.left };
    case 'files':
      return { v, type: record.type, at, digests: record.digests };
  }
}

function recordOf(line: Line): LedgerRecord | undefined {
  const at = Date.parse(line.at);
  if (line.type !== 'trials') return { ...line, at };
  const { id, path, part, why, doubt } = line;
  const recorded = { id, at, path, study: line.study, format: line.migrated ? 1 : 2 } as const;
  try {
    const source = { path, part, why, doubt, at: Date.parse(line.savedAt), recorded, trials: unpackTrials(line) };
    return { type: 'trials', at, source };
  } catch {
    // Its columns do not unpack.
    return undefined;
  }
}

export function parseFormat2(content: string): ParsedRecords {
  const parsed: ParsedRecords = { records: [], damaged: [], newer: false };
  content.split('\n').forEach((written, index) => {
    if (!written.trim()) return;
    const value = parseLine(written.trim());
    const { data: line } = lineSchema.safeParse(value);
    const record = line && recordOf(line);
    if (record) parsed.records.push(record);
    else if (typeof value?.v === 'number' && value.v > VERSION) parsed.newer = true;
    else parsed.damaged.push(index + 1);
  });
  return parsed;
}

/** Starts with a line break, so that it cannot run into a line that a killed writer left unfinished. */
export function format2Lines(records: LedgerRecord[]): string {
  return `\n${records.map((record) => JSON.stringify(lineOf(record))).join('\n')}\n`;
}
