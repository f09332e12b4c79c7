// "How was it worked out?"
import type { JSX } from 'preact';
import { haircutsTable, keyFacts, moreFacts } from '../../src/present/facts';
import { QUESTIONS } from '../../src/present/questions';
import type { Audit } from '../../src/present/view';
import { dataNeededChart, luckyWinnersChart } from '../charts/hurdle';
import { inEditor } from '../host';
import { CountSection } from './count';
import { Facts, Plots, Question, Section, Table } from './parts';
import { ReadAs } from './read-as';
import { ReadingSection } from './reading';
import { TrialTable } from './trial-table';

export function Details({ audit }: { audit: Audit }): JSX.Element {
  const { report } = audit;
  return (
    <Question title={QUESTIONS.method}>
      {inEditor && <ReadAs audit={audit} />}
      <div class="sections">
        <ReadingSection audit={audit} />
        <CountSection audit={audit} />
        {report.trialTable.length > 1 && (
          <Section id="trials" summary="All trials">
            {() => <TrialTable report={report} />}
          </Section>
        )}
        <Section id="luck" summary="What luck produces">
          {() => <Plots charts={[luckyWinnersChart(report), dataNeededChart(report)]} />}
        </Section>
        <Section id="figures" summary="Every figure, explained">
          {() => <Facts facts={[...keyFacts(report), ...moreFacts(report)]} />}
        </Section>
        <Section id="haircuts" summary="Haircuts">
          {() => (
            <>
              <Table table={haircutsTable(report)} />
              <p class="meaning">
                A haircut is the share of the Sharpe ratio that is lost. These four methods raise its p-value for the
                number of trials, and give the Sharpe ratio that would have that p-value alone.
              </p>
            </>
          )}
        </Section>
      </div>
    </Question>
  );
}
