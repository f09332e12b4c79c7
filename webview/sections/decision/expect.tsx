// "What should I expect?"
import type { JSX } from 'preact';
import { expectedBasis, expectedRange, performanceFacts } from '../../../src/present/decision/expected';
import { shortlistFinding } from '../../../src/present/decision/shortlist';
import { count, sharpe } from '../../../src/present/format';
import { QUESTIONS } from '../../../src/present/questions';
import type { Audit, FileReport } from '../../../src/present/view';
import { Plot } from '../../charts/chart';
import { equityChart } from '../../charts/equity';
import { waterfallChart } from '../../charts/waterfall';
import { KeyFacts, Plots, Question, Section, TrialLink } from '../parts';
import { UnseenData } from './unseen';

/** The table of all trials marks the rest. */
const MOST_NAMED = 12;

function WhichToTrade({ report: { shortlist, trialTable } }: { report: FileReport }): JSX.Element | null {
  if (!shortlist) return null;
  const { members } = shortlist;
  return (
    <Section id="shortlist" summary="Which to trade">
      {() => (
        <div>
          <p>{shortlistFinding(shortlist, trialTable.length)}</p>
          <p>
            {members.slice(0, MOST_NAMED).map((name, rank) => (
              <>
                {rank > 0 && ', '}
                <TrialLink name={name} />
              </>
            ))}
            {members.length > MOST_NAMED && ` and ${count(members.length - MOST_NAMED)} more`}
          </p>
          <p class="meaning">This is the model confidence set at 90%. “All trials” marks its members.</p>
        </div>
      )}
    </Section>
  );
}

export function Expect({ audit }: { audit: Audit }): JSX.Element {
  const { report } = audit;
  const { expected, performance } = report;
  return (
    <Question title={QUESTIONS.expect}>
      <p class="expected" data-expected={sharpe(expected.sharpe)}>
        <strong>Sharpe {sharpe(expected.sharpe)}</strong> <span>{expectedRange(expected)}</span>
      </p>
      <p class="meaning">{expectedBasis(expected, report.verdict === 'suspect')}</p>
      {performance && (
        <>
          <div class="performance">
            <KeyFacts facts={performanceFacts(report)} />
          </div>
          <div class="beside">
            <Plot chart={equityChart(performance)} />
            <UnseenData audit={audit} />
          </div>
        </>
      )}
      <div class="sections">
        <Section id="waterfall" summary="From reported to expected">
          {() => <Plots charts={[waterfallChart(report)]} />}
        </Section>
        <WhichToTrade report={report} />
      </div>
    </Question>
  );
}
