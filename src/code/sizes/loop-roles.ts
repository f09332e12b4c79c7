// What a loop runs over: variants of a strategy, assets, or something that makes no trials.
import type { LoopRole, LoopStep } from '../evaluator/run';
import { anyItemOf, asList, sizeOf } from '../evaluator/sequences';
import { contentsOf, is, partsOf, type Data, type Value } from '../evaluator/values';
import { namesIn, textOf } from '../syntax/tree';
import { isSeries } from '../timing/timing';
import { namesAsset, namesDate, namesRepetition } from '../timing/vocabulary';

const DRAWS_SUBPLOTS = /subplot|\baxe?s?\s*\[|\baxe?s\.(?:flat|ravel)/;
const DRAWS_PARAMETERS = /\b(?:random|rng|rs)\.(?:randint|integers|choice|uniform|random|rand|dirichlet|randrange)\(/;
const RESAMPLES_DATA = /\b(?:shuffle|permutation|normal|standard_normal|randn)\(|replace\s*=\s*True|boot|len\(\w*ret/i;
const RUNS_BACKTEST = /(?:backtest|simulat|strategy)\w*\(|\brun\(/i;
const TICKER = /^[A-Z0-9^][A-Z0-9.=/^-]{1,11}$/;
const INDICATOR = /^(?:[SEWH]?MA|[DT]EMA|RSI|MACD|BB|ATR|ADX|CCI|OBV|MOM|ROC)$/;
/** Names that say nothing of what they hold. */
const PLAIN_NAME = /^(?:[a-z_]|idx|name|label|key)$/;

/** A series, a mask or a figure is an earlier result, and no parameter. */
function holdsResults(value: Value): boolean {
  const isResult = ({ timing, statistic }: Data): boolean =>
    isSeries(timing) || Boolean(statistic ?? timing.stance) || timing.peeks.length > 0;
  return contentsOf(value).some((part) => is(part, 'data') && !part.made && isResult(part));
}

/** The body reads something by this name, as in `prices[i]` or `results[name]`. */
function looksUpBy(name: string, code: string): boolean {
  return new RegExp(`\\[(?:\\s*:\\s*,)?\\s*(?:f["'][^\\]{]*\\{)?${name}\\b[^\\]]*\\](?!\\s*=[^=])`).test(code);
}

function isTicker(value: Value): boolean {
  return typeof value === 'string' && TICKER.test(value) && !INDICATOR.test(value);
}

/** `n_days` is a window's length, where `day` and `start_date` are points in time. */
function isPointInTime(name: string): boolean {
  return /^(?:start|end)$/.test(name) || (/^[a-z]+$|date|start|end/i.test(name) && namesDate(name));
}

function roleByNames({ target, iterable }: LoopStep): LoopRole {
  const own = namesIn(target).filter((name) => !PLAIN_NAME.test(name) && !/^\w\d$/.test(name));
  if (!own.length) {
    const sources = namesIn(iterable);
    if (sources.some(namesAsset)) return 'assets';
    return sources.some(namesRepetition) ? 'other' : 'variants';
  }
  if (own.every(namesAsset)) return 'assets';
  return own.every((name) => namesRepetition(name) || isPointInTime(name)) ? 'other' : 'variants';
}

function isOverRows({ iterable, sequence }: LoopStep): boolean {
  if (sizeOf(sequence)) return false;
  return (is(sequence, 'data') && isSeries(sequence.timing)) || /\blen\(|\.shape\b|\.iter/.test(textOf(iterable));
}

export function roleOf(loop: LoopStep): LoopRole {
  const { at, target, iterable, sequence } = loop;
  const code = textOf(at);
  const list = asList(sequence);
  const first = list.items?.[0] ?? anyItemOf(list);
  if (iterable.type === 'unknown' || DRAWS_SUBPLOTS.test(code) || isOverRows(loop)) return 'other';
  if (holdsResults(is(sequence, 'dict') ? sequence : first)) return 'other';
  if (list.range && RESAMPLES_DATA.test(code)) return 'other';
  if (list.range && DRAWS_PARAMETERS.test(code)) return 'variants';
  const names = namesIn(target).filter((name) => name !== '_');
  const mentions = namesIn(at);
  const isUsed = (name: string): boolean => mentions.indexOf(name) !== mentions.lastIndexOf(name);
  if (!list.grid && !names.some(isUsed)) return 'other';
  const items = is(first, 'list') ? partsOf(first) : [first];
  if (items.every(isTicker)) return 'assets';
  const isRowIndex = list.range && /^[it]$/.test(names[0]) && !/\blen\(/.test(textOf(iterable));
  const isKey = items.every((item) => typeof item === 'string') && !RUNS_BACKTEST.test(code);
  return (isRowIndex || isKey) && looksUpBy(names[0] ?? '_', code) ? 'other' : roleByNames(loop);
}
