// The scripts in ./cases. Their labels are proved by running them: see prove.py.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const IMPORTS = 'import numpy as np\nimport pandas as pd\n';
const DATA = `df = pd.read_csv("prices.csv", parse_dates=["date"], index_col="date")
panel = pd.read_csv("panel.csv", parse_dates=["date"], index_col="date")\n`;
const CHOICE = /«([^¦]*)¦([^»]*)»/g;

export function casesOf(group) {
  const text = readFileSync(join(__dirname, 'cases', `${group}.txt`), 'utf8');
  return text
    .split(/^== /m)
    .slice(1)
    .flatMap((block) => {
      const [heading, ...lines] = block.split('\n');
      const [name, note] = heading.split(' | ');
      const code = `${IMPORTS}${group === 'backtests' ? DATA : ''}${lines.join('\n')}`;
      const clean = { name, note, leaks: false, code: code.replace(CHOICE, '$2') };
      return code.includes('«') ? [{ name, note, leaks: true, code: code.replace(CHOICE, '$1') }, clean] : [clean];
    });
}
