// Only the rows in view are in the page, which keeps 10,000 trials smooth.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Report, TrialRow } from '../../src/audit/report';
import { count, share, sharpe } from '../../src/present/format';
import { TrialLink } from './parts';

const ROW_HEIGHT = 26;
const ROWS_DRAWN = 30;

const COLUMNS: { title: string; order(row: TrialRow): number | string; text(row: TrialRow): string }[] = [
  { title: 'Trial', order: ({ name }) => name, text: ({ name }) => name },
  { title: 'Sharpe', order: (row) => -row.sharpe.perPeriod, text: (row) => sharpe(row.sharpe) },
  {
    title: 'Step-down',
    order: ({ stepDown }) => stepDown ?? 1,
    text: ({ stepDown, survives }) => (stepDown === null ? '–' : `${survives ? '✓ ' : ''}${share(stepDown)}`),
  },
  { title: 'p', order: ({ pValue }) => pValue, text: ({ pValue }) => share(pValue) },
  { title: 'Holm', order: ({ holm }) => holm, text: ({ holm }) => share(holm) },
  { title: 'BHY', order: ({ bhy }) => bhy, text: ({ bhy }) => share(bhy) },
];

export function TrialTable({ report: { trialTable, reading, shortlist } }: { report: Report }): JSX.Element {
  const [{ by, direction }, setSort] = useState({ by: 1, direction: 1 });
  const [scrolled, setScrolled] = useState(0);
  const sorted = useMemo(() => {
    const { order } = COLUMNS[by];
    return trialTable.toSorted((a, b) => direction * (+(order(a) > order(b)) - +(order(a) < order(b))));
  }, [trialTable, by, direction]);
  const shortlisted = new Set(shortlist?.members);
  const first = Math.max(0, Math.min(sorted.length - ROWS_DRAWN, scrolled - 8));
  const drawn = sorted.slice(first, first + ROWS_DRAWN);
  const gap = (rows: number): JSX.Element | false =>
    rows > 0 && <tr aria-hidden="true" style={{ height: `${rows * ROW_HEIGHT}px` }} />;
  return (
    <div class="whole">
      <p class="meaning">
        p is the chance of a trial’s Sharpe ratio with no edge, taken alone. Holm and BHY adjust it for the count. The
        step-down adjusts it by resampling the trials at hand, and passes{' '}
        {count(trialTable.filter(({ survives }) => survives).length)} (✓).
        {shortlist && ' A star marks those that cannot be told from the best.'}
      </p>
      <div
        class="scroller"
        tabIndex={0}
        role="region"
        aria-label="All trials"
        onScroll={(event) => setScrolled(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      >
        <table class="trials" aria-rowcount={sorted.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {COLUMNS.map(({ title }, column) => (
                <th
                  scope="col"
                  aria-sort={column !== by ? undefined : direction > 0 === (by !== 1) ? 'ascending' : 'descending'}
                >
                  <button
                    class="link"
                    onClick={() => setSort({ by: column, direction: column === by ? -direction : 1 })}
                  >
                    {title}
                    {column === by && (direction > 0 ? ' ▾' : ' ▴')}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {gap(first)}
            {drawn.map((row, index) => (
              <tr key={row.name} aria-rowindex={first + index + 2} aria-current={row.name === reading.column}>
                <td title={row.name}>
                  {shortlisted.has(row.name) && '★ '}
                  <TrialLink name={row.name} />
                </td>
                {COLUMNS.slice(1).map(({ text }) => (
                  <td>{text(row)}</td>
                ))}
              </tr>
            ))}
            {gap(sorted.length - first - drawn.length)}
          </tbody>
        </table>
      </div>
      {drawn.length < sorted.length && (
        <p class="meaning in-print">
          These are {drawn.length} of the {count(sorted.length)} trials.
        </p>
      )}
    </div>
  );
}
