import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MOST_PERIODS_PER_YEAR } from '../../src/core/periods';
import { count } from '../../src/present/format';
import { extentLine, readAsLine } from '../../src/present/reading';
import type { Audit } from '../../src/present/view';
import { NumberField, Select } from '../controls';
import { act, correct, inEditor } from '../host';

const USUAL_FREQUENCIES = [252, 365, 52, 12, 4, 1];

/** The user's corrections, each of which can be taken back on its own. */
function SetByYou({ names }: { names: string[] }): JSX.Element | null {
  if (!names.length) return null;
  const inWords = (name: string): string => name.replace(/[A-Z]/g, ' $&').toLowerCase();
  return (
    <p class="meaning">
      Set by you:{' '}
      {names.map((name) => (
        <>
          {inWords(name)}{' '}
          <button class="link" aria-label={`Remove ${inWords(name)}`} onClick={() => correct(name, null)}>
            (remove)
          </button>
          {', '}
        </>
      ))}
      <button class="link" onClick={act('reset')}>
        Undo
      </button>{' '}
      all.
    </p>
  );
}

export function ReadAs({ audit: { report, choices, corrections, title } }: { audit: Audit }): JSX.Element {
  const [typing, setTyping] = useState(false);
  const { kind, periodsPerYear, observations } = report.reading;
  if (!inEditor || (kind === 'claim' && title === 'Claim'))
    return (
      <p class="line">
        <span class="label">Read as</span> {readAsLine(report)}
      </p>
    );
  const frequencies = [...new Set([...(periodsPerYear ? [periodsPerYear] : []), ...USUAL_FREQUENCIES])];
  const options: [string, string][] = frequencies.map((value) => [
    String(value),
    `${value < 10 ? value : count(value)} a year`,
  ]);
  const setFrequency = (value: number): void => {
    setTyping(false);
    correct('periodsPerYear', value);
  };
  return (
    <>
      <div class="line">
        <span class="label">Read as</span>
        <span class="meaning">{extentLine(report.reading)}</span>
      </div>
      <div class="controls">
        {kind === 'claim' ? (
          <NumberField
            label="Years behind these Sharpe ratios"
            value={+(observations / (periodsPerYear ?? 1)).toFixed(2)}
            onChange={(years) => correct('years', years)}
          />
        ) : (
          <Select
            label="What the numbers are"
            value={kind}
            options={Object.entries(choices.kinds)}
            onChange={(value) => correct('kind', value)}
          />
        )}
        <Select
          label="Rows a year"
          value={String(periodsPerYear ?? '')}
          options={[
            ...(periodsPerYear ? [] : [['', 'rows a year?'] as [string, string]]),
            ...options,
            ['other', 'another…'],
          ]}
          onChange={(value) => (value === 'other' ? setTyping(true) : value && setFrequency(Number(value)))}
        />
        {typing && <NumberField label="Rows a year" most={MOST_PERIODS_PER_YEAR} onChange={setFrequency} />}
      </div>
      {!periodsPerYear && (
        <p class="meaning">There are no dates, so figures are per period until you choose the rows a year.</p>
      )}
      <SetByYou names={Object.keys(corrections)} />
    </>
  );
}
