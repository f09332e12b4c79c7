// The lines that Optuna prints while a study runs. Its stores are read by database.ts and journal.ts.
import type { Json } from '../../formats/json/text';
import { tableOfRecords, type Table } from '../../table/table';

const TRIAL_LINE =
  /\bTrial (\d+) (finished|pruned|failed)(?: with values?: \[?([^\s,\]]+))?(?:[^\n{]{0,200}parameters: \{([^\n}]*)\})?/g;
const PARAMETER = /'([^']+)': '?([^,']*)/g;
const STATES: Record<string, string> = { finished: 'COMPLETE', pruned: 'PRUNED', failed: 'FAIL' };

function trialOfLine([, number, outcome, value, params = '']: RegExpMatchArray): Json {
  const trial: Json = { number, value, state: STATES[outcome] };
  for (const [, name, cell] of params.matchAll(PARAMETER)) trial[`params_${name}`] = cell;
  return trial;
}

export function optunaLog(text: string): Table[] {
  const logged = Array.from(text.matchAll(TRIAL_LINE), trialOfLine);
  // A failure is logged twice: once with its parameters, once with its value.
  const trials = logged.filter(({ state, number }, at) => state !== 'FAIL' || number !== logged[at - 1]?.number);
  return trials.length ? [tableOfRecords(trials, { name: 'Optuna log', tool: 'Optuna' })] : [];
}
