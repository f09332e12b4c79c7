// What a user can say about a result. The config's keys, the command's flags and the dashboard's messages come from here.
import * as z from 'zod/mini';
import { KINDS, type Kind } from './kinds';

export interface Correction {
  value: z.ZodMiniType;
  /** What the command's help calls the value, as in `--years <y>`. A switch has none. */
  argument?: string;
  about: string;
  /** The value may be the path of a file. */
  mayBePath?: true;
  /** Given for a folder or a study, it holds for each file there that has no value of its own. */
  inherited?: true;
}

const positive = z.number().check(z.positive());
const counting = z.int().check(z.gte(1));

export const CORRECTIONS = {
  column: { value: z.string(), argument: 'name', about: 'The trial to audit, in place of the best.' },
  kind: {
    value: z.enum(Object.keys(KINDS) as Kind[]),
    argument: 'kind',
    about: 'What the numbers are.',
    inherited: true,
  },
  periodsPerYear: { value: positive, argument: 'p', about: 'How many rows make a year.', inherited: true },
  dateOrder: {
    value: z.enum(['day-first', 'month-first']),
    argument: 'order',
    about: 'How to read dates such as 01/02/2024.',
    inherited: true,
  },
  sheet: { value: z.string(), argument: 'name', about: 'The sheet, study or table to read, by name or number.' },
  cell: { value: counting, argument: 'n', about: 'The notebook cell to read, counted from 1.' },
  years: {
    value: positive,
    argument: 'y',
    about: 'The length of the sample behind a table of Sharpe ratios.',
    inherited: true,
  },
  trials: {
    value: counting,
    argument: 'n',
    about: 'The declared trial count. The count on record applies when it is larger.',
    inherited: true,
  },
  benchmark: {
    value: z.string(),
    argument: 'column|file|none',
    about:
      'A column or a file of returns or prices to judge against; cash at an annual rate, as cash:0.04; or none, for returns that are market-neutral or already in excess.',
    mayBePath: true,
    inherited: true,
  },
  regimes: {
    value: z.string(),
    argument: 'column|file',
    about: 'A column or a file of VIX levels or labels. The default is trailing volatility.',
    mayBePath: true,
    inherited: true,
  },
  combined: {
    value: counting,
    argument: 'k',
    about: 'The audited series was built by blending or stacking signals, out of this many candidates.',
  },
  checked: {
    value: z.boolean(),
    about: 'I have checked this result, which looks too good to be true. The report says so.',
  },
  unseenFrom: {
    value: z.string(),
    argument: 'date',
    about: 'The rows from this date on played no part in the choice.',
    inherited: true,
  },
  costBps: {
    value: z.number().check(z.gte(0)),
    argument: 'n',
    about: 'A cost to take off each unit traded, in basis points.',
    inherited: true,
  },
} satisfies Record<string, Correction>;

export type CorrectionName = keyof typeof CORRECTIONS;
export type Corrections = { [Name in CorrectionName]?: z.infer<(typeof CORRECTIONS)[Name]['value']> };

export const CORRECTION_NAMES = Object.keys(CORRECTIONS) as CorrectionName[];

export function correctionNamed(name: CorrectionName): Correction {
  return CORRECTIONS[name];
}

export function described<Schema extends z.ZodMiniType>(schema: Schema, about: string): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.describe(about));
}

export const correctionsSchema = z.strictObject(
  Object.fromEntries(Object.entries(CORRECTIONS).map(([name, { value, about }]) => [name, described(value, about)])),
) as z.ZodMiniType<Corrections>;
