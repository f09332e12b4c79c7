// The two commands that need no file.
import * as vscode from 'vscode';
import type { Claim, PlannedSearch } from '../../engine/shared';
import type { Current } from '../state/current';
import { command } from '../state/failures';
import type { Services } from '../state/services';
import { revealDashboard } from '../surfaces/dashboard';
import { auditAndReveal } from './audit';
import { answered, askNumber, askOptionalNumber } from './prompts';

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

async function askClaim(): Promise<Claim> {
  const title = 'Check a Claimed Sharpe Ratio';
  const claim: Claim = {
    sharpe: await askNumber({ title, prompt: 'The annual Sharpe ratio', signed: true }),
    years: await askNumber({ title, prompt: 'The years of data behind it' }),
    trials:
      (await askOptionalNumber({
        title,
        prompt: 'How many variants were tried? Leave it empty if nobody knows.',
        whole: true,
      })) ?? undefined,
  };
  const choices = ['Assume normal daily returns', 'Give the frequency, skew, kurtosis and spread'];
  if (answered(await vscode.window.showQuickPick(choices, { title })) === choices[0]) return claim;
  return {
    ...claim,
    periodsPerYear: await askNumber({ title, prompt: 'Returns a year', value: 252 }),
    skew: await askNumber({ title, prompt: 'Their skew', value: 0, signed: true }),
    kurtosis: await askNumber({ title, prompt: 'Their raw kurtosis: 3 for normal returns', value: 3 }),
    spread:
      (await askOptionalNumber({
        title,
        prompt: 'The standard deviation of the trials’ annual Sharpe ratios, if known',
      })) ?? undefined,
  };
}

export function calculatorCommands({ current, quickEngine }: Services): vscode.Disposable[] {
  return [
    command('checkClaim', async (given?: Claim) =>
      auditAndReveal(current, { kind: 'claim', claim: given ?? (await askClaim()) }),
    ),
    command('planSearch', async (given?: Partial<PlannedSearch>) => {
      const plan = await quickEngine.run('plan', { years: yearsAtHand(current), trials: 100, sharpe: 1, ...given });
      current.show(undefined, { state: 'plan', plan });
      await revealDashboard();
      return plan;
    }),
  ];
}
