import { join } from 'node:path';
import type * as vscode from 'vscode';
import { auditCommands } from './editor/commands/audit';
import { calculatorCommands } from './editor/commands/calculators';
import { exportCommands } from './editor/commands/export';
import { trialCommands } from './editor/commands/trials';
import { NOTEBOOK_FEATURES } from './editor/notebooks';
import { startAudits } from './editor/state/audits';
import { watchChanges } from './editor/state/changes';
import { startCurrent } from './editor/state/current';
import { follow } from './editor/state/follow';
import type { Services } from './editor/state/services';
import { agentTool } from './editor/surfaces/agent-tool';
import { badges } from './editor/surfaces/badges';
import { dashboard } from './editor/surfaces/dashboard';
import { hovers } from './editor/surfaces/hovers';
import { problems } from './editor/surfaces/problems';
import { PYTHON_FEATURES } from './editor/surfaces/python';
import { statusBar } from './editor/surfaces/status-bar';
import { trialsTree } from './editor/surfaces/trials-tree';
import { verdictLens } from './editor/surfaces/verdict-lens';
import type { JobResult } from './engine/jobs';
import type { Evidence } from './engine/shared';
import { startEngine } from './engine/threads/client';

const FEATURES = [
  dashboard,
  follow,
  auditCommands,
  trialCommands,
  calculatorCommands,
  exportCommands,
  hovers,
  verdictLens,
  statusBar,
  problems,
  badges,
  trialsTree,
  ...NOTEBOOK_FEATURES,
  ...PYTHON_FEATURES,
  agentTool,
];

/** The library's `audit`, run on a worker so that it does not hold the extension host. */
export interface Api {
  audit(evidence: Evidence): Promise<JobResult<'auditReturns'>>;
}

export function activate(context: vscode.ExtensionContext): Api {
  const script = join(__dirname, 'worker.js');
  const [engine, quickEngine] = [startEngine(script), startEngine(script)];
  const changes = watchChanges(engine);
  const audits = startAudits(engine, changes, context.workspaceState);
  const current = startCurrent(audits);
  const services: Services = { context, engine, quickEngine, changes, audits, current };
  context.subscriptions.push(
    engine,
    quickEngine,
    changes,
    audits,
    current,
    ...FEATURES.flatMap((feature) => feature(services)),
  );
  return { audit: (evidence) => engine.run('auditReturns', evidence) };
}
