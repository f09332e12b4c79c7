// The page's link to the editor. An exported report has none, and shows no controls that would need one.
import type { Action, FromDashboard, Reach } from '../src/present/messages';

interface EditorApi {
  postMessage(message: FromDashboard): void;
  getState(): string[] | undefined;
  setState(open: string[]): void;
}

declare const acquireVsCodeApi: (() => EditorApi) | undefined;

const editor = typeof acquireVsCodeApi === 'undefined' ? undefined : acquireVsCodeApi();

export const inEditor = editor !== undefined;

export function send(message: FromDashboard): void {
  editor?.postMessage(message);
}

export function act(action: Action, reach?: Reach): () => void {
  return () => send({ type: 'action', action, reach });
}

export function correct(correction: string, value: string | number | boolean | null, reach?: Reach): void {
  send({ type: 'correct', correction, value, reach });
}

/** The sections that the user has opened, kept while the view is hidden. */
export const openSections = new Set(editor?.getState());

export function rememberOpen(id: string, open: boolean): void {
  if (open) openSections.add(id);
  else openSections.delete(id);
  editor?.setState([...openSections]);
}
