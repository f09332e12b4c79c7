// A column in its table, as the rules of roles see it.
import type { Candidate } from '../../candidate';
import type { Neighbours } from '../../neighbours';
import type { Rule } from '../../scoring';
import { namesMeasure, says } from '../../vocabulary';

export type Role = 'strategy' | 'benchmark' | 'rate' | 'position' | 'turnover' | 'cost' | 'flow' | 'other';

export interface Placed extends Candidate {
  self: Candidate;
  table: Neighbours;
}

export type RoleRule = Rule<Placed, Role>;

export const isMoving = ({ isReturnLike, isCurve }: Candidate): boolean => isReturnLike || isCurve;

export const isUnnamed = ({ name }: Candidate): boolean => !namesMeasure(name) && !says(name, 'strategy');

export const hasOthers = ({ table }: Placed): boolean => table.all.length > 1;

export function isSameAs({ self, table }: Placed, matches: (other: Candidate) => boolean): boolean {
  return table.sameSeries.get(self)?.some(({ other }) => matches(other)) ?? false;
}
