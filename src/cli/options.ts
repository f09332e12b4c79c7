import { InvalidArgumentError, Option, type Command } from 'commander';
import { parse } from 'jsonc-parser';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CORRECTION_NAMES, correctionNamed, type CorrectionName, type Corrections } from '../core/corrections';
import { onDisk } from '../engine/files/disk';
import { findRoot } from '../engine/files/paths';
import type { Settings } from '../engine/shared';
import { flagOf } from '../present/escape';

export type Options = Record<string, unknown>;

export function number(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

export function verdictOptions(command: Command): Command {
  return command
    .option('--luck-threshold <p>', 'the most luck that passes (default: 0.05)', number)
    .option('--dsr-threshold <p>', 'the least DSR that is credible (default: 0.95)', number)
    .option('--pbo-threshold <p>', 'the most PBO that passes (default: 0.25)', number)
    .option('--risk-free <annual>', 'the annual risk-free rate, such as 0.05 (default: 0)', number)
    .addOption(
      new Option('--require <verdict>', 'exit with status 1 below this verdict').choices(['credible', 'promising']),
    )
    .option('--details', 'also print how it was worked out')
    .option('--report <file>', 'also write a report: .html, .md or .json');
}

function flagFor(name: CorrectionName): Option {
  const { value, argument, about } = correctionNamed(name);
  const option = new Option(argument ? `${flagOf(name)} <${argument}>` : flagOf(name), about);
  if ('options' in value) return option.choices(value.options as string[]);
  return value.type === 'number' ? option.argParser(number) : option;
}

export function correctionOptions(command: Command, names = CORRECTION_NAMES): Command {
  for (const name of names) command.addOption(flagFor(name));
  return command;
}

export function windowOptions(command: Command): Command {
  return command
    .option('--train <rows>', 'walk-forward: rows to pick on', number)
    .option('--test <rows>', 'walk-forward: rows to hold the pick for', number)
    .option('--anchored', 'walk-forward: always train from the first row')
    .option('--folds <k>', 'purged CV: folds (default: 5)', number)
    .option('--purge <rows>', 'purged CV: rows left out before each fold', number)
    .option('--embargo <rows>', 'purged CV: rows left out after each fold', number)
    .option('--lookback <rows>', 'the features’ longest lookback; the purge is at least this long', number);
}

export function picked(options: Options, names: string[]): Options {
  return Object.fromEntries(names.filter((name) => options[name] !== undefined).map((name) => [name, options[name]]));
}

export function correctionsOf(options: Options): Corrections {
  const corrections = picked(options, CORRECTION_NAMES);
  for (const name of CORRECTION_NAMES.filter((each) => correctionNamed(each).mayBePath)) {
    const value = corrections[name];
    if (typeof value === 'string' && /[./]/.test(value) && existsSync(value)) corrections[name] = resolve(value);
  }
  return corrections;
}

const SHARED_WITH_EDITOR = ['luckThreshold', 'dsrThreshold', 'pboThreshold', 'riskFree'];

/** Flags, over the workspace's VS Code settings, so that both reach the same verdict from the same files. */
export function settingsOf(options: Options, path?: string): Partial<Settings> {
  const root = path && findRoot(path);
  const file = root && join(root, '.vscode', 'settings.json');
  const stored: Options | undefined =
    file && existsSync(file) ? parse(onDisk('read', file, () => readFileSync(file, 'utf8'))) : undefined;
  const editor = Object.fromEntries(SHARED_WITH_EDITOR.map((name) => [name, stored?.[`hurdle.${name}`]]));
  return {
    ...editor,
    ...picked(options, [
      ...SHARED_WITH_EDITOR,
      'seed',
      'blocks',
      'train',
      'test',
      'anchored',
      'folds',
      'purge',
      'embargo',
      'lookback',
    ]),
  };
}
