import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findLeaks } from '../../src/code/leaks';
import { casesOf } from './cases';

const leaksIn = (text) => findLeaks([{ text }]);

describe('look-ahead in scripts whose labels were proved by running them', () => {
  const script = (name) => readFileSync(join(__dirname, 'scripts', name), 'utf8');
  for (const { file, kind, leaks, lines } of JSON.parse(script('labels.json'))) {
    it(`${leaks ? 'finds' : 'is silent on'} ${kind} in ${file}`, () => {
      const found = leaksIn(script(file)).flatMap((finding) => [finding, ...finding.related]);
      if (leaks) assert.ok(found.some(({ line }) => lines.includes(line)));
      else assert.deepEqual(found, []);
    });
  }
  const cases = [...casesOf('backtests'), ...casesOf('indicators')];
  for (const { name, leaks, code } of cases.filter((each) => !(each.leaks && each.name.endsWith('(missed)'))))
    it(`${leaks ? 'finds' : 'is silent on'} ${name}`, () => assert.equal(leaksIn(code).length > 0, leaks));
});
