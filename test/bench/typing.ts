// Typing in 5,000 lines of Python, with the marks of look-ahead on and off. Run by test/bench/code.ts.
import * as vscode from 'vscode';
import { eventually } from '../support/workspace';
import { median, ms, row, timed } from './measure';

const KEYS = 40;
/** Every tenth key follows a short pause, as between words. */
const pauseBefore = (key) => new Promise((resolve) => setTimeout(resolve, key % 10 ? 50 : 500));

export async function run() {
  await vscode.extensions.all.find(({ packageJSON }) => packageJSON.name === 'hurdle').activate();
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, 'long.py');
  const editor = await vscode.window.showTextDocument(uri);
  await eventually(() => vscode.languages.getDiagnostics(uri).length, 'the findings', 60_000);
  const times = { starting: [], on: [], off: [] };
  // The first round lets the editor finish starting. The order of the rest cancels a drift.
  for (const state of ['starting', 'off', 'on', 'on', 'off']) {
    await vscode.workspace.getConfiguration('hurdle.show').update('leaks', state === 'on', true);
    for (let key = 0; key < KEYS; key++) {
      await pauseBefore(key);
      times[state].push(await timed(() => editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '#'))));
    }
  }
  await vscode.workspace.getConfiguration('hurdle.show').update('leaks', undefined, true);
  for (const state of ['on', 'off']) row(`a key in 5,000 lines, marks ${state}`, ms(median(times[state])));
}
