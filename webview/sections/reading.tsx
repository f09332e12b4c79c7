// How the input was read.
import type { JSX } from 'preact';
import { BLIND_SPOTS } from '../../src/present/explain';
import { plural } from '../../src/present/format';
import { provenanceTable } from '../../src/present/markdown';
import { readAsLine, remarks } from '../../src/present/reading';
import type { Audit } from '../../src/present/view';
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

export function ReadingSection({ audit: { report } }: { audit: Audit }): JSX.Element {
  return (
    <Section id="reading" summary="How it was read">
      {() => (
        <>
          <ul>
            {[`Read as ${readAsLine(report)}.`, ...remarks(report), BLIND_SPOTS].map((remark) => (
              <li>{remark}</li>
            ))}
          </ul>
          <Table table={provenanceTable(report)} />
        </>
      )}
    </Section>
  );
}
