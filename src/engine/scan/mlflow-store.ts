// MLflow's file store. Artifacts are found beside their run: the paths inside meta.yaml are never followed.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { tableOfRecords, type Table } from '../../read/table/table';
import { MLFLOW_TAGS, mlflowRun } from '../../read/tools/mlflow';
import { onDisk, stampOf } from '../files/disk';

const LARGEST_FILE = 2 ** 24;

/** A slash in a key makes a subfolder. Links are left out. */
function filesOf(run: string, folder = ''): string[] {
  return readdirSync(join(run, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (entry.isDirectory()) return /^(?:metrics|params|tags)(?:\/|$)/.test(path) ? filesOf(run, path) : [];
    const wanted =
      path === 'meta.yaml' || /^(?:metrics|params)\//.test(path) || MLFLOW_TAGS.includes(path.replace(/^tags\//, ''));
    return entry.isFile() && wanted ? [path] : [];
  });
}

export function openExperiment(runFolders: string[]): { stamp: string; at: number; read(): Table } {
  const runs = runFolders.map((folder) =>
    onDisk('read', folder, () => ({
      folder,
      files: filesOf(folder).map((path) => ({ path, stats: statSync(join(folder, path)) })),
    })),
  );
  const stats = runs.flatMap(({ files }) => files.map((file) => file.stats));
  const readRun = ({ folder, files }: (typeof runs)[number]): Record<string, unknown> => {
    const small = files.filter((file) => file.stats.size <= LARGEST_FILE);
    return mlflowRun(
      basename(folder),
      new Map(small.map(({ path }) => [path, onDisk('read', path, () => readFileSync(join(folder, path), 'utf8'))])),
    );
  };
  return {
    stamp: stats.map(stampOf).join(),
    at: stats.reduce((latest, { mtimeMs }) => Math.max(latest, mtimeMs), 0),
    read: () => tableOfRecords(runs.map(readRun), { tool: 'MLflow' }),
  };
}
