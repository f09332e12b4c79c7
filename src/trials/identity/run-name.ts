// What a result's path says about the run that wrote it.
import { SAMPLE_WORDS, sampleNamedIn, wordsOf } from '../../read/meaning/vocabulary';
import type { Source } from '../trial';

const ASPECT_WORDS = new Set(
  (
    'returns return rets ret equity curve nav pnl value values balance portfolio daily weekly monthly ' +
    'trades trade list log logs history stats statistics metrics summary report performance perf results result backtest'
  ).split(' '),
);

/** Each name on the way to a result, without the words that only say which aspect of a run it shows. */
function tellingNames(path: string, part: string | undefined): string[] {
  return [...path.replace(/\.[^./]+(?:\.gz)?$/, '').split('/'), part ?? ''].filter((name) => tellingWords(name));
}

function tellingWords(name: string): string {
  return wordsOf(name)
    .split(' ')
    .filter((word) => !ASPECT_WORDS.has(word))
    .join(' ');
}

/** The same for `ma_5/equity.csv`, `ma_5_trades.csv` and `stats/ma_5.json`. */
export function runKey(path: string, part: string | undefined): string {
  return tellingNames(path, part).map(tellingWords).join('/');
}

/** The last name that tells the run from others, such as `ma_5_100` in `runs/ma_5_100/returns.csv`. */
export function runName(path: string, part: string | undefined): string | undefined {
  return tellingNames(path, part).at(-1);
}

/** What a table may call the run that has a file to itself: the last two telling names, since the last may be an id. */
export function runNames(path: string, part: string | undefined): string[] {
  return tellingNames(path, part).slice(-2).map(tellingWords);
}

/** Spares taking most paths apart. */
const MAY_NAME_SAMPLE = /is|oos|sample|test|train|val|hold|fold|year|live|paper|forward/i;

export interface Sampled {
  /** Such as "test", or "fold 2 train". */
  sample: string;
  /** The same for `train/ma_5.csv` and `test/ma_5.csv`. */
  key: string;
}

/** The part of the data that a source's path or sheet names. */
export function sampled({ path, part }: Pick<Source, 'path' | 'part'>): Sampled | undefined {
  if (!MAY_NAME_SAMPLE.test(`${path} ${part}`)) return undefined;
  const key = runKey(path, part);
  const sample = key.match(SAMPLE_WORDS)?.join(' ');
  return sample ? { sample, key: key.replace(SAMPLE_WORDS, '*') } : undefined;
}

export type Sample = 'train' | 'validation' | 'test' | 'live';

const LIVE_WORDS = /\b(?:live|paper|(?<!walk )forward)(?: (?:trading|traded|test|testing|account))?\b/g;
const LIVE_OR_SAMPLE = new RegExp(`${LIVE_WORDS.source}|${SAMPLE_WORDS.source}`, 'g');

/** By the last mention, since a folder above may be called "test" too. A fold or a year is no sample in this sense. */
export function sampleOf(source: Pick<Source, 'path' | 'part'>): Sample | undefined {
  if (!MAY_NAME_SAMPLE.test(`${source.path} ${source.part}`)) return undefined;
  const mention = runKey(source.path, source.part)
    .match(LIVE_OR_SAMPLE)
    ?.findLast((words) => !/\d/.test(words));
  if (!mention) return undefined;
  if (mention.match(LIVE_WORDS)) return 'live';
  const named = sampleNamedIn(mention);
  return named === 'test' || named === 'validation' ? named : 'train';
}

/** The same for `ma_5/backtest.csv`, `ma_5_train.csv` and `live/ma_5.csv`. */
export function keyWithoutSample({ path, part }: Pick<Source, 'path' | 'part'>): string {
  return runKey(path, part).replace(LIVE_OR_SAMPLE, '').split(/[/ ]/).filter(Boolean).join(' ');
}

export function isHeldOut(source: Pick<Source, 'path' | 'part'>): boolean {
  return (sampleOf(source) ?? 'train') !== 'train';
}
