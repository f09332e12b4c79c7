// What a result's path says about the run that wrote it.
import { SAMPLE_WORDS, saysHeldOut, wordsOf } from '../../read/meaning/vocabulary';
import type { Source } from '../trial';

const SIDE_WORDS = new Set(
  (
    'returns return rets ret equity curve nav pnl value values balance portfolio daily weekly monthly ' +
    'trades trade list log logs history stats statistics metrics summary report performance perf results result backtest'
  ).split(' '),
);

/** Each name on the way to a result, without the words that only say which side of a run it shows. */
function tellingNames(path: string, part: string | undefined): string[] {
  return [...path.replace(/\.[^./]+(?:\.gz)?$/, '').split('/'), part ?? ''].filter((name) => tellingWords(name));
}

function tellingWords(name: string): string {
  return wordsOf(name)
    .split(' ')
    .filter((word) => !SIDE_WORDS.has(word))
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

export interface Sampled {
  /** Such as "test", or "fold 2 train". */
  sample: string;
  /** The same for `train/ma_5.csv` and `test/ma_5.csv`. */
  key: string;
}

/** The part of the data that a source's path or sheet names. */
export function sampled({ path, part }: Pick<Source, 'path' | 'part'>): Sampled | undefined {
  // Spares taking most paths apart.
  if (!/is|oos|sample|test|train|val|hold|fold|year/i.test(`${path} ${part}`)) return undefined;
  const key = runKey(path, part);
  const sample = key.match(SAMPLE_WORDS)?.join(' ');
  return sample ? { sample, key: key.replace(SAMPLE_WORDS, '*') } : undefined;
}

/** By the last mention, since a folder above may be called "test" too. */
export function isHeldOut(source: Pick<Source, 'path' | 'part'>): boolean {
  const mentions = sampled(source)?.sample.match(SAMPLE_WORDS);
  return saysHeldOut(mentions?.findLast((words) => !/\d/.test(words)) ?? '');
}
