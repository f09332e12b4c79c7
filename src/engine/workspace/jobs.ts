import { countTrials, logTrials } from './count';
import { ledgerHasNews } from './ledger-file';

export const WORKSPACE_JOBS = {
  countTrials,
  ledgerHasNews,
  logTrials: ({ root, count, note, study }: { root: string; count: number; note: string; study: string }) =>
    logTrials(root, count, note, study),
  saveCorrections: async ({
    root,
    path,
    changes,
  }: {
    root: string;
    path: string;
    changes: Record<string, unknown> | null;
  }) => (await import('./config-edits')).saveCorrections(root, path, changes),
  setCounted: async ({ root, path, counted }: { root: string; path: string; counted: boolean }) =>
    (await import('./config-edits')).setCounted(root, path, counted),
};
