import type { Command } from 'commander';
import { resolve } from 'node:path';
import { runJob } from '../../engine/jobs';
import { leaksText } from '../../present/leaks';
import { print, subcommand } from '../command';
import type { Options } from '../options';

export function leakCommands(hurdle: Command): void {
  subcommand(hurdle, 'leaks [path]', 'find look-ahead in Python scripts and notebooks').action(
    async (path: string | undefined, options: Options) => {
      const report = await runJob('leaksUnder', { path: resolve(path ?? '.'), from: process.cwd() });
      print(options, report, leaksText);
      if (report.findings.length) process.exitCode = 1;
    },
  );
}
