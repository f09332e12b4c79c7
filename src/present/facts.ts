// The figures and tables of a report, named and explained once for every surface.
import type { Haircut, Report } from '../audit/report';
import { notRunTable } from './checks';
import { explanationOf, STATUSES, VERDICTS } from './explain';
import { count, decimal, duration, percent, plural, share, sharpe, sharpeUnit, years } from './format';
import { explainSuspicion } from './suspicions';
import type { FactTable } from './table';

export interface Fact {
  label: string;
  value: string;
  meaning: string;
}

export function keyFacts(report: Report): Fact[] {
  return [
    {
      label: 'Sharpe',
      value: sharpe(report.sharpe),
      meaning: `The mean return over its standard deviation, ${sharpeUnit(report.sharpe)}.`,
    },
    {
      label: 'Hurdle',
      value: sharpe(report.hurdle),
      meaning: 'The Sharpe ratio that the best of this many trials is expected to reach with no edge.',
    },
    {
      label: 'Luck',
      value: share(report.luck),
      meaning:
        'How often a search like this one, with no edge, yields a winner at least this good, against zero or after the benchmark. It decides the verdict.',
    },
    {
      label: 'DSR',
      value: share(report.dsr),
      meaning: 'The deflated Sharpe ratio: the probability that the true Sharpe ratio is above the hurdle.',
    },
    {
      label: report.isWinner || !report.pbo ? 'PBO' : 'Search’s PBO',
      value: report.pbo ? share(report.pbo.value) : '–',
      meaning:
        'The probability of backtest overfitting: how often the in-sample winner lands in the worse half out of sample.',
    },
  ];
}

export function moreFacts(report: Report): Fact[] {
  const { trials, minTrackRecord, minBacktest, loSharpe } = report;
  const facts: [string, string | false | null, string][] = [
    [
      'PSR',
      share(report.psr),
      'The probabilistic Sharpe ratio: the probability that the true Sharpe ratio is above 0, as if this were the only trial.',
    ],
    [
      'Deflated edge',
      sharpe(report.deflatedEdge),
      'The Sharpe ratio less the hurdle. Some tutorials call this the deflated Sharpe ratio.',
    ],
    [
      'Luck against zero',
      report.luckAgainstZero !== report.luck && share(report.luckAgainstZero),
      'Luck before the benchmark and the building of the winner are charged.',
    ],
    ['Sharpe to pass', sharpe(report.sharpeToPass), 'The Sharpe ratio at which luck falls to its threshold.'],
    [
      'Break-even count',
      trials.breakEven === null ? 'none' : count(trials.breakEven),
      'The most trials at which luck stays within its threshold.',
    ],
    [
      'Effective trials',
      count(trials.effective),
      'How many independent trials this search amounts to. It is for display, and never enters DSR.',
    ],
    [
      'MinTRL',
      minTrackRecord !== null && duration(minTrackRecord, report.reading.periodsPerYear),
      'The minimum track record length: the data that a PSR of 95% needs.',
    ],
    [
      'MinBTL',
      minBacktest && trials.total > 1 && `${years(minBacktest.years)} (at most ${years(minBacktest.upperBound)})`,
      'The minimum backtest length: the data that keeps the hurdle of this many independent trials below this Sharpe ratio.',
    ],
    [
      'Chance of a false find',
      share(report.falseFindChance),
      'The chance that at least one of this many independent trials passes an ordinary test with no edge.',
    ],
    [
      'Lo’s Sharpe',
      loSharpe !== null && decimal(loSharpe),
      'The annual Sharpe ratio once the memory in these returns is allowed for.',
    ],
    ['Skew', decimal(report.skew), 'Below 0, the large moves are mostly losses.'],
    ['Kurtosis', decimal(report.kurtosis), 'The weight of the tails; 3 for normal returns.'],
  ];
  return facts.flatMap(([label, value, meaning]) => (value ? [{ label, value, meaning }] : []));
}

export function verdictLine(report: Report): string {
  const { mark } = VERDICTS[report.verdict];
  const { headline } = explanationOf(report);
  const which = report.trialTable.length > 1 ? ` · ${report.reading.column}` : '';
  return `${mark} ${headline}${which} · Sharpe ${sharpe(report.sharpe)} · hurdle ${sharpe(report.hurdle)} · at least ${plural(report.trials.total, 'trial')}`;
}

const haircutCells = ({ name, sharpe: ratio, haircut }: Haircut): string[] => [
  name,
  sharpe(ratio),
  haircut === null ? '–' : percent(haircut),
];

export function waterfallTable({ waterfall }: Report): FactTable {
  return {
    title: 'From reported to expected',
    header: ['Estimate', 'Sharpe', 'Haircut'],
    rows: waterfall.map(haircutCells),
  };
}

export function haircutsTable({ haircuts }: Report): FactTable {
  return {
    title: 'Haircuts for multiple testing',
    header: ['Method', 'Sharpe', 'Haircut', 'p-value'],
    rows: haircuts.map((each) => [...haircutCells(each), share(each.pValue)]),
  };
}

export function regimesTable({ regimes }: Report): FactTable {
  const groups = regimes?.groups ?? [];
  const isCompared = groups.some(({ overBenchmark }) => overBenchmark);
  const rows = groups.map(({ name, range, observations, sharpe: ratio, status, overBenchmark }) => [
    range ? `${name} (${range})` : name,
    ratio ? sharpe(ratio) : '–',
    count(observations),
    `${STATUSES[status].mark} ${status === 'not-run' ? 'too few' : STATUSES[status].word}`,
    ...(isCompared ? [overBenchmark ? sharpe(overBenchmark) : '–'] : []),
  ]);
  return {
    title: `Regimes of the ${regimes?.returns} returns, by ${regimes?.source}`,
    header: ['Regime', 'Sharpe', 'Rows', 'Result', ...(isCompared ? ['Over benchmark'] : [])],
    rows,
  };
}

/** Every sign of trouble, of which a headline names only the first. */
export function suspicionsTable({ suspicions }: Report): FactTable {
  const rows = suspicions.map((sign) => [sign.answered ? 'checked by you' : 'open', explainSuspicion(sign).why]);
  return { title: 'Signs of trouble', header: ['State', 'Sign'], rows };
}

/** The tables that the terminal and the Markdown report both show after the checks. */
export function detailTables(report: Report): FactTable[] {
  return [suspicionsTable, notRunTable, regimesTable, waterfallTable, haircutsTable].map((table) => table(report));
}
