import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import type { Side } from '../../engine/audit/compare';
import { comparisonText } from '../../present/decision/comparison';
import { print, subcommand } from '../command';
import { correctionOptions, correctionsOf, number, settingsOf, type Options } from '../options';
import { runWithProgress } from '../progress';

/** `FILE` or `FILE:COLUMN`. Either may hold colons, so the file is the longest start that exists. */
function sideOf(text: string): Side | undefined {
  if (existsSync(text)) return { path: resolve(text) };
  for (let colon = text.lastIndexOf(':'); colon > 0; colon = text.lastIndexOf(':', colon - 1)) {
    if (existsSync(text.slice(0, colon))) return { path: resolve(text.slice(0, colon)), column: text.slice(colon + 1) };
  }
  return undefined;
}

function sidesOf(first: string, second: string, third: string | undefined): [Side, Side] {
  const own = sideOf(first) ?? { path: resolve(first) };
  const { path } = own;
  if (third !== undefined) {
    return [
      { path, column: second },
      { path, column: third },
    ];
  }
  const isMissingFile = extname(second) === extname(path);
  return [own, sideOf(second) ?? (isMissingFile ? { path: resolve(second) } : { path, column: second })];
}

export function compareCommand(hurdle: Command): void {
  const about = 'compare two Sharpe ratios: two files, FILE:COLUMN for either, or one file and two of its columns';
  const command = subcommand(hurdle, 'compare <a> <b> [c]', about);
  correctionOptions(command, ['kind', 'periodsPerYear', 'dateOrder', 'sheet', 'regimes', 'costBps'])
    .option('--risk-free <annual>', 'the annual risk-free rate, such as 0.05 (default: 0)', number)
    .option('--seed <n>', 'the bootstrap’s seed (default: 1)', number)
    .action(async (first: string, second: string, third: string | undefined, options: Options) => {
      const sides = sidesOf(first, second, third);
      const request = { sides, corrections: correctionsOf(options), settings: settingsOf(options, sides[0].path) };
      print(options, await runWithProgress('compare', request), comparisonText);
    });
}
