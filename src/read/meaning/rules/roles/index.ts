// What each column is to its table. Points add up: a name is worth about 4, the look of the values 2 to 4, and
// arithmetic between columns 8 or more.
import { AGAINST } from './against';
import { FOR_A_BENCHMARK } from './benchmark';
import type { RoleRule } from './placed';
import { FOR_A_STRATEGY } from './strategy';
import { FOR_A_WORKING_COLUMN } from './working';

export type { Role } from './placed';

export const ROLE_RULES: RoleRule[] = [...FOR_A_STRATEGY, ...FOR_A_BENCHMARK, ...FOR_A_WORKING_COLUMN, ...AGAINST];
