/** The marks that group thousands in a cell that could be read both ways, such as 1,234 or 1.234. */
export type GroupMarks = ',' | '.' | ',.';

const MISSING = /^(?:|\.|-{1,3}|[–—?]|#?n\/?a|n\.a\.?|-?nan%?|nat|null|none|nil|missing|<na>)$/i;
const PLAIN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const UNITS = /[\p{Sc}%]|(?<![a-z])(?:USDT?|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|(?:US|R|C|A|HK)(?=\$))(?![a-z])/giu;
const SPACED_GROUPS = /(?<=\d)[\s'’_](?=\d{3}(?!\d))/g;
const EITHER_WAY = /^[1-9]\d{0,2}([.,])\d{3}$/;
const COMMA_GROUPED = /^[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?$/;
const POINT_GROUPED = /^[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$/;
const LONGEST = 64;

export function isMissing(text: string): boolean {
  return text.length < 8 && MISSING.test(text);
}

/** The digits of a number without its sign, brackets, units and spaces. */
function undress(text: string): { digits: string; sign: number } {
  const bare = text.replace(UNITS, '').replace(SPACED_GROUPS, '').replace(/[−–]/g, '-').trim();
  const negative = /^\((.*)\)$|^-(.*)$|^(.*)-$/.exec(bare);
  const digits = negative ? (negative[1] ?? negative[2] ?? negative[3]) : bare.replace(/^\+/, '');
  return { digits: digits.trim(), sign: negative ? -1 : 1 };
}

/** NaN unless the trimmed text is one finite number. A percent sign is dropped, and the figure kept as written. */
export function parseNumber(text: string, groups: GroupMarks = ','): number {
  if (text.length > LONGEST) return NaN;
  const value = groups === ',' && PLAIN.test(text) ? Number(text) : parseDressed(text, groups);
  return Number.isFinite(value) ? value : NaN;
}

function parseDressed(written: string, groups: GroupMarks): number {
  // Names and dates are told at a glance.
  if (!/[\d\uff10-\uff19]/.test(written) || /\d[-/:]\d/.test(written)) return NaN;
  const { digits, sign } = undress(written.replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC')));
  if (/^[+-]/.test(digits)) return NaN;
  const mark = EITHER_WAY.exec(digits)?.[1];
  const grouping = mark
    ? groups.includes(mark)
      ? mark
      : ''
    : COMMA_GROUPED.test(digits)
      ? ','
      : POINT_GROUPED.test(digits)
        ? '.'
        : '';
  const plain = (grouping ? digits.replaceAll(grouping, '') : digits).replace(',', '.');
  return PLAIN.test(plain) ? sign * Number(plain) : NaN;
}

/** The first numbers that can be read only one way settle those that cannot. */
export function groupMarksOf(rows: Iterable<unknown[]>, otherwise: GroupMarks): GroupMarks {
  let lead = 0;
  for (const cells of rows) {
    for (const cell of cells) {
      if (typeof cell !== 'string' || !/[.,]/.test(cell) || Number.isNaN(parseNumber(cell.trim()))) continue;
      const digits = PLAIN.test(cell) ? cell.replace(/^[+-]/, '') : undress(cell).digits;
      if (EITHER_WAY.test(digits)) continue;
      const commaIsDecimal = POINT_GROUPED.test(digits) || (digits.includes(',') && !COMMA_GROUPED.test(digits));
      lead += commaIsDecimal ? 1 : -1;
      if (Math.abs(lead) === 5) return lead > 0 ? '.' : ',';
    }
  }
  return lead === 0 ? otherwise : lead > 0 ? '.' : ',';
}
