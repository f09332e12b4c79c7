import type { JSX } from 'preact';
import {
  comparisonFinding,
  comparisonHeadline,
  comparisonNotes,
  regimeFacts,
  type FileComparison,
} from '../../../src/present/decision/comparison';
import { Facts } from '../parts';

export function Compared({ comparison }: { comparison: FileComparison }): JSX.Element {
  return (
    <section class="state" data-state="compared">
      <h1>{comparisonHeadline(comparison)}</h1>
      <p role="status">{comparisonFinding(comparison)}</p>
      <h2>A less B, by {comparison.regimes.source}</h2>
      <Facts facts={regimeFacts(comparison)} />
      {comparisonNotes(comparison).map((note) => (
        <p class="meaning">{note}</p>
      ))}
    </section>
  );
}
