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
import { useState } from 'preact/hooks';
import { count } from '../../src/present/format';
import { typedNumber } from '../../src/present/typed-number';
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

interface NumberFieldProps {
  label: string;
  value?: number;
  most?: number;
  onChange(value: number): void;
}

/** Reports a number above 0 once the user leaves the field or presses Enter, and says so when it is none. */
export function NumberField({ label, value, most = Infinity, onChange }: NumberFieldProps): JSX.Element {
  const [refused, setRefused] = useState<string>();
  const onchange = (event: Event): void => {
    const typed = typedNumber(valueOf(event)) ?? NaN;
    const isValid = typed > 0 && typed <= most;
    setRefused(isValid ? undefined : valueOf(event));
    if (isValid) onChange(typed);
  };
  return (
    <div>
      {h('vscode-text-field', { value: refused ?? String(value ?? ''), size: 8, onchange }, label)}
      {refused !== undefined && (
        <p class="notice" role="alert">
          Enter a number above 0{most < Infinity && `, up to ${count(most)}`}.
        </p>
      )}
    </div>
  );
}

export function Spinner(): JSX.Element {
  return h('vscode-progress-ring', { 'aria-hidden': 'true' });
}
