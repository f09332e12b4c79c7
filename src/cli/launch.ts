// Compiling the program takes longer than a small audit does, so it starts from bytecode that the build has kept.
// V8 ignores bytecode from another version of itself, and compiles as usual.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const [filename, bytecode] = ['program.js', 'program.bytecode'].map((name) => join(__dirname, name));

export const script = new Script(`(function (require, module, __dirname) {${readFileSync(filename, 'utf8')}\n})`, {
  filename,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});

script.runInThisContext()(require, {}, __dirname);
