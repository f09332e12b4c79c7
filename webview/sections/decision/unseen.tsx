import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Unseen } from '../../../src/audit/decision/unseen';
import {
  NO_UNSEEN,
  timeToKnow,
  UNSEEN_STATUSES,
  unseenFinding,
  unseenMethod,
  unseenOrigin,
} from '../../../src/present/decision/unseen';
import type { Audit } from '../../../src/present/view';
import { correct, inEditor } from '../../host';

function Finding({ unseen, periodsPerYear }: { unseen: Unseen; periodsPerYear: number | null }): JSX.Element {
  const { mark, headline } = UNSEEN_STATUSES[unseen.status];
  return (
    <>
      <p>
        <span class={`mark ${unseen.status}`} aria-hidden="true">
          {mark}
        </span>{' '}
        <strong>{headline}.</strong> {unseenFinding(unseen)} {timeToKnow(unseen, periodsPerYear)}
      </p>
      <p class="meaning">
        {unseenOrigin(unseen)} {unseenMethod(unseen)}
      </p>
    </>
  );
}

/** A date is sent only on request, since a date field changes with every digit that is typed. */
function DateForm({ audit: { report, corrections } }: { audit: Audit }): JSX.Element | null {
  const { reading } = report;
  const given = corrections.unseenFrom;
  const [date, setDate] = useState(String(given ?? '').slice(0, 10));
  if (!inEditor || !reading.from) return null;
  const submit = (event: Event): void => {
    event.preventDefault();
    correct('unseenFrom', date);
  };
  return (
    <form class="line" onSubmit={submit}>
      <label>
        Unseen from{' '}
        <input
          type="date"
          required
          value={date}
          min={reading.from.slice(0, 10)}
          onInput={(event) => setDate(event.currentTarget.value)}
        />
      </label>
      <button class="link" type="submit">
        apply
      </button>
      {given !== undefined && (
        <button class="link" type="button" onClick={() => correct('unseenFrom', null)}>
          remove
        </button>
      )}
    </form>
  );
}

export function UnseenData({ audit }: { audit: Audit }): JSX.Element {
  const { unseen, reading } = audit.report;
  return (
    <div data-unseen={unseen?.status ?? 'none'}>
      {unseen ? (
        <Finding unseen={unseen} periodsPerYear={reading.periodsPerYear} />
      ) : (
        <p class="meaning">{inEditor ? NO_UNSEEN : 'It has not been tested on unseen data.'}</p>
      )}
      <DateForm key={`${audit.title} ${audit.corrections.unseenFrom}`} audit={audit} />
    </div>
  );
}
