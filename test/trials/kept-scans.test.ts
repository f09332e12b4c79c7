import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { version } from '../support/counting';
import { times } from '../support/simulate';
import { cli, tempFolder, workspace, write } from '../support/workspace';

describe('scans that are kept between runs', () => {
  let folder, cache, kept;
  const count = () =>
    JSON.parse(cli(folder, ['trials', '--json'], { env: { ...process.env, HURDLE_SCAN_CACHE: cache } }).stdout);
  const whyOf = (name) => count().sources.find((source) => source.path === name).why;

  /** Marks what is kept of one file, so that its use shows. */
  function markKept() {
    const scanned = deserialize(fs.readFileSync(kept));
    scanned.get('one.csv').sources[0].why = 'from the cache';
    fs.writeFileSync(kept, serialize(scanned));
  }

  beforeEach(() => {
    const slow = `fast,slow,sharpe\n${times(60_000, (n) => `${n % 300},${n},${Math.sin(n)}\n`).join('')}`;
    [folder, cache] = [workspace({ 'slow.csv': slow, 'one.csv': version(1) }), tempFolder()];
    assert.equal(count().total, 60_001);
    kept = path.join(cache, fs.readdirSync(cache)[0]);
    markKept();
  });

  it('are used until the file changes', () => {
    assert.equal(whyOf('one.csv'), 'from the cache');
    write(folder, 'one.csv', version(2));
    assert.equal(whyOf('one.csv'), 'a series of results');
  });

  it('are passed over when they are damaged', () => {
    fs.truncateSync(kept, 1000);
    assert.equal(count().total, 60_001);
  });
});
