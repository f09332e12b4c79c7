// What Hurdle itself has printed or exported. It repeats trials, and holds none.
import { VERDICTS } from '../../present/explain';

const MARKS = Object.values(VERDICTS).map(({ mark }) => `${mark} `);
/** A report names its input first, and a shell's log may put the command before that. */
const LINES_BEFORE_VERDICT = 4;

const REPORT_JSON = /^\s*\{\s*"schemaVersion": ?1,[^]*"(?:verdict|luck)":/;
const COUNT_JSON = /^\s*\{\s*"total": ?\d+,[^]*"studies": ?\[/;
const COUNT_TEXT = /^At least [\d,]+ trials?\. The count is a lower bound/m;

/** By the first few thousand characters of a file. */
export function isOwnOutput(head: string): boolean {
  const lines = head.split('\n', LINES_BEFORE_VERDICT + 1);
  const hasVerdict = lines.some((line) => MARKS.some((mark) => line.startsWith(mark)));
  return (
    (hasVerdict && /\bhurdle\b/i.test(head)) ||
    [REPORT_JSON, COUNT_JSON, COUNT_TEXT].some((pattern) => pattern.test(head))
  );
}
