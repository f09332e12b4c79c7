// The map of parameters. It is a table, so that each cell has its figure, and can be reached by keyboard.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Parameters } from '../../../src/audit/decision/parameters';
import { mapView, parametersFinding, type MapCell, type MapView } from '../../../src/present/decision/parameters';
import { decimal, sharpe, shown } from '../../../src/present/format';
import type { FileReport } from '../../../src/present/view';
import { Plot } from '../../charts/chart';
import { parameterLine } from '../../charts/parameters';
import { Select } from '../../controls';
import { correct, inEditor } from '../../host';
import { Section } from '../parts';

/** The strongest tint, in percent, that leaves the figure on it legible. */
const MOST_TINT = 42;

const auditTrial = (name: string): void => correct('column', name);

function Cell({ cell, largest }: { cell: MapCell | undefined; largest: number }): JSX.Element {
  if (!cell) return <td />;
  const { trial, isAudited } = cell;
  const value = shown(trial.sharpe);
  const tint = `${(MOST_TINT * Math.abs(value)) / largest}%`;
  const title = `${trial.name}: Sharpe ${sharpe(trial.sharpe)}`;
  const text = decimal(value, trial.sharpe.annual === null ? 2 : 1);
  return (
    <td class={value < 0 ? 'loses' : undefined} style={{ '--tint': tint }} aria-current={isAudited} title={title}>
      {inEditor ? (
        <button aria-label={`${trial.name}: ${text}`} onClick={() => auditTrial(trial.name)}>
          {text}
        </button>
      ) : (
        text
      )}
    </td>
  );
}

function HeatMap({ view, across, down }: { view: MapView; across: string; down: string }): JSX.Element {
  const cells = view.cells.flat().filter((cell) => cell !== undefined);
  const largest = Math.max(Number.EPSILON, ...cells.map(({ trial }) => Math.abs(shown(trial.sharpe))));
  const isShared = cells.some(({ trials }) => trials > 1);
  return (
    <>
      <div class="scroller whole" tabIndex={0} role="region" aria-label="The map of parameters">
        <table class="map">
          <thead>
            <tr>
              <td />
              {view.across.map((label) => (
                <th scope="col">{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {view.cells.map((row, index) => (
              <tr>
                <th scope="row">{view.down[index]}</th>
                {row.map((cell) => (
                  <Cell cell={cell} largest={largest} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="meaning">
        Sharpe ratios, with {across} across and {down} down. The audited trial is framed.
        {isShared && ' Any other cell shows the best of its trials.'}
        {inEditor && ' A click audits that trial.'}
      </p>
    </>
  );
}

function ParameterMap({ report, parameters }: { report: FileReport; parameters: Parameters }): JSX.Element {
  const { axes } = parameters;
  // The longer axis runs down, since a side bar has more height than width.
  const longest = [...axes.keys()].sort((a, b) => axes[b].values.length - axes[a].values.length);
  const [[down, across], setAxes] = useState(longest);
  const viewOf = (...shownAxes: [number, number?]): MapView =>
    mapView(parameters, report.trialTable, report.reading.column, ...shownAxes);
  if (axes.length === 1)
    return <Plot chart={parameterLine(axes[0].name, viewOf(0), inEditor ? auditTrial : undefined)} />;
  const options = axes.map(({ name }, axis): [string, string] => [String(axis), name]);
  const chooseAcross = (axis: string): void => setAxes([Number(axis) === down ? across : down, Number(axis)]);
  const chooseDown = (axis: string): void => setAxes([Number(axis), Number(axis) === across ? down : across]);
  return (
    <div class="wide">
      {inEditor && axes.length > 2 && (
        <div class="controls">
          <Select label="Across" value={String(across)} options={options} onChange={chooseAcross} />
          <Select label="Down" value={String(down)} options={options} onChange={chooseDown} />
        </div>
      )}
      <HeatMap view={viewOf(across, down)} across={axes[across].name} down={axes[down].name} />
    </div>
  );
}

export function MapSection({ report }: { report: FileReport }): JSX.Element | null {
  const { parameters } = report;
  if (!parameters) return null;
  const summary = (
    <>
      <span class="name">Parameters</span>
      {parameters.shape && <span class="meaning">a {parameters.shape}</span>}
    </>
  );
  const key = parameters.axes.map(({ name }) => name).join();
  return (
    <Section id="parameters" summary={summary}>
      {() => (
        <>
          <p>{parametersFinding(parameters)}</p>
          <ParameterMap key={key} report={report} parameters={parameters} />
        </>
      )}
    </Section>
  );
}
