import * as z from 'zod/mini';
import { CORRECTION_NAMES, correctionNamed, type CorrectionName } from '../../core/corrections';
import { ACTIONS, REACHES, type FromDashboard } from '../../present/messages';

const positive = z.number().check(z.positive());
const reach = z.optional(z.enum(REACHES));

/** Files are chosen in a dialog of the editor's, so a message never carries an absolute path or one that leads up. */
const staysInWorkspace = z.string().check(z.maxLength(1000), z.regex(/^(?![/\\]|\w:)(?!.*\.\.[/\\])/));

function correctionMessage(name: CorrectionName): z.ZodMiniType {
  const { value, mayBePath } = correctionNamed(name);
  return z.object({
    type: z.literal('correct'),
    correction: z.literal(name),
    value: z.nullable(mayBePath ? staysInWorkspace : value),
    reach,
  });
}

export const messageSchema = z.union([
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('action'), action: z.enum(ACTIONS), reach }),
  z.object({ type: z.literal('answerReference'), role: z.enum(['benchmark', 'regimes']), answer: z.int() }),
  z.object({
    type: z.literal('plan'),
    years: positive,
    trials: positive,
    sharpe: positive,
    power: z.optional(positive),
  }),
  ...CORRECTION_NAMES.map(correctionMessage),
]) as z.ZodMiniType<FromDashboard>;
