import * as z from 'zod/mini';
import { ACTIONS, type FromDashboard } from '../../present/messages';

const [text, positive] = [z.string().check(z.maxLength(1000)), z.number().check(z.positive())];
const correct = (settings: string[], value: z.ZodMiniType<string | number>): z.ZodMiniType<FromDashboard> =>
  z.object({ type: z.literal('correct'), correction: z.enum(settings), value: z.nullable(value) });

/** Files are chosen in a dialog of the editor's, so a message never carries an absolute path. */
export const messageSchema: z.ZodMiniType<FromDashboard> = z.union([
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('action'), action: z.enum(ACTIONS) }),
  z.object({ type: z.literal('plan'), years: positive, trials: positive, sharpe: positive }),
  correct(['column', 'kind', 'dateOrder', 'sheet'], text),
  correct(['periodsPerYear', 'years', 'cell', 'trials'], positive),
  correct(['benchmark', 'regimes'], text.check(z.regex(/^(?![/\\]|\w:)(?!.*\.\.[/\\])/))),
]);
