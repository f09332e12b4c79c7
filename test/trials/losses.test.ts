// Ordinary work that must not lower a count.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { runJob } from '../../src/engine/jobs';
import { audit, count, move, record, studyTotals, version } from '../support/counting';
import { tradesCsv } from '../support/runs';
import { csvOf, named, times, trials } from '../support/simulate';
import { python, tempFolder, workspace, write } from '../support/workspace';

const CONFIG = '.hurdle/config.json';
const configOf = (folder) => JSON.parse(fs.readFileSync(path.join(folder, CONFIG), 'utf8'));
const remove = (folder, name) => fs.rmSync(path.join(folder, name), { recursive: true });

async function overwrite(folder, name, seeds) {
  for (const seed of seeds) {
    write(folder, name, version(seed));
    await record(folder);
  }
}

describe('a study that is watched while it runs', () => {
  it('keeps every trial once its database is deleted, though each was first seen with one parameter', async () => {
    const [folder, states] = [workspace(), tempFolder()];
    python(
      `import math, shutil, sqlite3
db = sqlite3.connect("study.db", isolation_level=None)
db.executescript("""pragma synchronous = off;
create table studies(study_id, study_name); insert into studies values (1, 's');
create table trials(trial_id, number, study_id, state, datetime_start);
create table trial_values(trial_id, objective, value);
create table trial_params(trial_id, param_name, param_value, distribution_json);""")
for n in range(21):
    db.execute("insert into trials values (?, ?, 1, 'RUNNING', ?)", (n, n, f"2024-01-01 10:00:{10 + n}.500000"))
    db.execute("insert into trial_params values (?, 'fast', ?, '{}')", (n, n % 4))
    shutil.copy("study.db", f"{n}.db")
    db.execute("insert into trial_params values (?, 'slow', ?, '{}')", (n, 50 + n))
    db.execute("insert into trial_values values (?, 0, ?)", (n, math.cos(n)))
    db.execute("update trials set state = 'COMPLETE'")`,
      states,
    );
    for (const state of [...times(21, (n) => `${n}.db`), 'study.db']) {
      write(folder, 'study.db', fs.readFileSync(path.join(states, state)));
      await record(folder);
    }
    remove(folder, 'study.db');
    assert.equal((await count(folder)).total, 21);
  });
});

describe('renaming', () => {
  /** Eleven versions of one file and fifty logged tries, beside a file of another study. */
  async function momentum() {
    const folder = workspace({ [CONFIG]: { studies: { momentum: ['momentum/**'] } }, 'other.csv': version(99) });
    await overwrite(
      folder,
      'momentum/results.csv',
      times(11, (n) => n + 1),
    );
    await runJob('logTrials', { path: folder, count: 50, note: 'by eye', study: 'momentum' });
    return folder;
  }

  const RENAMES = {
    'a study': [false, { trend: ['momentum/**'] }],
    'a study, and its glob': [false, { trend: ['momentum'] }],
    'a study’s folder': [true, { momentum: ['momentum/**'] }],
    'a study’s folder, with its glob': [true, { momentum: ['trend/**'] }],
    'a study and its folder': [true, { trend: ['trend/**'] }],
  };
  for (const [what, [movesFolder, studies]] of Object.entries(RENAMES)) {
    it(`${what} keeps its overwritten and logged trials in it`, async () => {
      const folder = await momentum();
      if (movesFolder) move(folder, 'momentum', 'trend');
      write(folder, CONFIG, { studies });
      const wanted = { '': 1, [Object.keys(studies)[0]]: 61 };
      assert.deepEqual(await studyTotals(folder), wanted);
      await record(folder);
      assert.deepEqual(await studyTotals(folder), wanted);
      assert.equal((await audit(folder, `${movesFolder ? 'trend' : 'momentum'}/results.csv`)).trials.total, 61);
    });
  }

  it('a study’s folder keeps its versions in it, though the file was overwritten before Hurdle looked', async () => {
    const folder = await momentum();
    move(folder, 'momentum', 'trend');
    write(folder, 'trend/results.csv', version(12));
    write(folder, CONFIG, { studies: { momentum: ['trend/**'] } });
    assert.deepEqual(await studyTotals(folder), { '': 1, momentum: 62 });
  });

  it('a study whose tries format 1 logged by its name alone counts them in every study, and says so', async () => {
    const line = { v: 1, at: '2024-01-01T00:00:00Z', path: '', study: 'old', why: 'x', name: 'x', count: 50 };
    const folder = workspace({
      '.hurdle/ledger.jsonl': line,
      [CONFIG]: { studies: { new: ['a'] } },
      'a/x.csv': version(1),
    });
    const report = await audit(folder, 'a/x.csv');
    assert.equal(report.trials.total, 51);
    assert.match(report.countNotes.join(), /50 trials logged for the study "old"/);
    assert.equal((await count(folder)).total, 51);
  });

  it('a file keeps its corrections and its declared count', async () => {
    const corrections = { periodsPerYear: 260, trials: 300 };
    const folder = workspace({ [CONFIG]: { readings: { 'a.csv': corrections } }, 'a.csv': version(1) });
    await record(folder);
    move(folder, 'a.csv', 'kept/b.csv');
    const { reading, trials: counted } = await audit(folder, 'kept/b.csv');
    assert.deepEqual([reading.periodsPerYear, counted.total], [260, 300]);
    await overwrite(folder, 'other.csv', [2]);
    await overwrite(folder, 'kept/b.csv', [3]);
    assert.deepEqual(configOf(folder).readings['kept/b.csv'], corrections);
  });

  for (const [excluded, from, to] of [
    ['scratch/a.csv', 'scratch/a.csv', 'b.csv'],
    ['scratch', 'scratch', 'drafts'],
    ['scratch/**', 'scratch', 'old/drafts'],
  ]) {
    it(`${from} keeps it excluded as ${excluded}`, async () => {
      const folder = workspace({ [CONFIG]: { exclude: [excluded] }, 'scratch/a.csv': version(1), 'x.csv': version(2) });
      await record(folder);
      move(folder, from, to);
      assert.deepEqual([await record(folder), (await count(folder)).total], [1, 1]);
    });
  }

  it('a file out of an excluded folder makes it count', async () => {
    const folder = workspace({
      [CONFIG]: { exclude: ['scratch'] },
      'scratch/a.csv': version(1),
      'scratch/b.csv': version(2),
    });
    await record(folder);
    move(folder, 'scratch/a.csv', 'results/a.csv');
    assert.equal(await record(folder), 1);
  });

  it('a file into an excluded folder leaves its recorded versions counted', async () => {
    const folder = workspace({ [CONFIG]: { exclude: ['scratch', '**/*_old.csv'] } });
    await overwrite(folder, 'a.csv', [1, 2]);
    await overwrite(folder, 'b.csv', [3]);
    move(folder, 'a.csv', 'scratch/a.csv');
    move(folder, 'b.csv', 'b_old.csv');
    assert.equal(await record(folder), 3);
  });
});

describe('a doubtful file', () => {
  it('leaves the count when it is taken out of "include", although it was recorded', async () => {
    const folder = workspace({
      [CONFIG]: { include: ['cv.csv'] },
      'cv.csv': 'param_a,mean_test_accuracy\n1,0.9\n2,0.8\n',
    });
    assert.equal(await record(folder), 2);
    write(folder, CONFIG, {});
    const { total, sources } = await count(folder);
    assert.deepEqual([total, sources.map(({ status, found }) => [status, found])], [0, [['doubtful', 2]]]);
  });
});

describe('before a ledger is started', () => {
  it('what the editor has seen is kept in its own storage, and then moves to the ledger', async () => {
    const [folder, storage] = [workspace(), tempFolder()];
    for (let seed = 1; seed <= 6; seed++) {
      write(folder, 'results.csv', version(seed));
      assert.equal((await audit(folder, 'results.csv', { storage, record: 'append' })).trials.total, seed);
    }
    const variable = { kind: 'variable', path: path.join(folder, 'x.ipynb'), name: 'r', csv: version(7) };
    await runJob('audit', { target: variable, storage, record: 'append' });
    assert.deepEqual(fs.readdirSync(folder), ['.git', 'results.csv']);
    await audit(folder, 'results.csv', { storage, record: 'create' });
    assert.equal((await count(folder)).total, 7);
    assert.deepEqual(
      fs.readdirSync(storage, { recursive: true }).filter((name) => name.endsWith('.jsonl')),
      [],
    );
  });
});

describe('a subfolder with a .hurdle of its own', () => {
  it('counts in the workspace around it, with its ledger and its config, and a note', async () => {
    const folder = workspace({
      'top.csv': version(50),
      'sub/skip.csv': version(51),
      [`sub/${CONFIG}`]: { exclude: ['skip.csv'] },
    });
    await overwrite(
      path.join(folder, 'sub'),
      'results.csv',
      times(12, (n) => n + 1),
    );
    await runJob('logTrials', { path: path.join(folder, 'sub'), count: 5, note: '' });
    const { total, notes } = await count(folder);
    assert.equal(total, 1 + 12 + 5);
    assert.match(notes.join(), /sub has a .hurdle of its own/);
  });
});

describe('what is declared for a folder or a study', () => {
  const files = {
    'm/a.csv': version(1),
    'm/deep/b.csv': version(2),
    'm/log.csv': 'n,sharpe\n1,0.5\n2,1.5\n',
    'x.csv': version(3),
  };
  const PLACES = {
    'a folder': { readings: { m: { trials: 300 } } },
    'a folder, over a smaller count on the run': { readings: { m: { trials: 300 }, 'm/deep/b.csv': { trials: 10 } } },
    'a study': { studies: { one: ['m'] }, studyReadings: { one: { trials: 300 } } },
  };
  for (const [place, config] of Object.entries(PLACES)) {
    it(`${place}: reaches its runs, and no others`, async () => {
      const folder = workspace({ ...files, [CONFIG]: config });
      const declared = async (name) => (await audit(folder, name)).trials.declared;
      assert.deepEqual(
        [await declared('m'), await declared('m/deep/b.csv'), await declared('x.csv')],
        [300, 300, null],
      );
    });
  }

  it('a kind applies to its series, and leaves its logs counted', async () => {
    const folder = workspace({ ...files, [CONFIG]: { readings: { m: { kind: 'percent' } } } });
    const { reading, trials: counted } = await audit(folder, 'm/a.csv');
    assert.deepEqual([reading.kind, counted.total], ['percent', 5]);
  });

  it('gives way to a run’s own correction when the folder is audited', async () => {
    const readings = { m: { kind: 'percent' }, 'm/a.csv': { kind: 'returns' } };
    const folder = workspace({ 'm/a.csv': version(1), [CONFIG]: { readings } });
    assert.equal((await audit(folder, 'm')).reading.kind, 'returns');
  });

  it('is saved for the scope that is asked, in place of narrower values, and is removed where it is stored', async () => {
    const folder = workspace({
      ...files,
      [CONFIG]: { studies: { one: ['m'] }, readings: { 'm/a.csv': { years: 2 } } },
    });
    const save = (changes, scope) => runJob('saveCorrections', { root: folder, path: 'm/a.csv', changes, scope });
    await save({ years: 5, trials: 9 }, 'study');
    await save({ trials: null }, 'file');
    const { readings, studyReadings } = configOf(folder);
    assert.deepEqual([readings, studyReadings], [{}, { one: { years: 5 } }]);
  });
});

describe('renames, moves, copies and deletions', () => {
  const FOLDERS = ['a', 'b', 'c', 'a/ma_5', 'b/test', 'b/train', 'scratch', 'd/live'];
  const NAMES = ['returns', 'trades', 'metrics', 'ma_5', 'ma_5_test', 'ma_5_train', 'live', 'benchmark', 'x_debug'];
  const grid = (seed) =>
    `n,sharpe\n${Array.from(trials(seed, 6)[0], (value, n) => `${n},${(80 * value).toFixed(2)}\n`).join('')}`;
  const CONTENTS = [
    (seed) => ['csv', version(seed)],
    (seed) => ['csv', csvOf(named(trials(seed, 80, 3), 'ma_'))],
    (seed) => ['csv', tradesCsv(trials(seed, 30)[0])],
    (seed) => ['csv', grid(seed)],
    (seed) => ['json', { sharpe: 0.5 + seed / 7, trades: 30 }],
  ];
  const place = fc.record({ folder: fc.constantFrom(...FOLDERS), name: fc.constantFrom(...NAMES) });
  const saves = fc.array(fc.tuple(place, fc.nat(CONTENTS.length - 1)), { minLength: 2, maxLength: 8 });
  const steps = fc.array(
    fc.record({
      act: fc.constantFrom('move', 'copy', 'delete', 'move folder'),
      pick: fc.nat(),
      to: place,
      records: fc.boolean(),
    }),
    { minLength: 1, maxLength: 8 },
  );

  function perform(root, { act, pick, to }) {
    const files = fs
      .readdirSync(root, { recursive: true })
      .filter((name) => /^[^.].*\.(csv|json)$/.test(name))
      .sort();
    const file = files[pick % files.length];
    if (!file) return;
    const target = `${to.folder}/${to.name}${path.extname(file)}`;
    if (act === 'move') move(root, file, target);
    if (act === 'copy') write(root, target, fs.readFileSync(path.join(root, file)));
    if (act === 'delete') remove(root, file);
    const [from, renamed] = [path.dirname(file), `${to.folder}_${to.name}`];
    if (act === 'move folder' && !fs.existsSync(path.join(root, renamed)) && !renamed.startsWith(`${from}/`))
      move(root, from, renamed);
  }

  it('in any sequence, never take a study’s count below what was recorded', () =>
    fc.assert(
      fc.asyncProperty(saves, steps, async (saved, sequence) => {
        const config = { studies: { one: ['a/**'], two: ['b'] }, exclude: ['**/*_debug.*'] };
        const root = workspace({ [CONFIG]: config });
        for (const [seed, [{ folder, name }, kind]] of saved.entries()) {
          const [ending, content] = CONTENTS[kind](seed + 1);
          write(root, `${folder}/${name}.${ending}`, content);
          await record(root);
        }
        let recorded = await studyTotals(root);
        for (const step of sequence) {
          perform(root, step);
          if (step.records) await record(root);
          const now = await studyTotals(root);
          for (const [study, total] of Object.entries(recorded))
            assert.ok((now[study] ?? 0) >= total, `"${study}" fell from ${total} to ${now[study]}`);
          if (step.records) recorded = now;
        }
      }),
      { numRuns: Number(process.env.FUZZ_RUNS ?? 40), seed: Number(process.env.FUZZ_SEED ?? 1) },
    ));
});
