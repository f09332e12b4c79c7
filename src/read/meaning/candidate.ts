// A numeric column with all that is measured of it alone.
import { KINDS, type Kind } from '../../core/kinds';
import { refuse } from '../../core/refusal';
import { quoted, type Column } from '../table/table';
import { looksLikeReturns, profileOf, startsAtRoundSum } from './profile';
import { FORM_RULES, type Described, type Form } from './rules/forms';
import { UNIT_RULES, type Unit } from './rules/units';
import { contenders, rank } from './scoring';
import { nameOf, says, type Name } from './vocabulary';

export interface Candidate extends Described {
  /** The likeliest first. There are several when the column alone does not settle it. */
  forms: Form[];
  /** Each row is another gain or loss, as in a column of returns. */
  isReturnLike: boolean;
  /** A level or a running total. */
  isCurve: boolean;
}

export function candidateOf(column: Column, name: Name = nameOf(column.name)): Candidate {
  const profile = profileOf(column.values);
  const forms = contenders(rank(FORM_RULES, { column, name, profile }));
  const [form] = forms;
  return {
    column,
    name,
    profile,
    forms,
    isReturnLike: form === 'factor' || (form === 'change' && looksLikeReturns(profile)),
    isCurve: !profile.isFlat && (form === 'level' || form === 'total'),
  };
}

const KIND_OF_CHANGE: Record<Unit, Kind> = {
  fraction: 'returns',
  percent: 'percent',
  bps: 'bps',
  log: 'log',
  money: 'pnl',
};

const KIND_OF_TOTAL: Record<Unit, Kind> = {
  fraction: 'cumulative',
  percent: 'cumulative-percent',
  bps: 'cumulative-pnl',
  log: 'cumulative-log',
  money: 'cumulative-pnl',
};

function kindsOfForm(candidate: Candidate, form: Form): Kind[] {
  const { column, name, profile, isCurve } = candidate;
  if (form === 'factor') return ['gross'];
  if (form === 'level') {
    const isEquity = says(name, 'equity', 'balance', 'cumulative', 'strategy') || startsAtRoundSum(profile);
    return [isEquity && !says(name, 'price') ? 'equity' : 'prices'];
  }
  const isTotal = form === 'total';
  const size = isTotal || isCurve ? profile.step : profile.size;
  const units = contenders(rank(UNIT_RULES, { column, name, profile, size, isTotal }));
  return isTotal ? units.map((unit) => KIND_OF_TOTAL[unit]) : [KIND_OF_CHANGE[units[0]]];
}

/** One kind, or several when the column does not settle it. */
export function kindsOf(candidate: Candidate): Kind[] {
  if (candidate.column.kind) return [candidate.column.kind];
  return [...new Set(candidate.forms.flatMap((form) => kindsOfForm(candidate, form)))];
}

export function askKind(name: string, kinds: Kind[]): never {
  const choices = kinds.map((kind) => KINDS[kind]).join(' or ');
  return refuse(
    'ambiguous',
    `${name ? quoted(name) : 'This series'} could be ${choices}, and they give different Sharpe ratios.`,
    { correction: 'kind', answers: kinds.map((value) => ({ label: KINDS[value], value })) },
  );
}
