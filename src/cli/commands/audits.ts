import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { refuse } from '../../core/refusal';
import { runJob } from '../../engine/jobs';
import type { AuditRequest } from '../../engine/request';
import type { Claim, PlannedSearch, SplitMethod, Verdict } from '../../engine/shared';
import { problemText } from '../../present/exposure';
import { explainPlan } from '../../present/plan';
import { reportText } from '../../present/terminal';
import { print, subcommand } from '../command';
import {
  correctionOptions,
  correctionsOf,
  number,
  picked,
  settingsOf,
  verdictOptions,
  windowOptions,
  type Options,
} from '../options';
import { runWithProgress } from '../progress';
import { compareCommand } from './compare';

const MEETS: Record<string, Verdict[]> = { credible: ['credible'], promising: ['credible', 'promising'] };

async function printAudit(request: AuditRequest, options: Options): Promise<void> {
  const file = options.report as string | undefined;
  const { report } = await (file
    ? runWithProgress('exportReport', { request, file: resolve(file) })
    : runWithProgress('audit', request));
  // A stored choice that cannot be used leaves the verdict standing. A flag that cannot is a mistake in the command.
  const unusable = report.references?.problems.find(({ role }) => options[role] !== undefined);
  if (unusable) refuse(unusable.code, problemText(unusable));
  print(options, report, () => reportText(report, options.details === true));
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

function auditCommand(hurdle: Command): void {
  const command = subcommand(hurdle, 'audit <path>', 'audit a file, a notebook or a folder of runs');
  windowOptions(verdictOptions(correctionOptions(command)))
    .option('--alone', 'count only its own trials, not the workspace’s')
    .option('--blocks <s>', 'PBO: an even number of blocks (default: 16)', number)
    .option('--seed <n>', 'the bootstrap’s seed (default: 1)', number)
    .action((path: string, options: Options) => printAudit(fileRequest(path, options), options));
}

function claimCommand(hurdle: Command): void {
  const command = subcommand(hurdle, 'claim', 'check a claimed Sharpe ratio, without its returns');
  verdictOptions(correctionOptions(command, ['combined', 'checked']))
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
        'combined',
        'checked',
      ]) as unknown as Claim;
      return printAudit({ target: { kind: 'claim', claim }, settings: settingsOf(options) }, options);
    });
}

function planCommand(hurdle: Command): void {
  subcommand(hurdle, 'plan', 'how many trials the data affords, and how much data the trials need')
    .option('--years <y>', 'the data at hand', number, 5)
    .option('--trials <n>', 'the trials planned', number, 100)
    .option('--sharpe <annual>', 'the true Sharpe ratio hoped for', number, 1)
    .option('--power <p>', 'the chance with which it should pass (default: 0.8)', number)
    .option('--luck-threshold <p>', 'the most luck that passes (default: 0.05)', number)
    .action(async (options: Options & PlannedSearch) =>
      print(options, await runJob('plan', options), (plan) => explainPlan(plan).join('\n')),
    );
}

function splitsCommand(hurdle: Command): void {
  const command = subcommand(
    hurdle,
    'splits [path]',
    'print train and test row indices as JSON, for scikit-learn’s cv=',
  );
  windowOptions(correctionOptions(command, ['periodsPerYear', 'dateOrder', 'sheet', 'cell']))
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
}

export function auditCommands(hurdle: Command): void {
  for (const addCommand of [auditCommand, claimCommand, compareCommand, planCommand, splitsCommand]) addCommand(hurdle);
}
