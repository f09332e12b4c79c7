import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import type * as vscode from 'vscode';
import { auditCommands } from './editor/commands/audit';
import { calculatorCommands } from './editor/commands/calculators';
import { exportCommands } from './editor/commands/export';
import { trialCommands } from './editor/commands/trials';
import { NOTEBOOK_FEATURES } from './editor/notebooks';
import { startAudits } from './editor/state/audits';
import { watchChanges } from './editor/state/changes';
import { startCounts } from './editor/state/counts';
import { startCurrent } from './editor/state/current';
import { log } from './editor/state/failures';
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
  const logFaults = (worker: Worker): unknown => worker.stderr.on('data', (text) => log().error(String(text)));
  const [engine, quickEngine] = [startEngine(script, logFaults), startEngine(script, logFaults)];
  const storage = context.globalStorageUri.fsPath;
  const changes = watchChanges(engine, quickEngine, storage);
  const audits = startAudits(engine, changes, context.workspaceState, storage);
  const current = startCurrent(audits);
  const counts = startCounts(engine, changes, current, storage);
  const services: Services = { context, engine, quickEngine, changes, audits, current, counts };
  context.subscriptions.push(
    engine,
    quickEngine,
    changes,
    audits,
    current,
    counts,
    ...FEATURES.flatMap((feature) => feature(services)),
  );
  return { audit: (evidence) => engine.run('auditReturns', evidence) };
}
