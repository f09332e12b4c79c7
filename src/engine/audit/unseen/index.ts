// Finds the rows that played no part in the choice, in whichever way a workspace shows them.
import type { Trading } from '../../../audit/decision/costs';
import type { UnseenRows } from '../../../audit/decision/unseen';
import { refusalOf } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import type { AuditRequest } from '../../request';
import { chosenName, type WholeInputs } from '../evidence';
import type { AuditInputs } from '../inputs';
import { tradingOf, tradingOnClock } from '../trading';
import { rowOfDate, rowOfFirstSight, rowOfSampleColumn } from './cuts';
import { laterRuns, type LaterRun } from './files';
import { extended, laterRows, withLaterRows, type LaterRows } from './later-rows';
import { chargedForLooks, looksAt } from './looks';

/** A stored date that does not fit, such as one for a whole folder, leaves the verdict standing. */
function byDate({ placement, clock }: AuditInputs, request: AuditRequest, notices: string[]): number | undefined {
  const { unseenFrom } = placement.corrections;
  if (unseenFrom === undefined) return undefined;
  try {
    const row = rowOfDate(unseenFrom, clock);
    if (row === clock.times?.length) notices.push(`No rows from ${unseenFrom} have come in yet, so none are unseen.`);
    return row;
  } catch (error) {
    if (request.corrections?.unseenFrom !== undefined) throw error;
    notices.push(`The date of the unseen rows is not used. ${refusalOf(error).message}`);
    return undefined;
  }
}

/** The places of the series that the pick is made among: the one that the user chose, or else all. */
function candidatesOf(inputs: AuditInputs): number[] {
  const wanted = chosenName(inputs);
  const chosen = inputs.series.findIndex(({ name }) => name === wanted);
  return chosen >= 0 ? [chosen] : [...inputs.series.keys()];
}

async function inOwnRows(inputs: AuditInputs, work: Work): Promise<UnseenRows | undefined> {
  const { origins, series, clock } = inputs;
  const candidates = candidatesOf(inputs).map((at) => origins[at]);
  const marked = rowOfSampleColumn(candidates, clock);
  if (marked !== undefined) {
    return { row: marked, source: 'column', looks: Math.max(series.length, await looksAt('test', inputs, work)) };
  }
  if (inputs.reading?.market) return undefined;
  const row = rowOfFirstSight(candidates, clock);
  return row < series[0].returns.length ? { row, source: 'ledger' } : undefined;
}

/** A live record has paid its costs. A test file that shows no trading is taken to trade as much as its backtest. */
function laterTrading(own: Trading | undefined, runs: LaterRun[], rows: LaterRows): Trading | undefined {
  if (!own || !rows.count) return own;
  const usual = own.traded.reduce((sum, traded) => sum + (traded || 0), 0) / own.traded.length;
  const tradedIn = ({ sample, reading, asRead }: LaterRun): Float64Array =>
    sample === 'live'
      ? new Float64Array(asRead.returns.length)
      : (tradingOf(reading, asRead)?.traded ?? new Float64Array(asRead.returns.length).fill(usual));
  return { ...own, traded: extended(own.traded, runs, rows, tradedIn) };
}

/** More files than a test file and a live one are those of several runs, and go unnamed. */
const MOST_FILES_NAMED = 2;

function unownedNotices({ liveRecords }: AuditInputs): string[] {
  const advice = 'Name it after that trial, or audit it by itself.';
  return liveRecords.slice(0, 1).map(({ source }) => `Nothing says which trial ${source.path} follows. ${advice}`);
}

function tradingByName(
  { series, origins, clock }: AuditInputs,
  later: LaterRun[][],
  rows: LaterRows,
): WholeInputs['trading'] {
  const tradingAt = (at: number): Trading | undefined =>
    laterTrading(tradingOnClock(origins[at], clock), later[at], rows);
  return new Map(series.map(({ name }, at) => [name, tradingAt(at)]));
}

export async function withUnseenRows(given: AuditInputs, request: AuditRequest, work: Work): Promise<WholeInputs> {
  const notices: string[] = [];
  const heldOut = await chargedForLooks(given, notices, work);
  const later = heldOut ? given.series.map(() => []) : await laterRuns(given, notices, work);
  const rows = laterRows(later, given.clock);
  const inputs = heldOut ?? (rows.count ? withLaterRows(given, later, rows) : given);
  const whole = { ...inputs, trading: tradingByName(given, later, rows), notices };

  const runs = rows.count ? candidatesOf(given).flatMap((at) => later[at]) : [];
  const looks = runs.length ? await looksAt(runs[0].sample, given, work) : undefined;
  const dated = byDate(inputs, request, notices);
  if (dated !== undefined) return { ...whole, unseen: { row: dated, source: 'date', looks } };
  if (heldOut) return whole;
  if (rows.count) {
    const files = runs.length <= MOST_FILES_NAMED ? runs.map(({ path }) => path) : [];
    return { ...whole, unseen: { row: given.series[0].returns.length, source: 'file', files, looks } };
  }
  notices.push(...unownedNotices(given));
  return { ...whole, unseen: await inOwnRows(given, work) };
}
