import path from 'node:path';
import { runJob } from '../../src/engine/jobs';
import { sharpe } from './simulate';
import { workspace } from './workspace';

export const count = (folder) => runJob('countTrials', { path: folder });
export const totalOf = async (files) => (await count(workspace(files))).total;
export const audit = async (folder, name, rest = {}) =>
  (await runJob('audit', { target: { kind: 'file', path: path.join(folder, name) }, ...rest })).report;
export const annual = (column, days = 252) => sharpe(column) * Math.sqrt(days);
