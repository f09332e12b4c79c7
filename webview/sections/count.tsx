// The trial count and where it comes from.
import type { JSX } from 'preact';
import { countRemarks, sourcesTable, trialsLine } from '../../src/present/trials';
import type { Audit } from '../../src/present/view';
import { timelineCharts } from '../charts/hurdle';
import { Plots, Section, Table } from './parts';

export function CountNotices({ audit: { report } }: { audit: Audit }): JSX.Element {
  return (
    <>
      {countRemarks(report).map((remark) => (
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
            <Table table={sourcesTable(report.sources, 20)} />
          </div>
          {timeline.length > 1 && <Plots charts={timelineCharts(timeline)} />}
        </>
      )}
    </Section>
  );
}
