import { runInHost } from '../support/vscode';
import { tempFolder, write } from '../support/workspace';

const folders = [tempFolder({ 'README.md': '' }), tempFolder({ 'README.md': '' })];
const file = write(tempFolder(), 'two.code-workspace', { folders: folders.map((path) => ({ path })) });

runInHost('test/editor/suite.ts', file).then(
  () => process.exit(0),
  (error) => {
    console.error(error.message);
    process.exit(1);
  },
);
