// Look-ahead in the code that is being typed, or that lies under a path.
import { basename, dirname } from 'node:path';
import type { Finding } from '../../code/leaks';
import type { Source } from '../../code/syntax/tree';
import { speaksOfTrading } from '../../code/trading';
import { refusalOf, refuse } from '../../core/refusal';
import type { Work } from '../../core/work';
import type { LeakReport } from '../../present/leaks';
import { statOf } from '../files/disk';
import { relativePath } from '../files/paths';
import { codeFilesUnder, fitsLimit, isCodeFile, sourcesOf } from './code-files';

export type { Finding, Location } from '../../code/leaks';

export async function leaksInSources({ sources }: { sources: Source[] }): Promise<Finding[]> {
  if (!fitsLimit(sources) || !sources.some(({ text }) => speaksOfTrading(text))) return [];
  return (await import('../../code/leaks')).findLeaks(sources);
}

/** The report's paths are from `from`. In a folder, a file that cannot be read is listed and the rest are still read. */
export async function leaksUnder({ path, from }: { path: string; from?: string }, work: Work): Promise<LeakReport> {
  const stats = statOf(path);
  if (!stats) refuse('unreadable', `Cannot read ${basename(path)}: there is no such file or folder.`);
  if (!stats.isDirectory() && !isCodeFile(path))
    refuse('unsupported', `${basename(path)} is not Python. Give a .py file, a notebook or a folder.`);
  const files = stats.isDirectory() ? codeFilesUnder(path).sort() : [path];
  const report: LeakReport = { findings: [], read: 0, unread: [] };
  for (const file of files) {
    work.step('Reading code');
    const shown = relativePath(from ?? dirname(path), file);
    try {
      for (const { cell, line, kind, message, sure, related } of await leaksInSources({
        sources: await sourcesOf(file),
      })) {
        const places = related.map((place) => ({ cell: place.cell, line: place.line }));
        report.findings.push({ path: shown, cell, line, kind, message, sure, related: places });
      }
      report.read++;
    } catch (error) {
      if (!stats.isDirectory()) throw error;
      report.unread.push({ path: shown, reason: refusalOf(error).message });
    }
  }
  return report;
}
