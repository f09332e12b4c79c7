// The trial count and where it comes from.
import type { JSX } from 'preact';
import { folderAloneRemark, sourcesTable, studyLine, trialsLine } from '../../src/present/trials';
import type { Audit } from '../../src/present/view';
import { timelineCharts } from '../charts/hurdle';
import { Button } from '../controls';
import { act } from '../host';
import { Plots, Section, Table } from './parts';

const MOST_SOURCES = 20;

export function CountNotices({ audit: { report } }: { audit: Audit }): JSX.Element {
  const folderAlone = folderAloneRemark(report);
  return (
    <>
      {report.study && <p class="meaning">{studyLine(report)}</p>}
      {folderAlone && (
        <div class="notice" data-notice="folder-alone">
          <p>{folderAlone}</p>
          <div class="actions">
            <Button onClick={act('judgeFolderAlone')}>Judge this folder on its own</Button>
          </div>
        </div>
      )}
      {report.countNotes.map((remark) => (
        <p class="notice">{remark}</p>
      ))}
    </>
  );
}

export function CountSection({ audit: { report, timeline } }: { audit: Audit }): JSX.Element {
  return (
    <Section id="count" summary="The trial count">
      {() => (
        <>
          <div>
            <p>
              Trials: {trialsLine(report)}. It is a lower bound: tries that left no file are missing unless you log or
              declare them.
            </p>
            <Table table={sourcesTable(report.sources, MOST_SOURCES)} />
          </div>
          {timeline.length > 1 && <Plots charts={timelineCharts(timeline)} />}
        </>
      )}
    </Section>
  );
}
