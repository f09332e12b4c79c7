// A program's output as lines, without what loggers, warnings and progress bars add.

// eslint-disable-next-line no-control-regex -- terminal colours
const COLOURS = /\x1b\[[\d;]*[mKA]/g;
const LEVEL = '(?:DEBUG|INFO|SUCCESS|WARNING|WARN|ERROR)';
const STAMP = '\\[?(?:\\d{4}-\\d\\d-\\d\\d[ T])?\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d+)?Z?\\]?';
const LOGGER = `(?:[\\w.]+ [-|] )?\\[?${LEVEL}\\]?(?::[\\w.]+:| *\\| [\\w.<>]+:[\\w<>]+:\\d+ -| *[-|:](?= ))?`;
/** A bare time is a prefix only in brackets or before a level, since a table's row may start with one. */
const PREFIX = new RegExp(`^(?:(?:${STAMP}[ |-]*)?${LOGGER}|(?=\\[)${STAMP}|${STAMP} [-|]) ?`);
const PROGRESS = /\d%\|.*\||^\[\*+.*completed$/;
const WARNING = /:\d+: \w*Warning: /;

const LONGEST_LINE = 2000;

export const withoutColours = (text: string): string => text.replace(COLOURS, '');

/** Each dict of a list, or of a dict of dicts, gets a line of its own. Noise becomes a blank line. */
export function linesOf(text: string): string[] {
  const lines = withoutColours(text).split(/\r?\n|(?<=\}), (?=\{|'[^'\n]{0,80}': \{)/);
  return lines.map((written, at) => {
    const line = written.slice(written.lastIndexOf('\r') + 1);
    if (line.length > LONGEST_LINE) return '';
    // Under a warning, Python quotes the line of code that caused it.
    const isQuoted = line.startsWith('  ') && WARNING.test(lines[at - 1] ?? '') && /[=(]/.test(line);
    return isQuoted || WARNING.test(line) || PROGRESS.test(line) ? '' : line.replace(PREFIX, '');
  });
}

/** Hurdle's own report, printed or saved, is no further trial. */
export const isOwnReport = (text: string): boolean => /\bhurdle\b/i.test(text) && /\bluck\b/i.test(text);
