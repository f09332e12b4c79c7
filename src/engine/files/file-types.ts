// Which files and folders are worth a look.
import { ENDINGS } from '../../read/formats/list';

export const RESULT_ENDINGS = [...ENDINGS, 'ipynb'];

const RESULT_FILE = new RegExp(`\\.(?:${RESULT_ENDINGS.join('|')})$`, 'i');
const TOOLING_FILE =
  /^(?:~\$|\.|package(?:-lock)?\.json$|settings\.json$|[jt]sconfig.*\.json$|requirements.*\.txt$)|\.tar\.gz$|\.hurdle\.json$/;
const SKIPPED_FOLDERS = new Set(
  '.git .hg .svn .hurdle .vscode .vscode-test .idea node_modules bower_components site-packages dist-packages .venv venv .tox .nox .pixi .conda .cache __pycache__ .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints'.split(
    ' ',
  ),
);

export function isSkippedFolder(name: string): boolean {
  return SKIPPED_FOLDERS.has(name);
}

export function mayHoldTrials(name: string): boolean {
  return RESULT_FILE.test(name) && !TOOLING_FILE.test(name);
}

export function isDatabase(path: string): boolean {
  return /\.(?:db|sqlite3?)$/i.test(path);
}

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}
