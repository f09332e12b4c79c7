// The only importer of the webview UI toolkit, which is archived upstream and may have to be replaced.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeProgressRing,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type JSX } from 'preact';
import { inEditor } from '../host';

if (inEditor)
  provideVSCodeDesignSystem().register(
    vsCodeButton(),
    vsCodeDropdown(),
    vsCodeOption(),
    vsCodeProgressRing(),
    vsCodeTextField(),
  );

const valueOf = (event: Event): string => (event.target as HTMLInputElement).value;

export function Button({
  onClick,
  primary,
  children,
}: {
  onClick(): void;
  primary?: boolean;
  children: ComponentChildren;
}): JSX.Element | null {
  return inEditor ? h('vscode-button', { appearance: primary ? 'primary' : 'secondary', onClick }, children) : null;
}

export interface SelectProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange(value: string): void;
}

export function Select({ label, value, options, onChange }: SelectProps): JSX.Element {
  if (!inEditor) return <span>{options.find(([each]) => each === value)?.[1]}</span>;
  // The dropdown keeps its own selection, so it is made anew when the choices or the value change from outside.
  const key = JSON.stringify([value, options]);
  const onchange = (event: Event): void => void (valueOf(event) !== value && onChange(valueOf(event)));
  const items = options.map(([each, text]) =>
    h(
      'vscode-option',
      { value: each, ref: (option: Element | null) => void option?.toggleAttribute('selected', each === value) },
      text,
    ),
  );
  return h('vscode-dropdown', { key, 'aria-label': label, title: label, onchange }, items);
}

/** Reports a number above 0 once the user leaves the field or presses Enter. */
export function NumberField({
  label,
  value,
  onChange,
}: {
  label: string;
  value?: number;
  onChange(value: number): void;
}): JSX.Element {
  const onchange = (event: Event): void => {
    const typed = Number(valueOf(event));
    if (typed > 0 && Number.isFinite(typed)) onChange(typed);
    else (event.target as HTMLInputElement).value = String(value ?? '');
  };
  return h('vscode-text-field', { value: String(value ?? ''), size: 8, onchange }, label);
}

export function Spinner(): JSX.Element {
  return h('vscode-progress-ring', { 'aria-hidden': 'true' });
}
