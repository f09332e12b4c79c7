// The entry that the extension host calls.
import Mocha from 'mocha';
import { format } from 'node:util';

export async function run() {
  Mocha.reporters.Base.consoleLog = (...args) => console.log(format(...args));
  const mocha = new Mocha({ timeout: 60_000, failZero: true, forbidPending: true, color: false });
  mocha.suite.emit('pre-require', globalThis, 'suite', mocha);
  await import('./files.test');
  await import('./selections.test');
  await import('./count.test');
  await import('./notebooks.test');
  await import('./python.test');
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures) throw new Error(`${failures} tests failed`);
}
