// Writes the licences of the libraries that the build has bundled.
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');

exports.writeNotices = function writeNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const byText = new Map();
  for (const folder of [...folders].sort()) {
    const read = (file) => fs.readFileSync(path.join(root, folder, file), 'utf8').trim();
    const { name, version, license } = JSON.parse(read('package.json'));
    const files = fs.readdirSync(path.join(root, folder)).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    const text = files.map(read).join('\n\n') || `Licence: ${license}`;
    byText.set(text, [...(byText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...byText].map(([text, names]) => `${names.join('\n')}\n\n${text}`);
  fs.writeFileSync(
    path.join(root, 'dist/THIRD-PARTY-NOTICES.txt'),
    `${['Hurdle bundles these libraries.', ...sections].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`,
  );
};
