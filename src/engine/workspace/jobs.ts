import type { Work } from '../../core/work';
import { relativePath, storageFolder } from '../files/paths';
import type { WorkspaceRequest } from '../request';
import type { CorrectionEdit } from './config-edits';
import { countTrials } from './count';
import { logTrials, migrateLedger, strikeTrials } from './entries';
import { ledgerHasNews } from './record';
import { revisionOf } from './revision';
import { rootOf } from './workspace';

export const WORKSPACE_JOBS = {
  countTrials,
  logTrials,
  strikeTrials,
  migrateLedger,
  revisionOf: ({ root }: { root: string }, work: Work) => revisionOf(root, work),
  ledgerHasNews: ({ root, storage }: { root: string; storage?: string }) =>
    ledgerHasNews(root, storage && storageFolder(root, storage)),
  saveCorrections: async (edit: CorrectionEdit) => (await import('./config-edits')).saveCorrections(edit),
  setCounted: async ({ root, path, counted }: { root: string; path: string; counted: boolean }) =>
    (await import('./config-edits')).setCounted(root, path, counted),
  async addStudy(request: WorkspaceRequest & { name?: string }) {
    const root = rootOf(request);
    await (await import('./config-edits')).addStudy(root, relativePath(root, request.path), request.name);
  },
};
