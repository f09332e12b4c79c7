// A notebook's Python kernel, through the Jupyter extension's public API.
import type { Jupyter } from '@vscode/jupyter-extension';
import * as vscode from 'vscode';
import { refuse } from '../../core/refusal';
import type { Execute } from '../../engine/notebook-variables';

export async function kernelOf(notebook: vscode.NotebookDocument, token: vscode.CancellationToken): Promise<Execute> {
  if (!vscode.workspace.isTrusted)
    refuse('unsupported', 'Reading a variable runs code in the kernel, which needs a trusted workspace.');
  const jupyter = vscode.extensions.getExtension<Jupyter>('ms-toolsai.jupyter');
  if (!jupyter) refuse('unsupported', 'Reading a variable needs the Jupyter extension, which is not installed.');
  const kernel = await (await jupyter.activate()).kernels.getKernel(notebook.uri);
  if (!kernel) refuse('unsupported', 'This notebook has no running kernel. Run the cell that makes the returns.');
  if (kernel.language !== 'python')
    refuse('unsupported', `Hurdle reads the variables of Python kernels, and this one runs ${kernel.language}.`);
  return async function* (code) {
    try {
      yield* kernel.executeCode(code, token);
    } catch (error) {
      if ((error as Error).name === 'vscode.jupyter.apiAccessRevoked')
        refuse(
          'unsupported',
          'Hurdle has no consent to use the kernel. Grant it with "Jupyter: Manage Access To Jupyter Kernels".',
        );
      if (!token.isCancellationRequested) throw error;
    }
    // Jupyter ends a cancelled request as if it had simply produced nothing.
    if (token.isCancellationRequested) refuse('cancelled', 'The audit was cancelled.');
  };
}
