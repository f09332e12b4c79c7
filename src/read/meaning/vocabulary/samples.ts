// Names for parts of a history: training and test data, folds, years and regimes.

const IN_SAMPLE = 'is|in ?sample|train|training';
const VALIDATION = 'val|valid|validation';
const TESTED = 'oos|out (?:of )?sample|outofsample|test|testing|hold ?out';
const WHOLE = 'full|all|overall|total|combined';

/** Each mention of a part of the data. A bare year is none, since it may be a seed or the date of a run. */
export const SAMPLE_WORDS = new RegExp(
  `\\b(?:(?:${IN_SAMPLE}|${TESTED}|${VALIDATION})(?: set| period)?|fold ?\\d+|year (?:19|20)\\d\\d)\\b`,
  'g',
);

export type Sample = 'whole' | 'training' | 'validation' | 'test';

const SAMPLE_PATTERNS: [Sample, RegExp][] = [
  ['test', new RegExp(`\\b(?:${TESTED})\\b`)],
  ['validation', new RegExp(`\\b(?:${VALIDATION})\\b`)],
  ['training', new RegExp(`\\b(?:${IN_SAMPLE})\\b`)],
  ['whole', new RegExp(`\\b(?:${WHOLE})\\b`)],
];

/** The part of the data that a name mentions, as "oos sharpe" mentions the test data. */
export function sampleNamedIn(words: string): Sample | undefined {
  return SAMPLE_PATTERNS.find(([, pattern]) => pattern.test(words))?.[0];
}

export function saysHeldOut(words: string): boolean {
  const sample = sampleNamedIn(words);
  return sample === 'test' || sample === 'validation';
}

const YEAR = '(?:19|20)\\d\\d';
const BREAKDOWNS = [
  `(?:${IN_SAMPLE}|${TESTED}|${VALIDATION}|${WHOLE}|gross|net)(?: set| period| sample| metrics| stats| results?)?`,
  `(?:(?:${IN_SAMPLE}|${TESTED}|${WHOLE}|pre|post|since) )?${YEAR}(?: (?:to )?(?:${YEAR}|\\d\\d|now|present)| ?[qh]\\d)?`,
  '(?:fold|split|wf) ?\\d+',
  `(?:metrics|stats|results) (?:${YEAR}|${IN_SAMPLE}|${TESTED})|walk ?forward (?:oos|metrics|stats|results)`,
  '(?:first|second|1st|2nd) half',
  'bull|bear|sideways',
  '(?:by|per) (?:year|month|quarter|fold|period|regime)',
  '(?:yearly|annual|monthly) (?:metrics|stats|results)',
  'yearly|folds|regimes|walk ?forward',
];
const BREAKDOWN = new RegExp(`^(?:${BREAKDOWNS.join('|')})$`);

/** A stretch or a view of one strategy's history, such as a year, a fold or the test period. */
export function isBreakdownName(words: string): boolean {
  return BREAKDOWN.test(words);
}

export function isWindowName(words: string): boolean {
  return /^(?:(?:wf|oos|test) )?(?:window|fold|split)(?: id| idx| no| number)?$/.test(words);
}
