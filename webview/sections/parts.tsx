import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Fact } from '../../src/present/facts';
import type { FactTable } from '../../src/present/table';
import { Plot, type ChartPlan } from '../charts/chart';
import { openSections, rememberOpen } from '../host';

const startsOpen = (id: string): boolean => openSections.has(id) || matchMedia('(min-width: 760px)').matches;

/** A row that opens. Its content is made only then, so that closed rows cost no charts. */
export function Section({
  id,
  summary,
  children,
}: {
  id: string;
  summary: ComponentChildren;
  children(): ComponentChildren;
}): JSX.Element {
  const [open, setOpen] = useState(() => startsOpen(id));
  const toggle = (event: Event): void => {
    const now = (event.target as HTMLDetailsElement).open;
    if (now !== open) rememberOpen(id, now);
    setOpen(now);
  };
  return (
    <details data-section={id} open={open} onToggle={toggle}>
      <summary>{summary}</summary>
      {open && <div class="content">{children()}</div>}
    </details>
  );
}

export function Plots({ charts }: { charts: ChartPlan[] }): JSX.Element {
  return (
    <>
      {charts.map((chart, index) => (
        <Plot key={index} chart={chart} />
      ))}
    </>
  );
}

export function Table({ table: { title, header, rows } }: { table: FactTable }): JSX.Element | null {
  if (!rows.length) return null;
  return (
    <table>
      <caption>{title}</caption>
      <thead>
        <tr>
          {header.map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td class={cell.length > 24 ? 'long' : undefined}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Facts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(({ label, value, meaning }) => (
        <div>
          <dt>{label}</dt>
          <dd class="value">{value}</dd>
          {meaning && <dd class="meaning">{meaning}</dd>}
        </div>
      ))}
    </dl>
  );
}
