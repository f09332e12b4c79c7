const js = require('@eslint/js');
const globals = require('globals');
const ts = require('typescript-eslint');

const LAYERS = ['core', 'stats', 'audit', 'read', 'code', 'trials', 'present', 'engine', 'editor', 'cli'];
const TOOLKIT = { group: ['@vscode/webview-ui-toolkit'], message: 'Only webview/controls imports the toolkit.' };

/** What a folder may import of ours, and whether it may use Node and VS Code. See docs/architecture.md. */
function layer(files, own, { values = [], types = [], node = false, vscode = false, toolkit = false }) {
  const barred = LAYERS.filter((name) => name !== own && name !== 'core' && !values.includes(name));
  const patterns = [
    ...barred.map((name) => ({
      regex: `^(\\.\\./)+(src/)?${name}/`,
      allowTypeImports: types.includes(name),
      message: `${own} must not depend on ${name}.`,
    })),
    ...(node ? [] : [{ regex: '^node:(?!zlib)', message: `${own} does no I/O.` }]),
    ...(vscode ? [] : [{ regex: '^vscode$', message: 'Only src/editor imports vscode.' }]),
    ...(toolkit ? [] : [TOOLKIT]),
  ];
  return { files: [files], rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] } };
}

module.exports = ts.config(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['**/*.js', '**/*.mjs'],
    languageOptions: { globals: globals.node },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['src/**', 'webview/**/*.{ts,tsx}'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      eqeqeq: ['error', 'smart'],
    },
  },
  layer('src/core/**', 'core', {}),
  layer('src/stats/**', 'stats', {}),
  layer('src/code/**', 'code', {}),
  layer('src/audit/**', 'audit', { values: ['stats'] }),
  layer('src/read/**', 'read', { values: ['stats', 'code'] }),
  layer('src/trials/**', 'trials', { values: ['read', 'stats'] }),
  layer('src/present/**', 'present', { types: ['audit'] }),
  layer('src/engine/**', 'engine', { values: ['stats', 'audit', 'read', 'code', 'trials', 'present'], node: true }),
  layer('src/editor/**', 'editor', { values: ['engine', 'present'], node: true, vscode: true }),
  layer('src/cli/**', 'cli', { values: ['engine', 'present'], node: true }),
  layer('webview/**/*.{ts,tsx}', 'webview', { values: ['present'], types: ['audit'] }),
  layer('webview/controls/**', 'webview', { values: ['present'], toolkit: true }),
);
