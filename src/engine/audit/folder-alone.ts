// The verdict that a result would get if its folder were a study of its own.
import { basename, join } from 'node:path';
import type { Report } from '../../audit/report';
import type { FolderAlone } from '../../present/trials';
import type { Merged } from '../../trials/identity';
import { runName } from '../../trials/identity/run-name';
import { parentOf } from '../../trials/readings';
import { isUnder } from '../../trials/scope';
import { sizeOf } from '../../trials/tally';
import { statOf } from '../files/disk';
import type { AuditInputs } from './inputs';
import { othersOf } from './study';

/** Such a folder holds one run, or the output of the research in the folder above it. */
const PART_OF_RESEARCH =
  /\d|^(?:runs?|out|outputs?|backtests|reports|data|artifacts|mlruns|experiments?|sweeps?|train|test|is|oos)$/i;

/** `momentum` for `momentum/results/ma_5/returns.csv`. Empty for a file in the root. */
function researchFolder({ placement: { root, path } }: AuditInputs): string {
  let folder = statOf(join(root, path))?.isDirectory() ? path : parentOf(path);
  const saysLittle = (name: string): boolean => PART_OF_RESEARCH.test(name) || !runName(name, undefined);
  while (parentOf(folder) && saysLittle(basename(folder))) folder = parentOf(folder);
  return folder;
}

/** The slider's figures show that even fewer trials leave it luck, which spares a second audit. */
function staysLuck({ verdict, whatIf }: Report, trials: number): boolean {
  return verdict === 'luck' && whatIf.findLast((each) => each.trials <= trials)?.outcome?.verdict === 'luck';
}

/** Null unless the trials in other folders change the verdict. */
export async function verdictOfFolder(
  inputs: AuditInputs,
  report: Report,
  judge: (inputs: AuditInputs) => Promise<Report>,
): Promise<FolderAlone | null> {
  const folder = inputs.placement.wide && report.verdict !== 'too-short' ? researchFolder(inputs) : '';
  if (!folder) return null;
  const isInside = (trial: Merged | undefined): boolean =>
    !trial?.length || trial.some(({ source }) => isUnder(source.path, folder));
  const merged = inputs.merged.filter(isInside);
  const logged = inputs.merged.filter(([{ source }]) => !source.path);
  if (merged.length + logged.length === inputs.merged.length) return null;
  const others = othersOf(merged, inputs.atHand, inputs.clock.times);
  if (staysLuck(report, Math.max(others.recorded ?? 0, report.trials.declared ?? 0))) return null;
  const isKept = (_: unknown, at: number): boolean => isInside(inputs.origins[at].trial);
  const alone = await judge({
    ...inputs,
    merged,
    others,
    series: inputs.series.filter(isKept),
    origins: inputs.origins.filter(isKept),
  });
  // That one series alone cannot be counted is no reason to part it from the rest.
  if (alone.verdict === report.verdict || (alone.verdict === 'uncounted' && report.verdict !== 'luck')) return null;
  return {
    folder,
    verdict: alone.verdict,
    trials: alone.trials.total,
    logged: logged.reduce((sum, each) => sum + sizeOf(each), 0),
  };
}
