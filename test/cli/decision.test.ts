import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { near } from '../support/assert';
import { annual } from '../support/counting';
import { cluster, csvOf, equityOf, finish, generator, weekdays } from '../support/simulate';
import { cli, cliPath, json, workspace } from '../support/workspace';

const [good, poor] = finish(cluster(generator(2), 800, 2, 0.9), (column) => (column ? 0 : 2));

describe('hurdle compare', () => {
  const folder = workspace({
    'sweep.csv': csvOf({ good, 'po:or': poor }),
    'a.csv': csvOf({ return: good }),
    'b.csv': csvOf({ equity: [100, ...equityOf(poor)] }, ['2019-12-31', ...weekdays(800)]),
    'later.csv': csvOf({ return: poor }, weekdays(800, '2030-01-01')),
    'log.csv': 'fast,slow,sharpe,years\n5,50,1.2,5\n10,50,0.7,5\n20,50,0.3,5\n',
  });
  const forms = [
    'a.csv b.csv',
    'sweep.csv:good sweep.csv:po:or',
    'sweep.csv:good po:or',
    'sweep.csv good po:or',
    'sweep.csv b.csv',
  ];
  for (const form of forms) {
    it(`takes ${form}`, () => {
      const { difference, better } = json(folder, 'compare', ...form.split(' '));
      near(difference.annual, annual(good) - annual(poor));
      assert.equal(better, 'first');
    });
  }

  it('prints the range, the p-value and the regimes', () => {
    assert.match(
      cli(folder, ['compare', 'a.csv', 'b.csv']).stdout,
      /^a.csv has the higher[^]*90% range[^]*p-value[^]*high volatility/,
    );
  });

  const refusals = {
    'a.csv later.csv': /dates do not overlap/,
    'a.csv missing.csv': /missing.csv/,
    'a.csv a.csv': /Both sides/,
    'a.csv log.csv': /needs the returns themselves/,
    'sweep.csv good other': /no column/,
  };
  for (const [form, message] of Object.entries(refusals)) {
    it(`refuses ${form}`, () => assert.match(json(folder, 'compare', ...form.split(' ')).error.message, message));
  }
});

describe('the terminal', () => {
  const folder = workspace({ 'sweep.csv': csvOf({ good, poor }), 'a.csv': csvOf({ return: good }) });
  const printed = (...args) => cli(folder, ['audit', ...args]).stdout;

  it('answers three questions in their order, on one screen', () => {
    const text = printed('sweep.csv');
    assert.match(text, /Luck [^]*What should I expect\?[^]*What could break it\?/);
    assert.doesNotMatch(text, /false find|MinBTL|Bonferroni|billion/);
    assert.ok(text.split('\n').length <= 35);
  });

  it('keeps the further figures for --details', () => {
    assert.match(printed('sweep.csv', '--details'), /How was it worked out\?[^]*MinBTL[^]*false find[^]*Bonferroni/);
  });

  it('puts the checks that cannot run on one line', () => {
    assert.match(printed('a.csv', '--alone'), /Not run: PBO, Walk-forward, Purged CV, Benchmark, Look-ahead\n/);
  });

  it('refuses a million million rows a year', () => {
    assert.match(json(folder, 'audit', 'a.csv', '--periods-per-year', '1e12').error.message, /more than one a second/);
  });
});

describe('the command that reproduces a report', () => {
  it('runs when a column’s name holds a line break', () => {
    const name = "it's\n100% \\new";
    const folder = workspace({ 'sweep.csv': csvOf({ good, [`"${name}"`]: poor }) });
    cli(folder, ['audit', 'sweep.csv', '--column', name, '--report', 'report.json']);
    const { command } = JSON.parse(fs.readFileSync(path.join(folder, 'report.json'), 'utf8')).provenance;
    const again = execSync(`${command.replace('hurdle', `"${process.execPath}" "${cliPath}"`)} --json`, {
      cwd: folder,
    });
    assert.equal(JSON.parse(again.toString()).reading.column, name);
  });
});
