// What the user does to a count by hand, through the command line.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { audit, commit, count, git, ledgerText, record, version } from '../support/counting';
import { csvOf, named, trials, withSharpe } from '../support/simulate';
import { cli, json, root, tempFolder, workspace, write } from '../support/workspace';

const text = (folder, ...args) => cli(folder, args).stdout;

describe('striking out', () => {
  it('takes back a logged entry by an added record, which reports tell of, until it is restored', async () => {
    const folder = workspace({ 'results.csv': version(1) });
    const { id } = json(folder, 'trials', '--log', '5000', '--note', 'by eye').sources[0].logged;
    const before = ledgerText(folder);
    assert.match(text(folder, 'trials'), /Logged by hand \(\w+\) +5,000 +by eye; logged \d{4}-\d\d-\d\d/);
    assert.equal(json(folder, 'trials', '--strike', id, '--reason', 'it was 50').total, 1);
    assert.ok(ledgerText(folder).startsWith(before));
    assert.match(text(folder, 'audit', 'results.csv'), /5,000 trials were struck out/);
    assert.match(
      text(folder, 'trials', '--versions'),
      new RegExp(`${id} .* 5,000 +Logged: by eye +struck out .*: it was 50`),
    );
    assert.equal(json(folder, 'trials', '--restore', id).total, 5001);
  });

  for (const [which, place] of [
    ['an overwritten version', 1],
    ['the version that is still on disk', 0],
  ]) {
    it(`takes ${which} out of the count for good`, async () => {
      const folder = workspace();
      for (const seed of [1, 2])
        await record(path.dirname(write(folder, 'sweep.csv', csvOf(named(trials(seed, 100, 2 + seed))))));
      const struck = (await count(folder)).sources[0].versions[place];
      json(folder, 'trials', '--strike', struck.id, '--reason', 'wrong data');
      await record(folder);
      const { total, struckOut } = await count(folder);
      assert.deepEqual([total, struckOut], [7 - struck.trials, struck.trials]);
    });
  }

  const REFUSED = {
    'without a reason': [(id) => ['--strike', id], /Give a reason/],
    'an unknown id': [() => ['--strike', 'nothing', '--reason', 'x'], /no entry "nothing"/],
    'restoring what stands': [(id) => ['--restore', id], /not struck out/],
    'logging to an unknown study': [() => ['--log', '3', '--study', 'carry'], /no study "carry"/],
    'logging half a trial': [() => ['--log', '0.5'], /whole/],
  };
  for (const [what, [args, message]] of Object.entries(REFUSED)) {
    it(`refuses ${what}`, () => {
      const folder = workspace();
      const { id } = json(folder, 'trials', '--log', '5').sources[0].logged;
      assert.match(json(folder, 'trials', ...args(id)).error.message, message);
    });
  }
});

describe('studies', () => {
  const files = {
    'momentum/results/sweep.csv': csvOf(named([withSharpe(trials(1, 756)[0], 1.5), trials(2, 756)[0]], 'ma_')),
    'carry/grid.csv': `n,sharpe\n${Array.from(trials(3, 900)[0], (value, n) => `${n},${50 * value}\n`).join('')}`,
  };
  const TARGET = 'momentum/results/sweep.csv';

  it('give both verdicts where other folders change one, and the folder’s holds once it is judged on its own', async () => {
    const folder = workspace(files);
    const { verdict, folderAlone } = await audit(folder, TARGET);
    assert.deepEqual([verdict, folderAlone.folder, folderAlone.trials], ['luck', 'momentum', 2]);
    assert.match(
      text(folder, 'audit', TARGET),
      /Other folders change this verdict[^]*hurdle trials momentum --own-study/,
    );
    json(folder, 'trials', 'momentum', '--own-study');
    const alone = await audit(folder, TARGET);
    assert.deepEqual(
      [alone.verdict, alone.trials.total, alone.study.name, alone.folderAlone],
      [folderAlone.verdict, 2, 'momentum', null],
    );
  });

  it('offer nothing where the folder alone gives the same verdict', async () => {
    const folder = workspace({
      ...files,
      [TARGET]: csvOf(named(trials(4, 756, 2).map((each) => withSharpe(each, 0.1)))),
    });
    assert.equal((await audit(folder, TARGET)).folderAlone, null);
  });

  it('flag a glob that matches nothing', async () => {
    const folder = workspace({ ...files, '.hurdle/config.json': { studies: { one: ['momentun/**', 'carry'] } } });
    const notes = ['In .hurdle/config.json, the glob "momentun/**" of the study "one" matches no result file.'];
    assert.deepEqual([(await count(folder)).notes, (await audit(folder, TARGET)).countNotes], [notes, notes]);
  });

  it('list a declared count', () => {
    const folder = workspace({ ...files, '.hurdle/config.json': { readings: { momentum: { trials: 3000 } } } });
    assert.match(text(folder, 'trials'), /Declared for momentum +3,000/);
  });
});

describe('git history', () => {
  function repository(...versions) {
    const folder = tempFolder();
    git(folder, 'init');
    for (const content of versions) commit(path.dirname(write(folder, 'results.csv', content)));
    return folder;
  }

  it('has the first commit under log.showRoot=false', () => {
    const folder = repository(version(1), version(2));
    git(folder, 'config', 'log.showRoot', 'false');
    assert.equal(json(folder, 'trials', '--history').total, 2);
  });

  it('tells of versions that are kept in LFS', () => {
    const folder = repository(
      `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n`,
      version(2),
    );
    assert.match(json(folder, 'trials', '--history').notes.join(), /1 version \(results.csv\) kept in Git LFS/);
  });

  it('never runs a git that lies in the workspace', function () {
    if (process.platform === 'win32') this.skip();
    const folder = repository(version(1), version(2));
    fs.chmodSync(write(folder, 'git', '#!/bin/sh\nexit 1\n'), 0o755);
    // With "." on the path, the current folder is searched first, as Windows always does.
    const env = { ...process.env, PATH: `.${path.delimiter}${process.env.PATH}` };
    assert.equal(JSON.parse(cli(folder, ['trials', '--history', '--json'], { env }).stdout).total, 2);
  });
});

describe('a ledger of format 1', () => {
  function fixture() {
    const folder = tempFolder();
    fs.cpSync(path.join(root, 'test/fixtures/format-1'), folder, { recursive: true });
    return folder;
  }
  const ledgerOf = (folder) => fs.readFileSync(path.join(folder, '.hurdle/ledger.jsonl'), 'utf8');

  it('keeps its lines when format 2 is written beside it, and stops a version that knows only format 1', async () => {
    const folder = fixture();
    const before = ledgerOf(folder);
    write(folder, 'trend/new.csv', version(77));
    assert.equal(await record(folder), 33);
    assert.ok(ledgerOf(folder).startsWith(before));
    assert.equal(JSON.parse(ledgerOf(folder).slice(before.length)).v, 2);
  });

  it('migrates whole, with its strikes and its damaged lines', async () => {
    const folder = fixture();
    fs.appendFileSync(path.join(folder, '.hurdle/ledger.jsonl'), '{"v":1,"at\n');
    const { id } = (await count(folder)).sources.find(({ path: file }) => file === 'trend/log.csv').versions[0];
    const before = [
      json(folder, 'trials', '--strike', id, '--reason', 'x'),
      json(folder, 'audit', 'trend/results.csv'),
    ];
    const after = [json(folder, 'trials', '--migrate'), json(folder, 'audit', 'trend/results.csv')];
    assert.deepEqual({ ...after[0], notes: [] }, { ...before[0], notes: [] });
    assert.deepEqual(after[1].trials, before[1].trials);
    assert.ok(Math.abs(after[1].hurdle.perPeriod - before[1].hurdle.perPeriod) < 1e-12);
    assert.deepEqual(ledgerOf(folder).split('\n').slice(1), ['{"v":1,"at', '']);
  });
});
