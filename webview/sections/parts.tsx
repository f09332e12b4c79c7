import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Fact } from '../../src/present/facts';
import type { FactTable } from '../../src/present/table';
import { Plot, type ChartPlan } from '../charts/chart';
import { correct, inEditor, openSections, rememberOpen } from '../host';

/** A report may be printed from a window of any width, so all of it is open. */
function startsOpen(id: string): boolean {
  return !inEditor || openSections.has(id) || matchMedia('(min-width: 760px)').matches;
}

/** One of the four questions, with its answer. */
export function Question({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="question" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Figures in a row. Their meanings show on hover in a side bar, and always on a wide page. */
export function KeyFacts({ facts }: { facts: Fact[] }): JSX.Element {
  return (
    <dl class="key-facts">
      {facts.map(({ label, value, meaning }) => (
        <div tabIndex={0}>
          <dt>{label}</dt>
          <dd>{value}</dd>
          <dd class="tip">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A trial's name, which audits it on a click. */
export function TrialLink({ name }: { name: string }): JSX.Element {
  if (!inEditor) return <span>{name}</span>;
  return (
    <button class="link" onClick={() => correct('column', name)}>
      {name}
    </button>
  );
}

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
