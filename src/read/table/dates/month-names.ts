// The names of months and weekdays, which Intl knows for each language.

/** Names are in lower case, without accents or dots. */
export interface Language {
  /** From 1. */
  months: Map<string, number>;
  weekdays: Set<string>;
}

const LOCALES = (
  'de fr es pt it nl pl ru tr sv da nb fi cs sk hu ro uk el id ms de-AT es-PE ca bg hr sl sr sr-Latn et lv lt is ' +
  'af sq he ar hi'
).split(' ');
/** Spreadsheets write these, and Intl does not. */
const OTHER_SPELLINGS: Record<string, [string, number][] | undefined> = { de: [['mrz', 3]], 'de-AT': [['mrz', 3]] };
const SHORTEST_ABBREVIATION = 3;

export function plainWord(word: string): string {
  return word
    .normalize('NFD')
    .replace(/[\p{M}.]/gu, '')
    .toLowerCase()
    .replaceAll('ı', 'i');
}

/** `december`, `decembe` and so on down to `dec`. So `decay` is no month. */
function abbreviationsOf(name: string): string[] {
  const abbreviations = [name];
  for (let end = name.length - 1; end >= SHORTEST_ABBREVIATION; end--) abbreviations.push(name.slice(0, end));
  return abbreviations;
}

/** `monthNames` lists the names of each month. A start that two months share, as `jui` in French, is neither's. */
function languageOfNames(monthNames: string[][], weekdayNames: string[]): Language {
  const months = new Map<string, number>();
  monthNames.forEach((names, place) => {
    for (const start of names.flatMap(abbreviationsOf)) {
      const isShared = months.has(start) && months.get(start) !== place + 1;
      months.set(start, isShared ? 0 : place + 1);
    }
  });
  // A whole name outranks the start of a longer one: Czech has both `cerven` and `cervenec`.
  monthNames.forEach((names, place) => names.forEach((name) => months.set(name, place + 1)));
  return { months, weekdays: new Set(weekdayNames.flatMap(abbreviationsOf)) };
}

/** Written out, since the first use of Intl costs a fifth of a small audit. */
export const ENGLISH = languageOfNames(
  'january february march april may june july august september october november december'
    .split(' ')
    .map((name) => [name]),
  'monday tuesday wednesday thursday friday saturday sunday'.split(' '),
);

function languageOfLocale(locale: string): Language {
  const monthNames = Array.from({ length: 12 }, (): string[] => []);
  const weekdayNames = new Set<string>();
  for (const length of ['long', 'short'] as const) {
    // Many languages spell a month one way before a year and another after a day.
    for (const rest of [{ year: 'numeric' }, { day: 'numeric', weekday: length }] as const) {
      const format = new Intl.DateTimeFormat(locale, { ...rest, month: length, calendar: 'gregory', timeZone: 'UTC' });
      // The first days of a year's months fall on all seven weekdays.
      monthNames.forEach((names, month) => {
        for (const { type, value } of format.formatToParts(Date.UTC(2021, month, 1))) {
          if (type === 'month') names.push(plainWord(value).replace(/^d(?:e |’)/, ''));
          if (type === 'weekday') weekdayNames.add(plainWord(value).replace(/-feira$/, ''));
        }
      });
    }
  }
  for (const [name, month] of OTHER_SPELLINGS[locale] ?? []) monthNames[month - 1].push(name);
  return languageOfNames(monthNames, [...weekdayNames]);
}

const languages = new Map<string, Language>();

/** The first language whose months and weekdays include every one of these plain words. */
export function languageOf(words: string[]): Language | undefined {
  const hasAll = ({ months, weekdays }: Language): boolean =>
    words.every((word) => months.get(word) || weekdays.has(word));
  if (hasAll(ENGLISH)) return ENGLISH;
  for (const locale of LOCALES) {
    const language = languages.get(locale) ?? languageOfLocale(locale);
    languages.set(locale, language);
    if (hasAll(language)) return language;
  }
  return undefined;
}

/** From 1; 0 for what is no month's name in English. */
export function monthOf(name: string): number {
  return ENGLISH.months.get(plainWord(name.trim())) ?? 0;
}

/** From 1, in the language that has most of the names as months; 0 for the others, such as `Year` and `YTD`. */
export function monthsOfNames(names: string[]): number[] {
  const words = names.map((name) => plainWord(name.trim()));
  const distinct = [...new Set(words)].filter((word) => /^\p{L}+$/u.test(word));
  // A calendar has its twelve months side by side, with a few other columns before or after them.
  const middle = distinct.length > 12 ? distinct.slice(distinct.length - 12, 12) : distinct;
  const { months } = (middle.length >= 3 && languageOf(middle)) || ENGLISH;
  return words.map((word) => months.get(word) ?? 0);
}
