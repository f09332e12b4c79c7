import type { JSX } from 'preact';
import type { Plan, PlannedSearch } from '../../src/audit/plan';
import { explainPlan } from '../../src/present/plan';
import { Plot } from '../charts/chart';
import { planChart } from '../charts/hurdle';
import { NumberField } from '../controls';
import { send } from '../host';

export function Planner({ plan }: { plan: Plan }): JSX.Element {
  const { years, trials, sharpe, power } = plan;
  const replan = (change: Partial<PlannedSearch>): void =>
    send({ type: 'plan', years, trials, sharpe, power, ...change });
  return (
    <section class="state" data-state="plan">
      <h1>Plan a search</h1>
      <div class="actions">
        <NumberField label="Years of data" value={years} onChange={(value) => replan({ years: value })} />
        <NumberField label="Trials" value={trials} onChange={(value) => replan({ trials: Math.ceil(value) })} />
        <NumberField label="Sharpe hoped for" value={sharpe} onChange={(value) => replan({ sharpe: value })} />
        <NumberField
          label="Chance to pass, in %"
          value={+(100 * power).toFixed(1)}
          onChange={(value) => replan({ power: value / 100 })}
        />
      </div>
      <div role="status">
        {explainPlan(plan).map((sentence) => (
          <p>{sentence}</p>
        ))}
      </div>
      <Plot chart={planChart(plan)} quiet />
      <p class="meaning">
        The hurdle is the Sharpe ratio that the best trial is expected to reach with no edge. To pass, it must reach the
        higher line. Trials are taken as independent; near-copies cost less. A planned search is not counted until it
        has run or you log it.
      </p>
    </section>
  );
}
