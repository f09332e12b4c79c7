import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { enforceLimit } from '../../core/limits';
import { refuse } from '../../core/refusal';
import { ledgerLines, parseLedger, type Ledger } from '../../trials/ledger/format-1';
import type { Source } from '../../trials/trial';
import { onDisk, prepareStore, refuseLinks, stampOf, statOf } from '../files/disk';
import { ledgerPath } from '../files/paths';

let latest: { key: string; ledger: Ledger } | undefined;

/** For each ledger, the stamp up to which `ledgerHasNews` has nothing to tell. */
const told = new Map<string, string>();

/** Whether it has changed since this was last asked, other than by this thread recording files that are on disk. */
export function ledgerHasNews(path: string): boolean {
  const [before, now] = [told.get(path), stampOf(statOf(path))];
  told.set(path, now);
  return before !== now;
}

export function hasLedger(root: string): boolean {
  return existsSync(ledgerPath(root));
}

export function readLedger(root: string): Ledger {
  const path = ledgerPath(root);
  refuseLinks(path);
  const stats = statOf(path);
  enforceLimit('unpackedBytes', stats?.size ?? 0);
  const key = `${path} ${stampOf(stats)}`;
  if (latest?.key !== key) {
    const content = stats ? onDisk('read', path, () => readFileSync(path, 'utf8')) : '';
    latest = { key, ledger: parseLedger(content, latest?.ledger) };
  }
  // Counting only the lines that this version knows would give a count that is too low.
  if (latest.ledger.newer)
    refuse(
      'unsupported',
      '.hurdle/ledger.jsonl holds trials from a newer version of Hurdle, and is left as it is. Update Hurdle.',
    );
  return latest.ledger;
}

/**
 * One appending write, which the operating system keeps whole among other writers. No lock is needed: when two
 * writers add the same trial, reading merges the two lines.
 */
export function appendToLedger(root: string, sources: Source[]): void {
  const path = ledgerPath(root);
  readLedger(root);
  prepareStore(path);
  const attributes = join(dirname(path), '.gitattributes');
  refuseLinks(attributes);
  const [before, lines] = [statOf(path), ledgerLines(sources)];
  onDisk('write', path, () => {
    // Git then keeps the lines of both branches, with no conflict.
    if (!existsSync(attributes)) writeFileSync(attributes, 'ledger.jsonl merge=union\n');
    appendFileSync(path, lines, { flush: true });
  });
  const after = statOf(path);
  const wroteAlone = after?.size === (before?.size ?? 0) + Buffer.byteLength(lines);
  if (
    wroteAlone &&
    told.get(path) === stampOf(before) &&
    sources.every((source) => source.path && !source.unsaved && !source.past)
  )
    told.set(path, stampOf(after));
}
