/** Why two sightings are taken for one trial, with the words that the Trials view and the terminal show. */
export const LINK_RULES = {
  unchanged: 'the same file, unchanged',
  'run-id': 'the tool gives them one run id',
  'same-returns': 'the same returns',
  'last-day': 'the same returns but for the last day',
  longer: 'the same returns, with more days at one end',
  rolled: 'the same returns, on a period that has rolled on',
  'revised-day': 'the same returns but for a revised day',
  resampled: 'the same returns at another frequency',
  logarithms: 'the same returns in logarithms',
  score: 'the same score to many digits',
  'total-return': 'the same total return to many digits',
  parameters: 'the same parameters and rounded score',
  name: 'the same name and rounded score',
  'log-id': 'the same id and rounded score',
  'run-files': 'files of one run, by their names',
  samples: 'one variant on different samples, by the files’ names',
  breakdown: 'a breakdown of the strategy of that name',
  pieces: 'consecutive pieces of one run',
  live: 'a live record that starts after its backtest ends',
  'search-size': 'a search of the size that the notebook shows',
} as const;

export type LinkRule = keyof typeof LINK_RULES;
