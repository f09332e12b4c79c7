// What the ledger holds, whatever format it is stored in.
import { digest, type Recorded, type Source, type StudyName, type Trial } from '../trial';

export type RecordedSource = Source & { recorded: Recorded };

/** A file or a folder that was renamed or moved. */
export interface Move {
  from: string;
  to: string;
  /** The study that it thereby left. */
  left?: StudyName;
}

/** Times are epoch milliseconds. */
export type LedgerRecord =
  | { type: 'trials'; at: number; source: RecordedSource }
  | { type: 'strike' | 'restore'; at: number; id: string; reason: string }
  | ({ type: 'move'; at: number } & Move)
  /** By these a file is known again under another name. */
  | { type: 'files'; at: number; digests: Record<string, string> };

export interface ParsedRecords {
  records: LedgerRecord[];
  /** Lines that could not be read, counted from 1. They stay in the file. */
  damaged: number[];
  /** Whether a later version of Hurdle has written to it. */
  newer: boolean;
}

const ID_LENGTH = 10;

function figureOf(trial: Trial): number | undefined {
  if (trial.kind === 'series') return trial.series.sharpe;
  return trial.kind === 'row' ? trial.score?.value : trial.count;
}

/** Two writers that record the same saving of a file give it the same id. */
export function recordId({ path, part, at, trials }: Source): string {
  const ends = [trials[0], trials[trials.length - 1]].map((trial) => `${trial.name} ${trial.runId} ${figureOf(trial)}`);
  return digest([path, part, Math.floor(at ?? 0), trials.length, ...ends].join('\n')).slice(0, ID_LENGTH);
}

export function parseLine(line: string): { v?: unknown } | undefined {
  try {
    return JSON.parse(line) ?? undefined;
  } catch {
    return undefined;
  }
}
