// Tells, without reading any file, whether a workspace is as it was. Watchers lose events.
import { join } from 'node:path';
import type { Work } from '../../core/work';
import { scopeOf } from '../../trials/scope';
import { digest } from '../../trials/trial';
import { stampOf, statOf } from '../files/disk';
import { stampOfTables } from '../files/parsed-file';
import { configPath } from '../files/paths';
import { openExperiment } from '../scan/mlflow-store';
import { walk } from '../scan/walk';
import { readConfig } from './config-file';
import { ledgerFiles, stampOfLedger } from './ledger-files';

export interface Revision {
  /** Of the results and the config. */
  files: string;
  /** Hurdle's own recording changes this too. */
  ledger: string;
}

export function revisionOf(root: string, work: Work): Revision {
  const { files, experiments, nested } = walk(root, '', scopeOf(readConfig(root)).isExcluded, work);
  const stamps = [
    ...files.map((path) => `${path} ${stampOfTables(join(root, path))}`),
    ...[...experiments.values()].map((runs) => openExperiment(runs.map((run) => join(root, run))).stamp),
    ...['', ...nested].map((folder) => stampOf(statOf(configPath(join(root, folder))))),
    ...nested.map((folder) => stampOfLedger(ledgerFiles(join(root, folder)))),
  ];
  return { files: digest(stamps.join()), ledger: stampOfLedger(ledgerFiles(root)) };
}
