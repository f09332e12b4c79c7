// Settles what a table is: sure to be a result, doubtful, market data, or about something else.
import { ENOUGH_EVIDENCE, STANDING_RULES, type Weighed } from './rules/standing';
import { CLEAR_LEAD, rank, scoreOf } from './scoring';
import { nameOf } from './vocabulary';

export type Finding =
  | { standing: 'result' }
  | { standing: 'market' }
  | { standing: 'doubtful'; because: string; leansToMarket: boolean }
  | { standing: 'unrelated'; because: string };

export function fileFactsOf(path = ''): Weighed['file'] {
  const [file = '', folder = ''] = path.split('/').reverse();
  const written = file.replace(/\.[^.]+(?:\.gz)?$/, '');
  return { written, name: nameOf(written), folder };
}

export function findStanding(weighed: Weighed): Finding {
  const ranking = rank(STANDING_RULES, weighed);
  const result = scoreOf(ranking, 'result');
  const rival = ranking.find(({ choice }) => choice !== 'result');
  const lead = result - (rival?.score ?? 0);
  if (result >= ENOUGH_EVIDENCE && lead >= CLEAR_LEAD) return { standing: 'result' };
  if (rival && rival.score >= ENOUGH_EVIDENCE && -lead >= CLEAR_LEAD) {
    return rival.choice === 'market' ? { standing: 'market' } : { standing: 'unrelated', because: rival.because };
  }
  return {
    standing: 'doubtful',
    because: rival?.because ?? 'neither a name nor the values show that this is a strategy’s result',
    leansToMarket: rival?.choice === 'market',
  };
}
