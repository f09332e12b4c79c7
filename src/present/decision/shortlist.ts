// Which to trade, in words.
import type { Shortlist } from '../../audit/decision/shortlist';
import { count, plural, sharpe } from '../format';

function setSentence(members: number, compared: number, trials: number): string {
  const among = `the ${compared < trials ? 'best ' : ''}${count(compared)} trials`;
  if (members === 1) return `The best stands apart from the rest of ${among}.`;
  if (members === compared) return `None of ${among} can be told from the best.`;
  return `${count(members)} of ${among}, the best included, cannot be told apart.`;
}

export function shortlistFinding({ members, compared, outOfSample }: Shortlist, trials: number): string {
  const set = setSentence(members.length, compared, trials);
  if (!outOfSample) return set;
  const { blend, best, observations, onUnseen } = outOfSample;
  const rows = plural(observations, onUnseen ? 'unseen row' : 'later row');
  return `${set} Chosen on earlier rows, an even blend of that set had Sharpe ${sharpe(blend)} on ${rows}, and the best alone ${sharpe(best)}.`;
}
