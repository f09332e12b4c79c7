import type { JSX } from 'preact';
import { keyFacts } from '../../src/present/facts';
import { sharpe, shown } from '../../src/present/format';
import { QUESTIONS } from '../../src/present/questions';
import { readAsLine } from '../../src/present/reading';
import type { Audit } from '../../src/present/view';
import { Button, Select } from '../controls';
import { act, correct, inEditor } from '../host';
import { CountNotices } from './count';
import { Expect } from './decision/expect';
import { Details } from './details';
import { KeyFacts, Question } from './parts';
import { ReadingNotices } from './reading';
import { Basis, ReferenceProblems } from './references';
import { Scorecard } from './scorecard';
import { VerdictCard } from './verdict';
import { WhatIf } from './what-if';

/** The table of all trials reaches the rest. */
const MOST_IN_PICKER = 150;
const BEST = 'Whichever is best';

function Picker({ audit: { report, corrections, choices } }: { audit: Audit }): JSX.Element {
  const { trialTable, reading, input } = report;
  const ranked = trialTable
    .toSorted((a, b) => shown(b.sharpe) - shown(a.sharpe))
    .filter(({ name }, rank) => rank < MOST_IN_PICKER || name === reading.column);
  const options = ranked.map(({ name, sharpe: ratio }): [string, string] => [name, `${name} (${sharpe(ratio)})`]);
  if (corrections.column !== undefined) options.unshift([BEST, BEST]);
  return (
    <>
      {choices.sheets.length > 0 && (
        <Select
          label="Sheet"
          value={input.part ?? ''}
          options={choices.sheets.map((name) => [name, name])}
          onChange={(name) => correct('sheet', name)}
        />
      )}
      {options.length > 1 ? (
        <Select
          label="Audited trial"
          value={reading.column}
          options={options}
          onChange={(name) => correct('column', name === BEST ? null : name)}
        />
      ) : (
        <span>{reading.column}</span>
      )}
    </>
  );
}

function Heading({ audit, pinned }: { audit: Audit; pinned: boolean }): JSX.Element {
  const { title, report } = audit;
  return (
    <header>
      <div class="heading">
        <span class="title" title={report.input.path}>
          {inEditor ? title : `Hurdle report: ${title}`}
        </span>
        {inEditor && (
          <button
            class="link"
            aria-pressed={pinned}
            title="A pinned dashboard does not follow the active file"
            onClick={act('togglePin')}
          >
            {pinned ? 'Unpin' : 'Pin'}
          </button>
        )}
      </div>
      <div class="controls">
        <Picker audit={audit} />
        {!inEditor && <span>· {readAsLine(report)}</span>}
      </div>
    </header>
  );
}

function IsItReal({ audit, stale }: { audit: Audit; stale: boolean }): JSX.Element {
  const { report, title } = audit;
  const { trials, sharpe: ratio, whatIf, explanation } = report;
  return (
    <Question title={QUESTIONS.real}>
      <VerdictCard audit={audit} stale={stale} />
      <ReferenceProblems audit={audit} />
      <KeyFacts facts={keyFacts(report)} />
      <div class="beside">
        <div>
          <WhatIf key={`${title} ${trials.total} ${ratio.perPeriod} ${whatIf.length}`} report={report} />
        </div>
        <div>
          <Basis audit={audit} />
          <p class="change">
            <strong>What would change this:</strong> {explanation.change}
          </p>
          {report.notices?.map((notice) => (
            <p class="notice">{notice}</p>
          ))}
          <ReadingNotices audit={audit} />
          <CountNotices audit={audit} />
        </div>
      </div>
    </Question>
  );
}

/** A stale report is dimmed, since its inputs have changed. */
export function Dashboard({ audit, pinned, stale }: { audit: Audit; pinned: boolean; stale: boolean }): JSX.Element {
  return (
    <div class={stale ? 'dashboard stale' : 'dashboard'} aria-busy={stale} aria-disabled={stale}>
      <Heading audit={audit} pinned={pinned} />
      <IsItReal audit={audit} stale={stale} />
      <Expect audit={audit} />
      <Scorecard audit={audit} />
      <Details audit={audit} />
      <div class="actions">
        <Button onClick={act('exportReport')}>Export Report</Button>
      </div>
    </div>
  );
}
