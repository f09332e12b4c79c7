// .hurdle/config.json. Its JSON schema in the package is generated from this one.
import * as z from 'zod/mini';
import { correctionsSchema, described } from '../core/corrections';
import { refuse } from '../core/refusal';
import { parseJson } from '../read/formats/json/text';

export const CONFIG_VERSION = 1;

const globs = z.array(z.string().check(z.minLength(1), z.maxLength(1000)));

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
  studyReadings: described(
    z.record(z.string(), correctionsSchema),
    'Corrections for every file of a study, by its name.',
  ),
});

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
