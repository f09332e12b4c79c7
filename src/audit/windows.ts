// Window lengths: the daily defaults, scaled to the frequency and shortened to fit the sample.
import { enforceLimit } from '../core/limits';
import { plural } from '../core/plural';
import { refuse } from '../core/refusal';
import { evenCuts } from '../stats/resampling/block-sums';
import type { PurgePlan } from '../stats/resampling/purged-cv';
import type { WalkForwardPlan } from '../stats/resampling/walk-forward';
import type { Settings } from './settings';

const LEAST_TRAINING_ROWS = 10;

/** The rows that span as long as `days` trading days. Without a frequency, rows are taken as days. */
export function rowsOfDays(days: number, periodsPerYear: number | null): number {
  return Math.max(1, Math.round((days * (periodsPerYear ?? 252)) / 252));
}

/** Null when the sample is too short for the defaults. Lengths that the user chose and that cannot fit are refused. */
export function walkForwardPlan(
  rows: number,
  periodsPerYear: number | null,
  settings: Settings,
): WalkForwardPlan | null {
  const train = settings.train ?? Math.min(Math.max(36, rowsOfDays(252, periodsPerYear)), Math.floor(rows / 2));
  const test = settings.test ?? Math.min(Math.max(5, Math.round(train / 4), Math.ceil(rows / 1000)), rows - train);
  if (settings.train === undefined && settings.test === undefined && train < LEAST_TRAINING_ROWS) return null;
  if (train > rows - 2) {
    refuse(
      'bad-option',
      `A train window of ${train} rows does not fit in ${rows}. The largest that fits is ${rows - 2}.`,
    );
  }
  if (test > rows - train) {
    refuse(
      'bad-option',
      `A test window of ${plural(test, 'row')} does not fit after ${train} of ${rows}. The largest that fits is ${rows - train}.`,
    );
  }
  enforceLimit('windows', (rows - train) / test);
  return { train, test, anchored: settings.anchored ?? false };
}

export function purgePlan(rows: number, periodsPerYear: number | null, settings: Settings): PurgePlan | null {
  const { folds = 5, lookback = 0 } = settings;
  const chosen = [settings.folds, settings.purge, settings.embargo, settings.lookback].some(
    (value) => value !== undefined,
  );
  if (!chosen && rows < 2 * LEAST_TRAINING_ROWS) return null;
  if (folds > rows / 2) {
    refuse('bad-option', `${folds} folds do not fit in ${rows} rows. The most that fit is ${Math.floor(rows / 2)}.`);
  }
  const purge = Math.max(lookback, settings.purge ?? Math.min(rowsOfDays(21, periodsPerYear), Math.floor(rows / 12)));
  const embargo = settings.embargo ?? Math.min(rowsOfDays(10, periodsPerYear), Math.floor(rows / 24));
  const room = Math.max(0, rows - evenCuts(rows, folds)[1] - 2);
  if (purge + embargo > room) {
    refuse(
      'bad-option',
      `A purge of ${plural(purge, 'row')} and an embargo of ${embargo} leave nothing to train on. The largest that fit add up to ${room}.`,
    );
  }
  return { folds, purge, embargo };
}
