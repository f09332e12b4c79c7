import type { CorrectionEdit } from './config-edits';
import { countTrials, logTrials } from './count';
import { ledgerHasNews } from './ledger-file';

export const WORKSPACE_JOBS = {
  countTrials,
  ledgerHasNews,
  logTrials: ({ root, count, note, study }: { root: string; count: number; note: string; study: string }) =>
    logTrials(root, count, note, study),
  saveCorrections: async (edit: CorrectionEdit) => (await import('./config-edits')).saveCorrections(edit),
  setCounted: async ({ root, path, counted }: { root: string; path: string; counted: boolean }) =>
    (await import('./config-edits')).setCounted(root, path, counted),
};
