import { enforceLimit } from '../core/limits';
import { refuse } from '../core/refusal';

export interface Settings {
  /** The most luck that passes. */
  luckThreshold: number;
  /** The least DSR that is credible. */
  dsrThreshold: number;
  /** The most PBO that passes. */
  pboThreshold: number;
  /** Annual, as a fraction. */
  riskFree: number;
  seed: number;
  anchored?: boolean;
  /** These count rows, blocks or folds. Left out, they follow the frequency and the length of the sample. */
  blocks?: number;
  train?: number;
  test?: number;
  folds?: number;
  purge?: number;
  embargo?: number;
  /** The features' longest lookback; the purge is at least this long. */
  lookback?: number;
}

export const DEFAULT_SETTINGS: Settings = {
  luckThreshold: 0.05,
  dsrThreshold: 0.95,
  pboThreshold: 0.25,
  riskFree: 0,
  seed: 1,
};

const LEAST = { seed: 0, blocks: 2, train: 2, test: 1, folds: 2, purge: 0, embargo: 0, lookback: 0 } as const;

export function requireWhole(name: string, value: number | undefined, least: number): void {
  if (value !== undefined && !(Number.isInteger(value) && value >= least)) {
    refuse('bad-option', `${name} must be a whole number of at least ${least}, not ${value}.`);
  }
}

export function requirePositive(name: string, value: number | null | undefined): void {
  if (value != null && !(Number.isFinite(value) && value >= 1e-6 && value <= 1e12)) {
    refuse('bad-option', `${name} must be a positive number, not ${value}.`);
  }
}

export function requireTrials(trials: number | undefined): void {
  requireWhole('trials', trials, 1);
  enforceLimit('trials', trials ?? 1);
}

/** Fills in the defaults, and refuses what makes no sense. */
export function settle(given: Partial<Settings> = {}): Settings {
  const chosen = Object.entries(given).filter(([, value]) => value !== undefined);
  const settings: Settings = { ...DEFAULT_SETTINGS, ...Object.fromEntries(chosen) };
  for (const name of ['luckThreshold', 'dsrThreshold', 'pboThreshold'] as const) {
    if (!(typeof settings[name] === 'number' && settings[name] > 0 && settings[name] < 1)) {
      refuse('bad-option', `${name} must lie between 0 and 1, not ${settings[name]}.`);
    }
  }
  if (!(typeof settings.riskFree === 'number' && Math.abs(settings.riskFree) < 1)) {
    refuse('bad-option', `The risk-free rate is an annual fraction, such as 0.05 for 5%, not ${settings.riskFree}.`);
  }
  for (const [name, least] of Object.entries(LEAST)) requireWhole(name, settings[name as keyof typeof LEAST], least);
  enforceLimit('blocks', settings.blocks ?? 0);
  enforceLimit('windows', settings.folds ?? 0);
  if (settings.blocks && settings.blocks % 2) refuse('bad-option', `blocks must be even, not ${settings.blocks}.`);
  return settings;
}
