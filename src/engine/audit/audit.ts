import { basename } from 'node:path';
import { auditClaim, type Claim } from '../../audit/claim';
import { explained } from '../../present/explain';
import type { Audit } from '../../present/view';
import { KINDS } from '../../read/meaning/kinds';
import type { Work } from '../../core/work';
import { auditLog } from './audit-log';
import { auditSeries } from './audit-series';
import { NO_INPUT, NO_PLACES, NORMAL_ASSUMED } from './audited';
import { statOf } from '../files/disk';
import { inputsOfRuns, inputsOfTarget } from './inputs';
import type { AuditRequest } from '../request';
import { regimeColumns } from './references';
import { timelineOf } from './timeline';

export async function audit(request: AuditRequest, work: Work): Promise<Audit> {
  const { target } = request;
  if (target.kind === 'claim')
    return auditOfClaim({
      ...target.claim,
      trials: request.corrections?.trials ?? target.claim.trials,
      settings: request.settings,
    });
  if (target.kind === 'file' && target.text === undefined && statOf(target.path)?.isDirectory()) {
    return audit({ ...request, target: { kind: 'runs', path: target.path } }, work);
  }
  const inputs = await (target.kind === 'runs'
    ? inputsOfRuns(request, target, work)
    : inputsOfTarget(request, target, work));
  const { placement, reading, sheets, files } = inputs;
  const { report, input, places } = inputs.log
    ? auditLog(inputs, inputs.log, request)
    : await auditSeries(inputs, request, work);
  const path = placement.path || basename(placement.root);
  const part = target.kind === 'selection' ? 'selection' : (inputs.part ?? null);
  return {
    title: [basename(path), part].filter(Boolean).join(' › '),
    report: {
      ...explained(report),
      input: { ...input, path, part, notes: [...input.notes, ...inputs.notes] },
      sources: inputs.sources,
    },
    corrections: placement.corrections,
    choices: {
      kinds: inputs.log ? {} : KINDS,
      sheets: sheets.length > 1 ? sheets : [],
      benchmarks: reading?.benchmarks.map(({ name }) => name) ?? [],
      regimes: [
        ...(reading ? regimeColumns(reading.table) : []),
        ...files.filter((file) => /vix/i.test(basename(file))).slice(0, 5),
      ],
    },
    timeline: timelineOf(inputs.merged, report.reading.observations, report.reading.periodsPerYear),
    places,
  };
}

function auditOfClaim(claim: Claim): Audit {
  const report = auditClaim(claim);
  const notes = claim.skew === undefined && claim.kurtosis === undefined ? [NORMAL_ASSUMED] : [];
  return {
    title: 'Claim',
    report: {
      ...explained(report),
      input: { ...NO_INPUT, path: 'Claim', part: null, notes },
      sources: [],
    },
    corrections: {},
    choices: { kinds: {}, sheets: [], benchmarks: [], regimes: [] },
    timeline: [],
    places: NO_PLACES,
  };
}
