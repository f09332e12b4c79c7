import { basename } from 'node:path';
import { auditClaim, type Claim } from '../../audit/claim';
import type { Work } from '../../core/work';
import { explained } from '../../present/explain';
import { NO_COUNT_FACTS } from '../../present/trials';
import type { Audit } from '../../present/view';
import { statOf } from '../files/disk';
import { partsOf } from '../files/partitioned';
import type { AuditRequest } from '../request';
import { auditLog } from './audit-log';
import { auditSeries } from './audit-series';
import { NO_CHOICES, NO_PLACES, type Audited } from './audited';
import { verdictOfFolder } from './folder-alone';
import { inputsOfRuns } from './folder-inputs';
import { NO_INPUT, NORMAL_ASSUMED } from './input-facts';
import { inputsOfTarget, type AuditInputs } from './inputs';
import { timelineOf } from './timeline';

export async function audit(request: AuditRequest, work: Work): Promise<Audit> {
  const { target } = request;
  if (target.kind === 'claim')
    return auditOfClaim({
      ...target.claim,
      trials: request.corrections?.trials ?? target.claim.trials,
      settings: request.settings,
    });
  if (
    target.kind === 'file' &&
    target.text === undefined &&
    statOf(target.path)?.isDirectory() &&
    !partsOf(target.path)
  ) {
    return audit({ ...request, target: { kind: 'runs', path: target.path } }, work);
  }
  const inputs = await (target.kind === 'runs'
    ? inputsOfRuns(request, target, work)
    : inputsOfTarget(request, target, work));
  const { placement, sheets } = inputs;
  const judge = async (given: AuditInputs): Promise<Audited> =>
    given.log ? auditLog(given, given.log, request) : auditSeries(given, request, work);
  const { report, input, places, choices } = await judge(inputs);
  const folderAlone = await verdictOfFolder(inputs, report, async (narrowed) => (await judge(narrowed)).report);
  const path = placement.path || basename(placement.root);
  const part = target.kind === 'selection' ? 'selection' : (inputs.part ?? null);
  return {
    title: [basename(path), part].filter(Boolean).join(' › '),
    report: {
      ...explained(report),
      input: { ...input, path, part, notes: [...input.notes, ...inputs.notes] },
      ...inputs.countFacts,
      folderAlone,
    },
    corrections: placement.corrections,
    choices: { ...choices, sheets: sheets.length > 1 ? sheets : [] },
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
      ...NO_COUNT_FACTS,
    },
    corrections: {},
    choices: { ...NO_CHOICES, sheets: [] },
    timeline: [],
    places: NO_PLACES,
  };
}
