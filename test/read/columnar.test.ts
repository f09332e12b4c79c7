// pandas writes each file, and says which dates it holds.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { readTables } from '../../src/read/formats';
import { inputOf } from '../../src/read/input';
import { python, tempFolder } from '../support/workspace';

const ZONES = [
  '"Asia/Kolkata"',
  '"Asia/Calcutta"',
  '"America/New_York"',
  '"US/Pacific"',
  '"Australia/Lord_Howe"',
  '"Europe/Kyiv"',
  '"Etc/GMT-8"',
  '"UTC"',
  '"+05:45"',
  '"-03:30"',
];

/** Each frequency, with the day that dates its periods. */
const START = 'i.start_time';
const LAST_MONTH = 'i.asfreq("M", "end").start_time';
const LAST_DAY = 'i.end_time.normalize()';
const PERIODS = {
  Y: START,
  'Y-JUN': START,
  Q: LAST_MONTH,
  'Q-MAR': LAST_MONTH,
  'Q-JAN': LAST_MONTH,
  M: START,
  '2M': START,
  W: LAST_DAY,
  'W-FRI': LAST_DAY,
  'W-MON': LAST_DAY,
  B: START,
  D: START,
  h: START,
  '15min': START,
  s: START,
};

const WRITERS = {
  'pandas.parquet': 'f.to_parquet(p)',
  'pandas.feather': 'f.reset_index().to_feather(p)',
  'pyarrow.parquet': 'pq.write_table(pa.Table.from_pandas(f).replace_schema_metadata(), p)',
};

/** A name, Python for an index `i`, Python for its expected times, and the writers that keep it. */
const CASES = [
  ...ZONES.map((zone) => [
    `days in ${zone}`,
    `pd.bdate_range("2021-01-04", periods=300, tz=${zone})`,
    'i.tz_localize(None)',
    Object.keys(WRITERS),
  ]),
  [
    'days of which one lacks its midnight',
    'pd.date_range("2017-01-02", periods=400).tz_localize("America/Sao_Paulo", nonexistent="shift_forward")',
    'i.tz_localize(None)',
    ['pandas.parquet'],
  ],
  [
    'hours over the end of summer time, on one clock',
    'pd.date_range("2021-10-30", periods=72, freq="h", tz="Europe/Berlin")',
    'pd.date_range("2021-10-30", periods=72, freq="h")',
    ['pandas.parquet'],
  ],
  ...Object.entries(PERIODS).map(([frequency, dates]) => [
    `periods of ${frequency}`,
    `pd.period_range("1969-12-20", periods=30, freq="${frequency}")`,
    dates,
    ['pandas.parquet', 'pandas.feather'],
  ]),
];

describe('times in Parquet and Arrow', () => {
  const folder = tempFolder();
  let expected;
  before(() => {
    const steps = CASES.map(([, index, dates, writers], at) =>
      [
        `i = ${index}; f = pd.DataFrame({"ret": 0.01}, i.rename("when"))`,
        `expected.append((${dates}).as_unit("ms").asi8.tolist())`,
        ...writers.map((writer) => `p = "${at}.${writer}"; ${WRITERS[writer]}`),
      ].join('\n'),
    );
    const script = `import json, warnings, pandas as pd, pyarrow as pa, pyarrow.parquet as pq
warnings.simplefilter("ignore"); expected = []
${steps.join('\n')}
print(json.dumps(expected))`;
    expected = JSON.parse(python(script, folder));
  });

  CASES.forEach(([name, , , writers], at) => {
    for (const writer of writers) {
      it(`reads ${name} from ${writer}`, async () => {
        const [{ columns }] = await readTables(inputOf(writer, fs.readFileSync(path.join(folder, `${at}.${writer}`))));
        assert.deepEqual([...columns.find((column) => column.name === 'when').times], expected[at]);
      });
    }
  });
});
