import { Command, Option } from 'commander';
import { resolve } from 'node:path';
import { version } from '../../package.json';
import { runJob } from '../engine/jobs';
import type { AuditRequest } from '../engine/request';
import { refuse, type Claim, type PlannedSearch, type SplitMethod, type Verdict } from '../engine/shared';
import { explainPlan } from '../present/explain';
import { reportText, trialsText } from '../present/terminal';
import {
  correctionsOf,
  kindOption,
  number,
  picked,
  readingOptions,
  settingsOf,
  verdictOptions,
  windowOptions,
  type Options,
} from './options';

const MEETS: Record<string, Verdict[]> = { credible: ['credible'], promising: ['credible', 'promising'] };

function print<Result>(options: Options, result: Result, text: (result: Result) => string): void {
  process.stdout.write(`${options.json ? JSON.stringify(result) : text(result)}\n`);
}

async function printAudit(request: AuditRequest, options: Options): Promise<void> {
  const file = options.report as string | undefined;
  const { report } = await (file ? runJob('exportReport', { request, file: resolve(file) }) : runJob('audit', request));
  print(options, report, reportText);
  if (options.require && !MEETS[options.require as string].includes(report.verdict)) {
    process.stderr.write(`The verdict is "${report.verdict}", and "${options.require as string}" is required.\n`);
    process.exitCode = 1;
  }
}

function fileRequest(given: string, options: Options): AuditRequest {
  const path = resolve(given);
  return {
    target: { kind: 'file', path },
    alone: options.alone === true,
    corrections: correctionsOf(options),
    settings: settingsOf(options, path),
  };
}

export function program(): Command {
  const hurdle = new Command('hurdle')
    .description('Is this backtest an edge, or the luckiest of everything you tried?')
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: () => undefined })
    .addHelpText('after', '\nExit status: 0 done, 1 below --require, 2 refused.');
  const command = (usage: string, description: string): Command =>
    hurdle.command(usage).description(description).option('--json', 'print JSON');

  windowOptions(verdictOptions(readingOptions(command('audit <path>', 'audit a file, a notebook or a folder of runs'))))
    .option('--alone', 'count only its own trials, not the workspace’s')
    .option('--trials <n>', 'declare the trial count; the count on record applies when it is larger', number)
    .option('--column <name>', 'the trial to audit (default: the best)')
    .addOption(kindOption())
    .option('--years <y>', 'the sample’s length, for a table of Sharpe ratios', number)
    .option('--blocks <s>', 'PBO: an even number of blocks (default: 16)', number)
    .option('--regimes <column|file>', 'VIX levels or labels (default: trailing volatility)')
    .option('--benchmark <column|file>', 'returns or prices to compare with')
    .option('--seed <n>', 'the bootstrap’s seed (default: 1)', number)
    .action((path: string, options: Options) => printAudit(fileRequest(path, options), options));

  command('trials [path]', 'count the trials under a path, on disk and on the ledger')
    .option('--record', 'add them to .hurdle/ledger.jsonl')
    .option('--history', 'also count the earlier versions of files in git')
    .action(async (path: string | undefined, options: Options) => {
      const request = {
        path: resolve(path ?? '.'),
        record: options.record ? ('create' as const) : undefined,
        history: options.history === true,
      };
      print(options, await runJob('countTrials', request), trialsText);
    });

  verdictOptions(command('claim', 'check a claimed Sharpe ratio, without its returns'))
    .requiredOption('--sharpe <annual>', 'the annual Sharpe ratio', number)
    .requiredOption('--years <y>', 'the sample’s length', number)
    .option('--trials <n>', 'how many were tried', number)
    .option('--periods-per-year <p>', 'returns a year (default: 252)', number)
    .option('--skew <s>', 'the returns’ skew (default: 0)', number)
    .option('--kurtosis <k>', 'their raw kurtosis (default: 3)', number)
    .option('--spread <annual>', 'the standard deviation of the trials’ Sharpe ratios', number)
    .action((options: Options) => {
      const claim = picked(options, [
        'sharpe',
        'years',
        'trials',
        'periodsPerYear',
        'skew',
        'kurtosis',
        'spread',
      ]) as unknown as Claim;
      return printAudit({ target: { kind: 'claim', claim }, settings: settingsOf(options) }, options);
    });

  command('plan', 'how many trials the data affords, and how much data the trials need')
    .option('--years <y>', 'the data at hand', number, 5)
    .option('--trials <n>', 'the trials planned', number, 100)
    .option('--sharpe <annual>', 'the Sharpe ratio hoped for', number, 1)
    .action(async (options: Options & PlannedSearch) =>
      print(options, await runJob('plan', options), (plan) => explainPlan(plan).join('\n')),
    );

  windowOptions(
    readingOptions(command('splits [path]', 'print train and test row indices as JSON, for scikit-learn’s cv=')),
  )
    .option('--rows <n>', 'the number of rows, in place of a file', number)
    .addOption(new Option('--method <method>').choices(['purged', 'combinatorial', 'walk-forward']).default('purged'))
    .action(
      async (
        path: string | undefined,
        options: Options & { method: SplitMethod; rows?: number; periodsPerYear?: number },
      ) => {
        const { method, rows, periodsPerYear } = options;
        if ((path === undefined) === (rows === undefined)) refuse('bad-option', 'Give either a file or --rows.');
        const splits = await (rows === undefined
          ? runJob('splits', { request: fileRequest(path ?? '', options), method })
          : runJob('splitsOfRows', { rows, method, periodsPerYear, settings: settingsOf(options) }));
        process.stdout.write(`${splits}\n`);
      },
    );

  return hurdle;
}
