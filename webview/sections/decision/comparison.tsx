import type { JSX } from 'preact';
import {
  comparisonFinding,
  comparisonHeadline,
  comparisonNotes,
  comparisonTable,
  type FileComparison,
} from '../../../src/present/decision/comparison';
import { Table } from '../parts';

export function Compared({ comparison }: { comparison: FileComparison }): JSX.Element {
  return (
    <section class="state" data-state="compared">
      <h1>{comparisonHeadline(comparison)}</h1>
      <p role="status">{comparisonFinding(comparison)}</p>
      <div class="scroller" tabIndex={0} role="region" aria-label="By regime">
        <Table table={comparisonTable(comparison)} />
      </div>
      {comparisonNotes(comparison).map((note) => (
        <p class="meaning">{note}</p>
      ))}
    </section>
  );
}
