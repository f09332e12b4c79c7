// The signs behind a suspect verdict, in words.
import type { Suspicion } from '../audit/suspicions/suspicion';
import { quotedName } from './escape';
import { count, percent, plural, sharpe } from './format';
import type { Explanation } from './view';

const ANSWER = 'If you have, answer “I have checked this” (--checked).';

export function explainSuspicion(sign: Suspicion): Explanation {
  switch (sign.kind) {
    case 'leak-in-code': {
      const { path, cell, line, message } = sign.finding;
      const source = cell === undefined ? quotedName(path, 'the script that saves it') : `cell ${cell}`;
      return {
        headline: 'Suspect: look-ahead in the code',
        why: `Line ${line} of ${source} uses the future, and these returns come from it. ${message}`,
        change: 'Mend that line and run again. If it is right as it stands, mark it “# hurdle: ignore”.',
      };
    }
    case 'follows-own-row':
      return {
        headline: 'Suspect: look-ahead in the data',
        why: `${quotedName(sign.position, 'The position')} earns the move of its own row and turns with that move in ${percent(sign.hitRate)} of its ${count(sign.changes)} changes, which no forecast can: shift it by one row and run again.`,
        change: 'Returns from a position that is set before the move that it earns, as with signal.shift(1).',
      };
    case 'gone-a-row-later':
      return {
        headline: 'Suspect: possible look-ahead',
        why: `${quotedName(sign.position, 'The position')} earns the move of its own row, and one row later its Sharpe ratio is ${sharpe(sign.delayed)}: check that it is known before that move.`,
        change: `Shift the position by one row and run again, or make sure that it already is. ${ANSWER}`,
      };
    case 'too-good':
      return {
        headline: 'Suspect: too good to be true',
        why: `Its Sharpe ratio is surely above ${sharpe(sign.least)}, which daily or slower returns seldom honestly reach: look for look-ahead, stale prices and missing costs.`,
        change: `Rule out look-ahead, stale prices and missing costs. ${ANSWER}`,
      };
    case 'few-losses':
      return {
        headline: 'Suspect: it hardly ever loses',
        why: `It has ${sign.losses ? `only ${count(sign.losses)}` : 'no'} losing ${sign.losses === 1 ? 'row' : 'rows'}, so its risk does not show: look for open losses left out, smoothed prices, or a crash that has not come yet.`,
        change: `Mark open positions to market, or test on a longer sample. ${ANSWER}`,
      };
    case 'contradicted':
      return {
        headline: 'Suspect: it did not hold up on unseen data',
        why: `Its Sharpe ratio was ${sharpe(sign.before)} in the backtest and ${sharpe(sign.after)} on the unseen rows from ${sign.since}, which noise does not explain: look for overfitting, a leak or missing costs, and do not trade it.`,
        change: 'A new rule, tested on other unseen rows: these have now been seen.',
      };
    case 'dead': {
      const subject = sign.of === 'alpha' ? 'The Sharpe ratio of its alpha' : 'Its Sharpe ratio';
      return {
        headline: 'Suspect: the edge has died',
        why: `${subject} was ${sharpe(sign.before)} until ${sign.since} and ${sharpe(sign.after)} since: find what changed then, and do not trade on the old record.`,
        change: `An edge on the rows since ${sign.since} alone.`,
      };
    }
  }
}

export function rollingCaption(sign: Extract<Suspicion, { kind: 'dead' }>): string {
  return `The Sharpe ratio of the last ${plural(sign.windowRows, 'row')} at each date, and its level before and after the break at ${sign.since}.`;
}
