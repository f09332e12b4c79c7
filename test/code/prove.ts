// Runs every case to prove its label. HURDLE_PYTHON names a Python with pandas, SciPy and scikit-learn.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { casesOf } from './cases';

const cases = ['backtests', 'indicators'].flatMap((group) => casesOf(group).map((each) => ({ ...each, group })));
const { status } = spawnSync(process.env.HURDLE_PYTHON ?? 'python3', [join(__dirname, 'prove.py')], {
  input: JSON.stringify(cases),
  stdio: ['pipe', 'inherit', 'inherit'],
  env: { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1' },
});
process.exitCode = status ?? 1;
