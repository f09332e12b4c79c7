import { join } from 'node:path';
import type * as vscode from 'vscode';
import { agentTool } from './editor/agent-tool';
import { auditCommands } from './editor/audit-commands';
import { startAudits } from './editor/audits';
import { badges } from './editor/badges';
import { calculatorCommands } from './editor/calculator-commands';
import { cellVerdicts } from './editor/cell-verdicts';
import { watchChanges } from './editor/changes';
import { startCurrent } from './editor/current';
import { dashboard } from './editor/dashboard';
import { exportCommands } from './editor/export-commands';
import { follow } from './editor/follow';
import { hovers } from './editor/hovers';
import { problems } from './editor/problems';
import { searchLens } from './editor/search-lens';
import type { Services } from './editor/services';
import { statusBar } from './editor/status-bar';
import { trialCommands } from './editor/trial-commands';
import { trialsTree } from './editor/trials-tree';
import { variableCommand } from './editor/variable-command';
import { verdictLens } from './editor/verdict-lens';
import { startEngine } from './engine/client';
import type { JobResult } from './engine/jobs';
import type { Evidence } from './engine/vocabulary';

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
