// A record is a line, or several where a quoted cell holds line breaks.
import { enforceLimit } from '../../../core/limits';
import { refuse } from '../../../core/refusal';
import { endsInsideQuotes, hasOddQuotes } from './dialect';

export interface RecordJoiner {
  /** Gives undefined until the record is whole. */
  join(line: string): string | undefined;
  isOpen(): boolean;
}

/** A quote that starts a cell, under any of the delimiters, and is the last on its line but for doubled ones. */
const OPENING_QUOTE = /(?:^|[,;|\t ])"[^"]*$/;

/** Without a delimiter, it serves to find one. */
export function recordJoiner(delimiter?: string): RecordJoiner {
  const opensQuote = (line: string): boolean =>
    delimiter === undefined
      ? hasOddQuotes(line) && OPENING_QUOTE.test(line.replaceAll('""', ''))
      : endsInsideQuotes(line, delimiter);
  let pending: string | undefined;
  return {
    isOpen: () => pending !== undefined,
    join(line) {
      const isWhole = pending === undefined ? !opensQuote(line) : hasOddQuotes(line);
      const record = pending === undefined ? line : `${pending}\n${line}`;
      enforceLimit('lineBytes', record.length);
      pending = isWhole ? undefined : record;
      return isWhole ? record : undefined;
    },
  };
}

export function refuseUnclosedQuote(line: number): never {
  return refuse(
    'unreadable',
    `The quote that opens on line ${line} never closes. Close it, or save the file again if it is cut off.`,
  );
}
