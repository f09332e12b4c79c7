// Finds the rows that played no part in the choice, in whichever way a workspace shows them.
import type { Trading } from '../../../audit/decision/costs';
import type { UnseenRows } from '../../../audit/decision/unseen';
import { refusalOf } from '../../../core/refusal';
import type { Work } from '../../../core/work';
import { plural } from '../../../present/format';
import type { AuditRequest } from '../../request';
import { chosenName, type WholeInputs } from '../evidence';
import type { AuditInputs } from '../inputs';
import { tradingOf, tradingOnClock } from '../trading';
import { rowOfDate, rowOfFirstSight, rowOfSampleColumn } from './cuts';
import { heldOutSample, laterRuns, looksAt, type LaterRun } from './files';
import { extended, laterRows, withLaterRows, type LaterRows } from './later-rows';

/** A stored date that does not fit, such as one for a whole folder, leaves the verdict standing. */
function byDate({ placement, clock }: AuditInputs, request: AuditRequest, notes: string[]): number | undefined {
  const { unseenFrom } = placement.corrections;
  if (unseenFrom === undefined) return undefined;
  try {
    const row = rowOfDate(unseenFrom, clock);
    if (row === clock.times?.length) notes.push(`No rows from ${unseenFrom} have come in yet, so none are unseen.`);
    return row;
  } catch (error) {
    if (request.corrections?.unseenFrom !== undefined) throw error;
    notes.push(`The date of the unseen rows is not used. ${refusalOf(error).message}`);
    return undefined;
  }
}

/** The places of the series that the pick is made among: the one that the user chose, or else all. */
function candidatesOf(inputs: AuditInputs): number[] {
  const wanted = chosenName(inputs);
  const chosen = inputs.series.findIndex(({ name }) => name === wanted);
  return chosen >= 0 ? [chosen] : [...inputs.series.keys()];
}

function inOwnRows(inputs: AuditInputs): UnseenRows | undefined {
  const { origins, series, clock } = inputs;
  const candidates = candidatesOf(inputs).map((at) => origins[at]);
  const marked = rowOfSampleColumn(candidates, clock);
  if (marked !== undefined) return { row: marked, source: 'column', looks: series.length };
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

/** A test or live file that is opened itself played no part in the search, so the search is not charged to it. */
function asLooks(inputs: AuditInputs, request: AuditRequest, notes: string[]): AuditInputs | undefined {
  const { placement, part, origins, merged, liveRecords, series, others } = inputs;
  const sample =
    request.target.kind === 'file' && inputs.reading ? heldOutSample({ path: placement.path, part }) : undefined;
  if (!sample) return undefined;
  const backtest = origins[0].trial?.find(
    ({ source }) => !heldOutSample(source) && source.path !== placement.path,
  )?.source;
  const isUnowned = liveRecords.some(({ source }) => source.path === placement.path);
  if (!backtest && !isUnowned) return undefined;
  const looks = Math.max(series.length, isUnowned ? liveRecords.length : looksAt(sample, merged));
  const { trials: declared } = placement.corrections;
  const isCounted = (others.recorded ?? 0) > 1 || declared !== undefined;
  const trials = declared !== undefined && !placement.inheritedFrom.trials ? declared : isCounted ? looks : undefined;
  const advice = backtest ? ` Audit ${backtest.path} for a test that holds however often you look.` : '';
  notes.push(
    `These rows played no part in the search, so they are charged only for ${plural(looks, 'look')}.${advice}`,
  );
  return {
    ...inputs,
    others: { recorded: looks },
    placement: { ...placement, corrections: { ...placement.corrections, trials } },
  };
}

export async function withUnseenRows(given: AuditInputs, request: AuditRequest, work: Work): Promise<WholeInputs> {
  const unseenNotes: string[] = [];
  const looked = asLooks(given, request, unseenNotes);
  const later = looked ? given.series.map(() => []) : await laterRuns(given, unseenNotes, work);
  const rows = laterRows(later, given.clock);
  const inputs = looked ?? (rows.count ? withLaterRows(given, later, rows) : given);
  const trading = new Map(
    given.series.map(({ name }, at) => [
      name,
      laterTrading(tradingOnClock(given.origins[at], given.clock), later[at], rows),
    ]),
  );
  const whole = { ...inputs, trading, unseenNotes };

  const runs = candidatesOf(given).flatMap((at) => later[at]);
  const looks = rows.count && runs.length ? looksAt(runs[0].sample, given.merged) : undefined;
  const dated = byDate(inputs, request, unseenNotes);
  if (dated !== undefined) return { ...whole, unseen: { row: dated, source: 'date', looks } };
  if (rows.count) {
    const files = runs.length <= 2 ? runs.map(({ path }) => path) : [];
    return { ...whole, unseen: { row: given.series[0].returns.length, source: 'file', files, looks } };
  }
  for (const { source } of looked ? [] : given.liveRecords.slice(0, 1)) {
    unseenNotes.push(
      `Nothing says which trial ${source.path} follows. Name it after that trial, or audit it by itself.`,
    );
  }
  return { ...whole, unseen: looked ? undefined : inOwnRows(given) };
}
