// Writes media/example. Its data is synthetic and seeded, so the files come out the same each time.
import fs from 'node:fs';
import path from 'node:path';
import {
  cluster,
  coinFlips,
  csvOf,
  equityOf,
  finish,
  generator,
  series,
  sharpe,
  trials,
  weekdays,
  withSharpe,
} from '../test/support/simulate';

const DAYS = 1260;
const rounded = (values, places = 6) => Array.from(values, (value: number) => +value.toFixed(places));

function write(file, content) {
  const target = path.join(__dirname, '../media/example', file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, typeof content === 'string' ? content : `${JSON.stringify(content, null, 1)}\n`);
}

/** Eighty rules with no edge at all. */
function overfitSweep() {
  const names = [5, 10, 15, 20, 25, 30, 40, 45].flatMap((fast) =>
    [50, 60, 80, 100, 120, 140, 160, 180, 200, 250].map((slow) => `ma_${fast}_${slow}`),
  );
  const columns = finish(cluster(generator(3), 756, names.length, 0.2));
  return Object.fromEntries(names.map((name, index) => [name, rounded(columns[index], 5)]));
}

/** Twelve close variants of one rule with a true Sharpe ratio of 1.5, four of them better than the rest. */
function realEdge() {
  const columns = finish(cluster(generator(2), DAYS, 12, 0.9), (index) => (index < 4 ? 1.9 : 1.4));
  return Object.fromEntries(columns.map((column, index) => [`carry_${10 * (index + 1)}`, rounded(column)]));
}

/** A rising market, and 24 rules that are long it or flat at random. */
function marketOnly() {
  const market = withSharpe(trials(11, DAYS)[0], 1.1);
  const random = generator(12);
  const names = [20, 40, 60, 80, 100, 120].flatMap((days) => [1, 2, 3, 4].map((band) => `trend_${days}_${band}`));
  const rules = names.map((name) => [name, rounded(coinFlips(random, market, 60, 15), 5)]);
  return { rules: Object.fromEntries(rules), closes: rounded(equityOf(market, 3000), 2) };
}

function vix() {
  const { normal } = generator(4_000_000);
  let level = 0;
  return rounded(
    series(DAYS, () => 19 * Math.exp((level = 0.98 * level + 0.07 * normal()))),
    2,
  );
}

function notebook() {
  const months = Array.from({ length: 48 }, (_, month) =>
    new Date(Date.UTC(2020, month + 1, 0)).toISOString().slice(0, 10),
  );
  const dates = weekdays(DAYS);
  const daily = realEdge().carry_10;
  const compounded = (month) =>
    daily
      .filter((_, day) => dates[day].startsWith(month.slice(0, 7)))
      .reduce((growth, value) => growth * (1 + value), 1) - 1;
  const printed = (labels, values) =>
    labels.map((label, row) => `${label}   ${values[row].toFixed(6).padStart(9)}\n`).join('');
  const ends = (from, to?) => printed(dates.slice(from, to), daily.slice(from, to));
  const table = Object.entries(realEdge()).map(
    ([name, values]) => `${name.padEnd(9)}  ${(sharpe(values) * Math.sqrt(252)).toFixed(6)}\n`,
  );
  const text = (source) => ({ cell_type: 'markdown', metadata: {}, source });
  const code = (source, output?) => ({
    cell_type: 'code',
    execution_count: null,
    metadata: {},
    source,
    outputs: output
      ? [{ output_type: 'execute_result', execution_count: null, metadata: {}, data: { 'text/plain': output } }]
      : [],
  });
  const cells = [
    text(
      '# Hurdle in a notebook\nAn output that holds returns gets its verdict under the cell. Change the cell and run it again: that is one more trial.',
    ),
    code(
      "import pandas as pd\n\nsweep = pd.read_csv('returns.csv', index_col=0, parse_dates=True)\nreturns = sweep['carry_10']\n((1 + returns).resample('ME').prod() - 1).loc[:'2023']",
      `date\n${printed(months, months.map(compounded))}Freq: ME, Name: carry_10, dtype: float64`,
    ),
    text(
      'pandas shows ten rows of a long series. Hurdle never judges those: a click reads the whole variable from the kernel.',
    ),
    code(
      'returns',
      `date\n${ends(0, 5)}                ...   \n${ends(-5)}Name: carry_10, Length: ${DAYS}, dtype: float64`,
    ),
    text(
      'A table of Sharpe ratios counts as trials. These twelve are the columns of `returns.csv`, so they count once.',
    ),
    code("(sweep.mean() / sweep.std() * 252**0.5).rename('sharpe')", `${table.join('')}Name: sharpe, dtype: float64`),
    text('The line above a search shows its cost before it runs.'),
    code('from itertools import product\n\nvalues = range(10, 90, 10)\ngrid = list(product(values, repeat=5))'),
  ];
  const metadata = {
    kernelspec: { name: 'python3', display_name: 'Python 3', language: 'python' },
    language_info: { name: 'python' },
  };
  return {
    cells: cells.map((cell, index) => ({ id: `cell-${index + 1}`, ...cell })),
    metadata,
    nbformat: 4,
    nbformat_minor: 5,
  };
}

write('overfit-sweep/returns.csv', csvOf(overfitSweep()));
write('real-edge/returns.csv', csvOf(realEdge()));
write('real-edge/research.ipynb', notebook());
write('lone-series/equity.csv', csvOf({ equity: rounded(equityOf(trials(7, DAYS, 1, 1.1)[0], 100_000), 2) }));
write('market-only/returns.csv', csvOf(marketOnly().rules));
write('market/index.csv', csvOf({ close: marketOnly().closes }));
write('market/vix.csv', csvOf({ close: vix() }));
write('.hurdle/config.json', {
  version: 1,
  studies: Object.fromEntries(
    ['overfit-sweep', 'market-only', 'real-edge', 'lone-series'].map((name) => [name, [`${name}/**`]]),
  ),
  readings: { 'real-edge': { benchmark: 'none' } },
});
write(
  'README.md',
  `# The example workspace

All of this data is synthetic. Each folder is a study of its own, set in \`.hurdle/config.json\`.

| Open | What it is | Verdict |
| --- | --- | --- |
| \`overfit-sweep/returns.csv\` | 80 rules with no edge | luck |
| \`market-only/returns.csv\` | 24 coin flips that are mostly long a rising market | luck, against the benchmark |
| \`real-edge/returns.csv\` | 12 variants of a market-neutral rule with a real edge; the config says that it needs no benchmark | credible |
| \`lone-series/equity.csv\` | one good equity curve, with no record of what else was tried | uncounted |
| \`real-edge/research.ipynb\` | verdicts under cells, and the cost of a planned search | |
| \`market/index.csv\` | that market's prices, which Hurdle finds by itself | |
| \`market/vix.csv\` | made-up VIX levels, offered under Regimes | |
`,
);
