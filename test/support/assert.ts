import assert from 'node:assert/strict';
import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 100) });

export function near(actual, expected, tolerance = 1e-9) {
  assert.ok(
    typeof actual === 'number' && Math.abs(actual - expected) <= tolerance,
    `${actual} is not within ${tolerance} of ${expected}`,
  );
}

export function allNear(actual, expected, tolerance = 1e-9) {
  assert.equal(actual.length, expected.length);
  expected.forEach((value, index) => near(actual[index], value, tolerance));
}

export async function refuses(act, code, message = /./) {
  await assert.rejects(
    async () => act(),
    ({ refusal, stack }) =>
      (refusal?.code === code && message.test(refusal.message)) ||
      assert.fail(`wanted ${code} ${message}, got ${refusal?.code}: ${stack}`),
  );
}

/** JSON would turn NaN, Infinity and undefined into something else. */
export function assertPlainJson(value, where = 'report') {
  if (typeof value === 'number') assert.ok(Number.isFinite(value), `${where} is ${value}`);
  else if (typeof value === 'string') assert.doesNotMatch(value, /\bNaN\b|undefined|Infinity/, where);
  else
    for (const [key, member] of Object.entries(value && typeof value === 'object' ? value : {}))
      assertPlainJson(member, `${where}.${key}`);
}
