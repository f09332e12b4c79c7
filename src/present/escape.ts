// Users' text stays text, wherever it is shown.

// eslint-disable-next-line no-control-regex -- terminal escapes, line breaks and marks that reorder text
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

export function plainText(text: string): string {
  return text.replace(CONTROLS, ' ');
}

/** Also stops bare addresses from becoming links, and `$(name)` from becoming an icon. */
export function markdownText(text: string): string {
  return plainText(text).replace(/[\\`*_[\]<>|#!~&$@]|:(?=\S)|(?<=www)\.|^[-+=]/g, '\\$&');
}

export function htmlText(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** For notifications and labels, which render `[text](link)` and `$(icon)` and have no escapes. */
export function labelText(text: string): string {
  return plainText(text).replace(/\]\(|\$\(/g, (pair) => `${pair[0]}\u200b(`);
}

/** The command line's name for a setting or a correction. */
export function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** A word with a line break, or any other control, is spelt out for printf, so that the command stays on one line. */
export function shellWord(word: string): string {
  if (/^[\w./=:@+-]+$/.test(word)) return word;
  if (plainText(word) === word) return singleQuoted(word);
  const inOctal = (control: string): string =>
    Array.from(new TextEncoder().encode(control), (byte) => `\\0${byte.toString(8).padStart(3, '0')}`).join('');
  return `"$(printf %b ${singleQuoted(word.replaceAll('\\', '\\\\').replace(CONTROLS, inOctal))})"`;
}

/**
 * A name for use inside one of our own sentences, which surfaces show unescaped.
 * A name that could be read as markup or as a link gives way to `otherwise`.
 */
export function quotedName(name: string, otherwise: string): string {
  const isPlain = /^[\p{L}\p{N}][\p{L}\p{N}_ .,%/+-]{0,59}$/u.test(name) && !/www\.|[^\p{L}\p{N}]_/iu.test(name);
  return isPlain ? `“${name}”` : otherwise;
}
