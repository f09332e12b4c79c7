// npm test [unit] [editor] [ui]: installs what is missing, then runs the named suites, or all three.
import { build, chromium, codeServerPrefix, installPackages, main, python, run } from './setup.mjs';

const SUITES = {
  unit: () => mocha('test/{stats,audit,read,code,trials,present,engine,cli}/**/*.test.ts'),
  editor: () => run(process.execPath, ['--import', 'tsx', 'test/editor/run.ts']),
  ui() {
    run('npm', ['run', '--silent', 'package'], { stdio: ['ignore', 'ignore', 'inherit'] });
    mocha('test/ui/*.test.ts');
  },
};

function mocha(files) {
  run(process.execPath, ['node_modules/mocha/bin/mocha.js', files]);
}

await main(() => {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
  if (names.some((name) => !SUITES[name])) throw new Error(`The suites are: ${Object.keys(SUITES).join(', ')}.`);
  installPackages();
  build();
  process.env.HURDLE_PYTHON = python();
  if (names.includes('ui') || (names.includes('editor') && codeServerPrefix())) chromium();
  for (const name of names) SUITES[name]();
});
