import { join } from 'node:path';
import type * as vscode from 'vscode';
import { agentTool } from './editor/surfaces/agent-tool';
import { auditCommands } from './editor/commands/audit';
import { startAudits } from './editor/state/audits';
import { badges } from './editor/surfaces/badges';
import { calculatorCommands } from './editor/commands/calculators';
import { cellVerdicts } from './editor/notebooks/cell-verdicts';
import { watchChanges } from './editor/state/changes';
import { startCurrent } from './editor/state/current';
import { dashboard } from './editor/surfaces/dashboard';
import { exportCommands } from './editor/commands/export';
import { follow } from './editor/state/follow';
import { hovers } from './editor/surfaces/hovers';
import { problems } from './editor/surfaces/problems';
import { searchLens } from './editor/surfaces/search-lens';
import type { Services } from './editor/state/services';
import { statusBar } from './editor/surfaces/status-bar';
import { trialCommands } from './editor/commands/trials';
import { trialsTree } from './editor/surfaces/trials-tree';
import { variableCommand } from './editor/notebooks/variable-command';
import { verdictLens } from './editor/surfaces/verdict-lens';
import { startEngine } from './engine/threads/client';
import type { JobResult } from './engine/jobs';
import type { Evidence } from './engine/shared';

const FEATURES = [
  dashboard,
  follow,
  auditCommands,
  trialCommands,
  calculatorCommands,
  exportCommands,
  variableCommand,
  hovers,
  verdictLens,
  statusBar,
  problems,
  badges,
  trialsTree,
  cellVerdicts,
  searchLens,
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
