import { Option, type Command } from 'commander';
import { resolve } from 'node:path';
import { refuse } from '../../core/refusal';
import { runJob } from '../../engine/jobs';
import { findRoot } from '../../engine/files/paths';
import { trialsText, versionsText } from '../../present/trials';
import { print, subcommand } from '../command';
import { number, type Options } from '../options';
import { runWithProgress } from '../progress';

interface TrialOptions extends Options {
  log?: number;
  note?: string;
  study?: string;
  strike?: string;
  restore?: string;
  reason?: string;
  ownStudy?: string | true;
}

/** Returns whether it changed anything beyond recording, after which the whole workspace is shown. */
async function edit(path: string, options: TrialOptions): Promise<boolean> {
  const { log, note, study, strike, restore, reason, ownStudy, migrate } = options;
  const id = strike ?? restore;
  if (log === undefined && (note ?? study) !== undefined) refuse('bad-option', '--note and --study go with --log.');
  if (id === undefined && reason !== undefined) refuse('bad-option', '--reason goes with --strike or --restore.');
  if (migrate) await runJob('migrateLedger', { path });
  if (ownStudy) await runJob('addStudy', { path, name: ownStudy === true ? undefined : ownStudy });
  if (log !== undefined) await runJob('logTrials', { path, count: log, note: note ?? '', study });
  if (id !== undefined)
    await runJob('strikeTrials', { path, id, reason: reason ?? '', restore: restore !== undefined });
  return [migrate, ownStudy, log, id].some((given) => given !== undefined);
}

export function trialCommands(hurdle: Command): void {
  subcommand(hurdle, 'trials [path]', 'count the trials under a path, on disk and on the ledger')
    .option('--record', 'add them to the ledger in .hurdle')
    .option('--history', 'also count the earlier versions of files in git')
    .option('--versions', 'list the ledger’s entries, with their ids')
    .option('--log <n>', 'add tries that left no file', number)
    .option('--note <text>', 'with --log: what they were')
    .option('--study <name>', 'with --log: their study (default: the path’s)')
    .option('--strike <id>', 'take a logged entry or a recorded version out of the count')
    .addOption(new Option('--restore <id>', 'count a struck-out entry again').conflicts('strike'))
    .option('--reason <text>', 'with --strike or --restore: why')
    .option('--own-study [name]', 'judge the folder on its own from now on, as a study')
    .option('--migrate', 'rewrite a ledger of format 1 in the smaller format 2')
    .action(async (given: string | undefined, options: TrialOptions) => {
      const path = resolve(given ?? '.');
      const shown = (await edit(path, options)) ? (findRoot(path) ?? path) : path;
      const request = {
        path: shown,
        record: options.record ? ('create' as const) : undefined,
        history: options.history === true,
      };
      print(options, await runWithProgress('countTrials', request), options.versions ? versionsText : trialsText);
    });
}
