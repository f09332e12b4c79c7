// .hurdle/config.json. Its JSON schema in the package is generated from this one.
import * as z from 'zod/mini';
import { parseJson } from '../read/formats/json/text';
import { KINDS, type Kind } from '../read/meaning/kinds';
import { refuse } from '../core/refusal';

export const CONFIG_VERSION = 1;

function described<Schema extends z.ZodMiniType>(schema: Schema, description: string): z.ZodMiniOptional<Schema> {
  return z.optional(schema).check(z.describe(description));
}

const globs = z.array(z.string().check(z.minLength(1), z.maxLength(1000)));
const positive = z.number().check(z.positive());

export const correctionsSchema = z.strictObject({
  column: described(z.string(), 'The trial to audit, in place of the best.'),
  kind: described(z.enum(Object.keys(KINDS) as Kind[]), 'What the numbers are.'),
  periodsPerYear: described(positive, 'How many rows make a year.'),
  dateOrder: described(z.enum(['day-first', 'month-first']), 'How to read dates such as 01/02/2024.'),
  sheet: described(z.string(), 'The sheet, study or table to read, by name or number.'),
  cell: described(z.int().check(z.gte(1)), 'The notebook cell to read, counted from 1.'),
  years: described(positive, 'The length of the sample behind a table of Sharpe ratios.'),
  trials: described(
    z.int().check(z.gte(1)),
    'The declared trial count. The count on record applies when it is larger.',
  ),
  benchmark: described(z.string(), 'A column, or a file in the workspace.'),
  regimes: described(z.string(), 'A column of VIX levels or labels, or such a file in the workspace.'),
});

export const configSchema = z.strictObject({
  $schema: z.optional(z.string()),
  version: described(z.literal(CONFIG_VERSION), 'The format of this file.'),
  exclude: described(globs, 'Files, folders and globs whose trials do not count.'),
  include: described(globs, 'Doubtful files whose trials do count.'),
  studies: described(
    z.record(z.string(), globs),
    'Named globs that keep unrelated research apart. A file belongs to the first study that matches it.',
  ),
  readings: described(z.record(z.string(), correctionsSchema), 'Corrections, by the path of the file or folder.'),
});

export type Corrections = z.infer<typeof correctionsSchema>;
export type Config = z.infer<typeof configSchema>;

export function parseConfig(text: string): Config {
  const value = parseJson(text, '.hurdle/config.json');
  if (Number((value as Config | null)?.version) > CONFIG_VERSION) {
    refuse('unsupported', '.hurdle/config.json was written by a newer version of Hurdle. Update Hurdle.');
  }
  const parsed = configSchema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const where = [...issue.path, ...(issue.code === 'unrecognized_keys' ? issue.keys : [])].join('.');
  return refuse(
    'unreadable',
    `.hurdle/config.json has ${issue.code === 'unrecognized_keys' ? 'an unknown key' : 'a wrong value'} at "${where}". Open it in VS Code to see what is allowed.`,
  );
}
