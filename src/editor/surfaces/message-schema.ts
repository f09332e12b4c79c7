import * as z from 'zod/mini';
import { CORRECTION_NAMES, correctionNamed, type CorrectionName } from '../../core/corrections';
import { ACTIONS, type FromDashboard } from '../../present/messages';

const positive = z.number().check(z.positive());

/** Files are chosen in a dialog of the editor's, so a message never carries an absolute path or one that leads up. */
const staysInWorkspace = z.string().check(z.maxLength(1000), z.regex(/^(?![/\\]|\w:)(?!.*\.\.[/\\])/));

function correctionMessage(name: CorrectionName): z.ZodMiniType {
  const { value, mayBePath } = correctionNamed(name);
  return z.object({
    type: z.literal('correct'),
    correction: z.literal(name),
    value: z.nullable(mayBePath ? staysInWorkspace : value),
  });
}

export const messageSchema = z.union([
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('action'), action: z.enum(ACTIONS) }),
  z.object({ type: z.literal('plan'), years: positive, trials: positive, sharpe: positive }),
  ...CORRECTION_NAMES.map(correctionMessage),
]) as z.ZodMiniType<FromDashboard>;
