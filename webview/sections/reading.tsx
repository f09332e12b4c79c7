// How the input was read.
import type { JSX } from 'preact';
import { BLIND_SPOTS } from '../../src/present/explain';
import { plural } from '../../src/present/format';
import { provenanceTable } from '../../src/present/markdown';
import { readAsLine, readingRemarks, type InputFacts } from '../../src/present/reading';
import type { Audit } from '../../src/present/view';
import { correct, inEditor } from '../host';
import { Section, Table } from './parts';

export function ReadingNotices({ audit }: { audit: Audit }): JSX.Element {
  const { input } = audit.report;
  return (
    <>
      {input.problems.length > 0 && (
        <p class="notice">{plural(input.problems.length, 'problem')} in the file: see “How it was read”.</p>
      )}
      {input.reported?.sharpe != null && (
        <p class="notice">
          {input.reported.tool} reports a Sharpe ratio of {input.reported.sharpe.toFixed(2)}: “How it was read” says
          why.
        </p>
      )}
    </>
  );
}

const MOST_LISTED = 60;

/** Each column that is no trial, with its reason. A click audits it all the same. */
function PassedOver({ columns }: { columns: InputFacts['passedOver'] }): JSX.Element | null {
  if (!columns.length) return null;
  return (
    <div data-passed-over>
      <p>Columns that were passed over{inEditor ? '. Choose one to audit it all the same' : ''}:</p>
      <ul>
        {columns.slice(0, MOST_LISTED).map(({ name, because }) => (
          <li>
            {inEditor && name ? (
              <button class="link" onClick={() => correct('column', name)}>
                {name}
              </button>
            ) : (
              <strong>{name || 'An unnamed column'}</strong>
            )}
            : {because}.
          </li>
        ))}
        {columns.length > MOST_LISTED && <li>And {plural(columns.length - MOST_LISTED, 'more column')}.</li>}
      </ul>
    </div>
  );
}

export function ReadingSection({ audit: { report } }: { audit: Audit }): JSX.Element {
  return (
    <Section id="reading" summary="How it was read">
      {() => (
        <>
          <ul>
            {[`Read as ${readAsLine(report)}.`, ...readingRemarks(report), BLIND_SPOTS].map((remark) => (
              <li>{remark}</li>
            ))}
          </ul>
          <PassedOver columns={report.input.passedOver} />
          <Table table={provenanceTable(report)} />
        </>
      )}
    </Section>
  );
}
