// Rows that a program lines up itself, with spaces or with bars.

const BAR = /[|│┃║]/;

/** A blank line, or one of dashes and box-drawing characters. */
export const isRule = (line: string): boolean => !/[\p{L}\p{N}]/u.test(line) && !/\.\.|…/.test(line);

export function cellsOfLine(line: string): string[] {
  // Padding may come between a figure and its unit.
  const text = line
    .trim()
    .replace(/(?<=\d) +%/g, '%')
    .replace(/\$ +(?=-?\d)/g, '$');
  if (!BAR.test(text)) return text.split(/\s{2,}|\t/);
  return text
    .replace(/^[|│┃║]|[|│┃║]$/g, '')
    .split(BAR)
    .map((cell) => cell.trim());
}
