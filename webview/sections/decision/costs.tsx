// The cost slider moves along figures that the report already holds. Only "charge" audits again.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Costs } from '../../../src/audit/decision/costs';
import { bps, costsFinding, costsSummary, costText } from '../../../src/present/decision/costs';
import { sharpe } from '../../../src/present/format';
import type { Audit } from '../../../src/present/view';
import { Plot } from '../../charts/chart';
import { costsChart } from '../../charts/costs';
import { Button } from '../../controls';
import { correct } from '../../host';
import { Section } from '../parts';

function CostSlider({ audit: { report, corrections }, costs }: { audit: Audit; costs: Costs }): JSX.Element {
  const { curve, paidBps } = costs;
  const now = curve.findIndex((level) => level.bps === (paidBps ?? 0));
  const [step, setStep] = useState(now);
  const at = curve[step];
  const standing = at.passes ? 'above' : 'under';
  return (
    <div>
      <Plot chart={costsChart(costs, report.sharpeToPass, at)} quiet />
      <input
        class="on-screen"
        type="range"
        aria-label="What if trading cost more?"
        aria-valuetext={bps(at.bps)}
        min={0}
        max={curve.length - 1}
        value={step}
        onInput={(event) => setStep(event.currentTarget.valueAsNumber)}
      />
      <output class="meaning" data-cost={at.bps}>
        At {costText(at.bps, costs)}: Sharpe {sharpe(at.sharpe)}, {standing} the line to pass.
      </output>
      <div class="actions">
        {paidBps !== null && step !== now && (
          <Button onClick={() => correct('costBps', at.bps)}>Charge {bps(at.bps)}</Button>
        )}
        {corrections.costBps !== undefined && <Button onClick={() => correct('costBps', null)}>Remove the Cost</Button>}
      </div>
    </div>
  );
}

export function CostsSection({ audit }: { audit: Audit }): JSX.Element | null {
  const { costs, reading } = audit.report;
  if (!costs) return null;
  const summary = (
    <>
      <span class="name">Costs</span>
      <span class="meaning">{costsSummary(costs)}</span>
    </>
  );
  return (
    <Section id="costs" summary={summary}>
      {() => (
        <>
          <p>{costsFinding(costs, reading.periodsPerYear !== null)}</p>
          <CostSlider key={`${audit.title} ${costs.paidBps} ${costs.breakEvenBps}`} audit={audit} costs={costs} />
        </>
      )}
    </Section>
  );
}
