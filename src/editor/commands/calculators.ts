// The commands that answer a question of their own, beside the audit.
import * as vscode from 'vscode';
import { refusalOf } from '../../core/refusal';
import type { Claim, PlannedSearch } from '../../engine/shared';
import type { Current } from '../state/current';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { auditSettings } from '../state/settings';
import { revealDashboard } from '../surfaces/dashboard';
import { auditAndReveal } from './audit';
import { compareCommand } from './compare';
import { answered, askNumber, askOptionalNumber, type NumberPrompt } from './prompts';

const USUAL_YEARS = 5;

/** The length of the sample on the dashboard, which the next search will most likely run on too. */
export function yearsAtHand({ screen }: Current): number {
  if (screen.state === 'plan') return screen.plan.years;
  const audit = screen.state === 'audited' ? screen.audit : screen.state === 'working' ? screen.stale : undefined;
  const reading = audit?.report.reading;
  return reading?.periodsPerYear
    ? Math.max(0.1, +(reading.observations / reading.periodsPerYear).toFixed(1))
    : USUAL_YEARS;
}

/** Kurtosis is asked after skew, and must be at least 1 + skew². */
const usualKurtosis = (skew = 0): number => 3 + Math.ceil(skew ** 2);

/** Each answer is tried on the engine as it is typed, so that none is refused after the last prompt. */
async function askClaim(engine: Services['quickEngine']): Promise<Claim> {
  const title = 'Check a Claimed Sharpe Ratio';
  const claim: Claim = { sharpe: 0, years: USUAL_YEARS };
  const promptFor = (key: keyof Claim, prompt: string): NumberPrompt => ({
    title,
    prompt,
    faultOf(value) {
      const tried = { ...claim, [key]: value };
      tried.kurtosis ??= usualKurtosis(tried.skew);
      return engine.run('audit', { target: { kind: 'claim', claim: tried } }).then(
        () => undefined,
        (error: unknown) => refusalOf(error).message,
      );
    },
  });
  claim.sharpe = await askNumber({ ...promptFor('sharpe', 'The annual Sharpe ratio'), signed: true });
  claim.years = await askNumber(promptFor('years', 'The years of data behind it'));
  const trials = promptFor('trials', 'How many variants were tried? Leave it empty if nobody knows.');
  claim.trials = (await askOptionalNumber({ ...trials, whole: true })) ?? undefined;

  const choices = ['Assume normal daily returns', 'Give the frequency, skew, kurtosis and spread'];
  if (answered(await vscode.window.showQuickPick(choices, { title })) === choices[0]) return claim;
  claim.periodsPerYear = await askNumber({ ...promptFor('periodsPerYear', 'Returns a year'), value: 252 });
  claim.skew = await askNumber({ ...promptFor('skew', 'Their skew'), value: 0, signed: true });
  const kurtosis = promptFor('kurtosis', 'Their raw kurtosis: 3 for normal returns');
  claim.kurtosis = await askNumber({ ...kurtosis, value: usualKurtosis(claim.skew) });
  const spread = promptFor('spread', 'The standard deviation of the trials’ annual Sharpe ratios, if known');
  claim.spread = (await askOptionalNumber(spread)) ?? undefined;
  return claim;
}

export function calculatorCommands(services: Services): vscode.Disposable[] {
  const { current, quickEngine } = services;
  return [
    compareCommand(services),
    command('checkClaim', async (given?: Claim) =>
      auditAndReveal(current, { kind: 'claim', claim: given ?? (await askClaim(quickEngine)) }),
    ),
    command('planSearch', async (given?: Partial<PlannedSearch>) => {
      const { luckThreshold } = auditSettings(undefined);
      const usual = { years: yearsAtHand(current), trials: 100, sharpe: 1, luckThreshold };
      const plan = await quickEngine.run('plan', { ...usual, ...given });
      current.show(undefined, { state: 'plan', plan });
      await revealDashboard();
      return plan;
    }),
  ];
}
