// The market data at hand: columns beside the strategy, and the workspace's files.
import { dirname, resolve } from 'node:path';
import type { Benchmark, NamedReturns } from '../../../audit/evidence';
import { averageOf, followedMarkets, type Market } from '../../../audit/luck/following';
import { isAdditive } from '../../../core/kinds';
import { refusalOf } from '../../../core/refusal';
import { interpret } from '../../../read/meaning/reading';
import { isBenchmarkName, wordsOf } from '../../../read/meaning/vocabulary';
import { isCash } from '../../../stats/series/alpha';
import { moments } from '../../../stats/series/moments';
import { pair } from '../../../stats/series/paired';
import { statOf } from '../../files/disk';
import type { AuditInputs } from '../inputs';
import { aligner } from './align';
import { openFile, type ReferenceFile } from './file';
import { inExcess, type Subject } from './subject';

/** Workspaces hold hundreds of megabytes of prices, of which only the likeliest are read. */
const MOST_FILES = 60;
const MOST_BYTES = 24 * 2 ** 20;
const MOST_SERIES = 600;
/** The search ends at a market that is correlated this closely with the audited series. */
const CLOSE_ENOUGH = 0.95;
/** A market must cover this share of the audited rows. */
const LEAST_COVER = 0.8;
/** From this many assets on, their average stands for their market. */
const LEAST_FOR_AVERAGE = 5;
/** Positions are held against this many of the closest markets. */
const MOST_TRADED = 10;

/** These move with markets, but cannot be held. */
const NOT_HELD = /\b(?:v?vix\w*|vxn|volatility|yields?|rates?|volume|high|low)\b/;
const PRICE_WORDS = /\b(?:adj|adjusted|open|close|last|prices?|px|returns?|ret|log|pct|change)\b/g;

/** `file` is given for the columns of another file, and goes into their names. */
export function marketsAmong(series: NamedReturns[], file?: string): Market[] {
  const held = series.filter(({ name }) => !NOT_HELD.test(wordsOf(name)));
  return held.map(({ name, returns }) => {
    const asset = wordsOf(name).replace(PRICE_WORDS, '').trim();
    const inFile = held.length > 1 ? `${file} › ${name}` : file;
    return { name: file && inFile ? inFile : name, returns, asset: `${file} ${asset}` };
  });
}

/** A file's series of returns or prices, on the audit's rows. */
export function seriesIn({ table, corrections }: ReferenceFile, subject: Subject): NamedReturns[] {
  const reading = interpret(table, corrections);
  const align = aligner(reading, subject.inputs.clock);
  const all = [...reading.series, ...reading.benchmarks].filter(({ kind }) => !isAdditive(kind));
  return all.slice(0, MOST_SERIES).map(({ name, returns }) => {
    const withInterest = returns.map((value, row) => value + (reading.rate?.values[row] ?? 0));
    return { name, returns: inExcess(align(withInterest), subject) };
  });
}

function sharedFolders(a: string, b: string): number {
  const [first, second] = [dirname(a).split('/'), dirname(b).split('/')];
  const differs = first.findIndex((name, depth) => name !== second[depth]);
  return differs < 0 ? first.length : differs;
}

/** First the files that share a word with the audited name, then those named as a market, then the nearest. */
export function likeliestMarkets({ markets, placement }: AuditInputs, column: string): string[] {
  const wordsIn = (path: string): string => wordsOf(path.replace(/^.*\/|\..*$/g, ''));
  const own = new Set(`${wordsOf(placement.path)} ${wordsOf(column)}`.split(' '));
  const scored = markets.flatMap((path) => {
    const words = wordsIn(path);
    if (path === placement.path || NOT_HELD.test(words)) return [];
    const each = words.split(' ');
    const isMentioned = each.some((word) => /\D{2}/.test(word) && own.has(word));
    const isMarket = each.some(isBenchmarkName) || each.includes('index');
    return { path, score: 200 * Number(isMentioned) + 100 * Number(isMarket) + sharedFolders(path, placement.path) };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ path }) => path);
}

/** A file that cannot be read or joined is passed over, since nobody chose it. */
async function marketsInFile(path: string, subject: Subject): Promise<Market[]> {
  const { placement } = subject.inputs;
  try {
    const file = await openFile(placement, resolve(placement.root, path), subject.work);
    return marketsAmong(seriesIn(file, subject), path);
  } catch (error) {
    if (refusalOf(error).code === 'cancelled') throw error;
    return [];
  }
}

/** Adds the average of many assets, which a picker of stocks follows more closely than any one of them. */
export function withAverage(markets: Market[]): Market[] {
  const assets = [...new Map(markets.map((market) => [market.asset, market])).values()];
  if (assets.length < LEAST_FOR_AVERAGE) return markets;
  return [...markets, { name: `the average of ${assets.length} assets`, returns: averageOf(assets), asset: '' }];
}

export interface FoundMarkets {
  benchmark: Benchmark | undefined;
  /** The closest markets as their files have them, never shifted by a row. */
  assets: NamedReturns[];
}

export async function findInWorkspace(subject: Subject): Promise<FoundMarkets> {
  const { inputs, audited, work } = subject;
  if (!inputs.clock.times) return { benchmark: undefined, assets: [] };
  const { observations } = moments(audited.returns);
  const usable: { market: Market; correlation: number }[] = [];
  let bytesLeft = MOST_BYTES;
  for (const path of likeliestMarkets(inputs, audited.name).slice(0, MOST_FILES)) {
    const size = statOf(resolve(inputs.placement.root, path))?.size ?? Infinity;
    if (size > bytesLeft) continue;
    bytesLeft -= size;
    work.step('Finding the benchmark');
    for (const market of await marketsInFile(path, subject)) {
      const { first, correlation } = pair(audited.returns, market.returns);
      if (first.observations >= LEAST_COVER * observations && !isCash(market.returns)) {
        usable.push({ market, correlation: Math.abs(correlation) });
      }
    }
    if (usable.length >= MOST_SERIES || usable.some(({ correlation }) => correlation >= CLOSE_ENOUGH)) break;
  }
  const markets = usable.sort((a, b) => b.correlation - a.correlation).map(({ market }) => market);
  const benchmark = followedMarkets(withAverage(markets), audited.returns);
  return { benchmark, assets: markets.slice(0, MOST_TRADED) };
}
