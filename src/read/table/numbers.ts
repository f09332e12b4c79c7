/** The marks that group thousands in a cell that could be read both ways, such as 1,234 or 1.234. */
export type GroupMarks = ',' | '.' | ',.';

const MISSING = /^(?:|\.|-{1,3}|[–—?]|#?n\/?a|n\.a\.?|-?nan%?|nat|null|none|nil|missing|<na>)$/i;
const PLAIN = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const UNITS = /[\p{Sc}%]|(?<![a-z])(?:USDT?|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|(?:US|R|C|A|HK)(?=\$))(?![a-z])/giu;
const SPACED_GROUPS = /(?<=\d)[\s'’_](?=\d{3}(?!\d))/g;
const EITHER_WAY = /^[1-9]\d{0,2}([.,])\d{3}$/;
const COMMA_GROUPED = /^[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?$/;
const POINT_GROUPED = /^[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$/;
/** `12.2021` and `2021.12` in a first column are months, and say nothing of the decimal mark. */
const DOTTED_MONTH = /^(?:[01]?\d\.(?:19|20)\d\d|(?:19|20)\d\d\.[01]\d)$/;
const LONGEST = 64;
/** By how many numbers one decimal mark must lead for the rest to go unread. */
const SETTLING_LEAD = 5;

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
  const grouping = groupingMarkIn(digits, groups);
  const plain = (grouping ? digits.replaceAll(grouping, '') : digits).replace(',', '.');
  return PLAIN.test(plain) ? sign * Number(plain) : NaN;
}

function groupingMarkIn(digits: string, groups: GroupMarks): string | undefined {
  const mark = EITHER_WAY.exec(digits)?.[1];
  if (mark) return groups.includes(mark) ? mark : undefined;
  if (COMMA_GROUPED.test(digits)) return ',';
  return POINT_GROUPED.test(digits) ? '.' : undefined;
}

/** Undefined for what is no number with a mark, and for one that can be read both ways. */
function decimalMarkIn(cell: unknown): ',' | '.' | undefined {
  if (typeof cell !== 'string' || !/[.,]/.test(cell) || Number.isNaN(parseNumber(cell.trim()))) return undefined;
  const digits = PLAIN.test(cell) ? cell.replace(/^[+-]/, '') : undress(cell).digits;
  if (EITHER_WAY.test(digits)) return undefined;
  return POINT_GROUPED.test(digits) || (digits.includes(',') && !COMMA_GROUPED.test(digits)) ? ',' : '.';
}

/** The first numbers that can be read only one way settle those that cannot. */
export function groupMarksOf(rows: Iterable<unknown[]>, otherwise: GroupMarks): GroupMarks {
  let commaLead = 0;
  for (const cells of rows) {
    const isDated = typeof cells[0] === 'string' && DOTTED_MONTH.test(cells[0]);
    for (const cell of isDated ? cells.slice(1) : cells) {
      const mark = decimalMarkIn(cell);
      if (mark) commaLead += mark === ',' ? 1 : -1;
      if (Math.abs(commaLead) === SETTLING_LEAD) return commaLead > 0 ? '.' : ',';
    }
  }
  if (commaLead === 0) return otherwise;
  return commaLead > 0 ? '.' : ',';
}
