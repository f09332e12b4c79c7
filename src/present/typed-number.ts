// Numbers as people type them into a field.

/** `1,000`, `1 000` and `1_000` are a thousand. `2,5` and `0,125` have a decimal comma. Undefined for no number. */
export function typedNumber(typed: string): number | undefined {
  const text = typed.trim().replace('−', '-');
  const isGrouped = /^[-+]?[1-9]\d{0,2}(?:[,\s_']\d{3})+(?:\.\d*)?$/.test(text);
  const plain = isGrouped ? text.replace(/[,\s_']/g, '') : text.replace(',', '.');
  return plain && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}
