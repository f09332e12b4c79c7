const { execFileSync } = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const esbuild = require('esbuild');
const { writeNotices } = require('./scripts/notices');

const common = {
  absWorkingDir: __dirname,
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: 'none',
  outdir: 'dist',
};
const forNode = { ...common, platform: 'node', target: 'node20', mainFields: ['module', 'main'], external: ['vscode'] };

/** Each `import * as vscode` would copy the whole API, which is most of the time that activation takes. */
const sharedVscode = {
  name: 'shared-vscode',
  setup(build) {
    build.onResolve({ filter: /^vscode$/ }, ({ namespace }) =>
      namespace === 'shared' ? undefined : { path: 'vscode', namespace: 'shared' },
    );
    build.onLoad({ filter: /./, namespace: 'shared' }, () => ({ contents: "export * from 'vscode';" }));
  },
};

/** `src/read/formats/json/lines.ts` gives `lazy-read.formats.json.lines`, so that no two files share a bundle. */
function lazyName(file) {
  const fromSource = path.relative(path.join(__dirname, 'src'), file).replace(/\.tsx?$/, '');
  return `lazy-${fromSource.split(path.sep).join('.')}`;
}

/**
 * Each `import()` of ours becomes a bundle that is loaded on first use. esbuild's own splitting writes only ES
 * modules, which Node 20 cannot start from kept bytecode, and a small audit then takes a fifth more CPU time.
 * A lazy bundle has its own copy of what it imports, so those modules must hold no state.
 */
async function buildWithLazyParts(entryPoints, built = new Set()) {
  const parts = {};
  const lazy = {
    name: 'lazy',
    setup(build) {
      build.onResolve({ filter: /^\./ }, async ({ kind, path: target, resolveDir }) => {
        if (kind !== 'dynamic-import' || resolveDir.includes('node_modules', __dirname.length)) return undefined;
        const { path: file, errors } = await build.resolve(target, { kind: 'import-statement', resolveDir });
        if (errors.length) return { errors };
        const name = lazyName(file);
        if (!built.has(name)) parts[name] = file;
        built.add(name);
        return { path: `./${name}.js`, external: true };
      });
    },
  };
  const result = await esbuild.build({
    ...forNode,
    entryPoints,
    plugins: [lazy, sharedVscode],
    supported: { 'dynamic-import': false },
  });
  return [result, ...(Object.keys(parts).length ? await buildWithLazyParts(parts, built) : [])];
}

async function writeConfigSchema() {
  const contents = `import * as z from 'zod/mini'; import { configSchema } from './src/trials/config'; export default z.toJSONSchema(configSchema, { target: 'draft-7' });`;
  const { outputFiles } = await esbuild.build({ ...forNode, write: false, stdin: { contents, resolveDir: __dirname } });
  const module = {};
  new Function('module', outputFiles[0].text)(module);
  fs.writeFileSync(path.join(__dirname, 'dist/config.schema.json'), JSON.stringify(module.exports.default, null, 2));
}

/** Kept scans are dropped once any code has changed. See src/engine/scan/kept-scans.ts. */
function writeBuildId() {
  const [dist, hash] = [path.join(__dirname, 'dist'), createHash('sha256')];
  for (const name of fs.readdirSync(dist).sort()) hash.update(fs.readFileSync(path.join(dist, name)));
  fs.writeFileSync(path.join(dist, 'build-id.txt'), hash.digest('hex'));
}

/** Runs one audit, and keeps the bytecode of all that it used. See src/cli/launch.ts. */
function writeBytecode() {
  const keep =
    "const { script } = require('./dist/cli.js'); process.on('exit', () => fs.writeFileSync('dist/program.bytecode', script.createCachedData()));";
  const args = ['--eval', keep, 'audit', 'media/example/real-edge/returns.csv'];
  execFileSync(process.execPath, args, { cwd: __dirname, stdio: ['ignore', 'ignore', 'inherit'] });
}

function writeTypes() {
  const flags = [
    '--declaration',
    '--emitDeclarationOnly',
    '--noCheck',
    '--ignoreConfig',
    '--module',
    'preserve',
    '--target',
    'es2023',
  ];
  execFileSync(
    process.execPath,
    [require.resolve('typescript/bin/tsc'), 'src/index.ts', ...flags, '--strict', '--outDir', 'dist/types'],
    { cwd: __dirname, stdio: 'inherit' },
  );
  fs.writeFileSync(path.join(__dirname, 'dist/index.d.ts'), "export * from './types/index';\n");
}

async function build() {
  fs.rmSync(path.join(__dirname, 'dist'), { recursive: true, force: true });
  const results = [
    await esbuild.build({
      ...forNode,
      entryPoints: { cli: 'src/cli/launch.ts' },
      banner: { js: '#!/usr/bin/env node' },
    }),
    ...(await buildWithLazyParts({
      program: 'src/cli/main.ts',
      index: 'src/index.ts',
      worker: 'src/engine/threads/worker.ts',
      helper: 'src/engine/threads/helper.ts',
      'scan-helper': 'src/engine/threads/scan-helper.ts',
      extension: 'src/extension.ts',
    })),
    await esbuild.build({ ...common, entryPoints: { dashboard: 'webview/main.tsx' }, target: 'es2022' }),
  ];
  writeBuildId();
  writeBytecode();
  await writeConfigSchema();
  writeNotices(results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
  if (!process.argv.includes('--no-types')) writeTypes();
}

build().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
