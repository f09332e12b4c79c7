// The count's error rates on a seeded corpus, and the cost of a large ledger. Run by `npm run bench merges ledger`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ledgerText } from '../support/counting';
import { byMonths, compound } from '../support/runs';
import { csvOf, equityOf, named, sharpe, trials, weekdays } from '../support/simulate';
import { cliPath, json, workspace, write } from '../support/workspace';
import { runJob } from '../../src/engine/jobs';
import { medianTime, ms, row, timed, within } from './measure';

const [DAYS, VARIANTS, SEEDS] = [750, 40, 25];
const dates = weekdays(DAYS + 40);
const annual = (column) => sharpe(column) * Math.sqrt(252);
const rounded = (column, places) => column.map((value) => +value.toFixed(places));
const each = (columns, nameOf, content) => Object.fromEntries(columns.map((column, n) => [nameOf(n), content(column)]));
const table = (columns, places) =>
  `n,sharpe\n${columns.map((column, n) => `${n},${annual(column).toFixed(places)}\n`).join('')}`;
const matrix = (columns, from = 0) => csvOf(named(columns, 'ma_'), dates.slice(from, from + columns[0].length));
const first = (columns) => columns.map((column) => column.slice(0, DAYS));

/** The variants of one sweep are correlated by 0.9, as neighbours on a grid are. */
function sweepOf(seed) {
  const [common, ...own] = trials(seed, DAYS + 40, VARIANTS + 1);
  return own.map((column) => column.map((value, day) => 0.95 * common[day] + 0.32 * value));
}

/** The ways in which a sweep is saved a second time. */
const FORMS = {
  'rounded to four places': (all) => ({ 'y.csv': matrix(first(all).map((column) => rounded(column, 4))) }),
  'as equity, a file a run': (all) =>
    each(
      first(all),
      (n) => `ma_${n}/equity.csv`,
      (column) => csvOf({ equity: rounded(equityOf(column, 1e5), 2) }),
    ),
  'with 40 more days': (all) => ({ 'y.csv': matrix(all) }),
  'rolled on by 20 days': (all) => ({
    'y.csv': matrix(
      all.map((column) => column.slice(20, DAYS + 20)),
      20,
    ),
  }),
  'with a revised day': (all) => ({
    'y.csv': matrix(first(all).map((column) => column.with(300, column[300] + 0.002))),
  }),
  'by months': (all) => ({ 'y.csv': byMonths(named(first(all), 'ma_'), compound) }),
  'as Sharpe ratios to six places': (all) => ({ 'y.csv': table(first(all), 6) }),
  'as Sharpe ratios to two places': (all) => ({ 'y.csv': table(first(all), 2) }),
};

const totalOf = async (files) => (await runJob('countTrials', { path: workspace(files) })).total;

async function mergeRates() {
  const sums = { missed: 0, wrong: 0, pairs: 0 };
  const tell = (what, { missed, wrong, pairs }) =>
    row(`Second saving ${what}`, `${missed} missed, ${wrong} false, of ${pairs} each`);
  async function measure(what, base, form) {
    const own = { missed: 0, wrong: 0, pairs: SEEDS * VARIANTS };
    for (let seed = 1; seed <= SEEDS; seed++) {
      const [all, unrelated] = [sweepOf(seed), sweepOf(1000 + seed)];
      own.missed += (await totalOf({ ...base(all), ...form(all) })) - VARIANTS;
      own.wrong += 2 * VARIANTS - (await totalOf({ ...base(all), ...form(unrelated) }));
    }
    tell(what, own);
    for (const key of Object.keys(sums)) sums[key] += own[key];
  }
  for (const [what, form] of Object.entries(FORMS))
    await measure(what, (all) => ({ 'x.csv': matrix(first(all)) }), form);
  await measure(
    'of a table to two places',
    (all) => ({ 'x.csv': table(first(all), 2) }),
    FORMS['as Sharpe ratios to two places'],
  );
  await measure(
    'of a table, as a file a run',
    (all) => ({ 'x.csv': table(first(all), 2) }),
    (all) =>
      each(
        first(all),
        (n) => `ma_${n}.csv`,
        (column) => csvOf({ return: column }),
      ),
  );
  tell('in any of these ways', sums);
}

/** Twenty sweeps of 10,000 series, which overwrite one file in turn. */
export async function largeLedger(folder = workspace()) {
  for (let sweep = 1; sweep <= 20; sweep++) {
    write(
      folder,
      'sweep.csv',
      csvOf(
        named(
          trials(sweep, 252, 10_000).map((column) => rounded(column, 6)),
          'ma_',
        ),
      ),
    );
    json(folder, 'trials', '--record');
  }
  fs.rmSync(path.join(folder, 'sweep.csv'));
  return folder;
}

async function ledgerCost() {
  const [empty, full] = [workspace(), await largeLedger()];
  const bytes = ledgerText(full).length / 200_000;
  row('Ledger of twenty sweeps, a trial', `${bytes.toFixed(0)} bytes`, 'under 200', bytes < 200);
  const auditIn = (folder) => {
    write(folder, 'x.csv', csvOf(named(trials(99, 1260, 100), 'ma_')));
    return medianTime(5, () => execFileSync(process.execPath, [cliPath, 'audit', 'x.csv'], { cwd: folder }));
  };
  within(
    'An audit beside 200,000 recorded trials, more than beside none',
    (await auditIn(full)) - (await auditIn(empty)),
    1000,
  );
  const again = () => runJob('audit', { target: { kind: 'file', path: path.join(full, 'x.csv') } });
  await again();
  row('The same audit again, as the editor makes it', ms(await timed(again)));
}

export const COUNT_GROUPS = { merges: mergeRates, ledger: ledgerCost };
