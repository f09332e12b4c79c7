// Edits that mend a leak, offered only where they cannot break the code.
import type { Arguments } from '../evaluator/values';
import type { Expression, Place } from '../syntax/tree';
import type { Fix } from './timing';

export const TIME_SERIES_SPLIT = {
  name: 'TimeSeriesSplit',
  line: 'from sklearn.model_selection import TimeSeriesSplit',
};

function pointAt({ source }: Place, offset: number): Place {
  return { source, from: offset, to: offset };
}

export function lagFix(position: Expression): Fix {
  const title = 'Lag the position by one bar';
  const [start, end] = [pointAt(position, position.from), pointAt(position, position.to)];
  if (['name', 'attribute', 'subscript', 'call'].includes(position.type))
    return { title, edits: [{ at: end, text: '.shift(1)' }] };
  return {
    title,
    edits: [
      { at: start, text: '(' },
      { at: end, text: ').shift(1)' },
    ],
  };
}

/** Sets a keyword argument, whether or not the call has it. */
export function keywordFix(title: string, { call, hidden }: Arguments, name: string, text: string): Fix | undefined {
  const last = call?.args.at(-1)?.value;
  if (!call || !last || hidden) return undefined;
  const given = call.args.find((item) => item.name === name)?.value;
  if (given) return { title, edits: [{ at: given, text }] };
  // The last argument may stand in brackets, which its own place leaves out.
  const rest = call.source.text.slice(last.to, call.to - 1);
  if (!/^[\s,]*$/.test(rest)) return undefined;
  return { title, edits: [{ at: pointAt(last, last.to), text: `, ${name}=${text}` }] };
}

export function methodFix(title: string, { call }: Arguments, name: string): Fix | undefined {
  const callee = call?.callee;
  if (callee?.type !== 'attribute') return undefined;
  return {
    title,
    edits: [{ at: { ...pointAt(callee, callee.to), from: callee.to - callee.name.length }, text: name }],
  };
}
