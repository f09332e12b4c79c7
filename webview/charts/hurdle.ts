// The charts about the size of the search.
import type { Plan } from '../../src/audit/plan';
import type { Report, WhatIf } from '../../src/audit/report';
import { explainPlan } from '../../src/present/plan';
import { count, decimal, duration, plural, share, sharpe, shown } from '../../src/present/format';
import type { TimelinePoint } from '../../src/present/view';
import type { ChartPlan } from './chart';
import { bars, dot, line, rule, scaleOf, shareAxis, sharpeAxis, trialsAxis } from './parts';

export function hurdleChart(report: Report, at: WhatIf): ChartPlan {
  const { whatIf, trials } = report;
  const [own, most] = [shown(report.sharpe), whatIf[whatIf.length - 1].trials];
  const toPass = whatIf.flatMap(({ trials: x, outcome }) => (outcome ? [{ x, y: shown(outcome.sharpeToPass) }] : []));
  return {
    caption: `The hurdle rises with the number of trials. At ${count(at.trials)} it is ${sharpe(at.hurdle)}, against this Sharpe ratio of ${sharpe(report.sharpe)}.`,
    draw: (theme) => ({
      x: trialsAxis(most),
      // At the break-even count every line is at or under this Sharpe ratio, so its label goes above them.
      y: { ...sharpeAxis(report.sharpe), suggestedMin: 0, suggestedMax: 1.3 * own },
      series: [
        line(
          'This Sharpe',
          [
            { x: 1, y: own },
            { x: most, y: own },
          ],
          theme.main,
        ),
        line(
          'Hurdle',
          whatIf.map((point) => ({ x: point.trials, y: shown(point.hurdle) })),
          theme.hurdle,
          [7, 3],
        ),
        line('To pass', toPass, theme.text, [2, 3]),
      ],
      marks: [
        ...(trials.breakEven ? [rule('x', trials.breakEven, theme, 'break-even')] : []),
        dot(at.trials, shown(at.hurdle), theme.hurdle, theme),
        dot(at.trials, own, theme.main, theme),
      ],
    }),
  };
}

export function dsrChart({ whatIf, trials, dsr, settings }: Report): ChartPlan {
  return {
    caption: `DSR falls as the trial count grows. At ${plural(trials.total, 'trial')} it is ${share(dsr)}.`,
    draw: (theme) => ({
      x: trialsAxis(whatIf[whatIf.length - 1].trials),
      y: { ...shareAxis('DSR'), max: 1 },
      series: [
        line(
          'DSR',
          whatIf.map((point) => ({ x: point.trials, y: point.dsr })),
          theme.main,
        ),
      ],
      marks: [rule('y', settings.dsrThreshold, theme, 'passes', 'end'), dot(trials.total, dsr, theme.main, theme)],
    }),
  };
}

export function luckyWinnersChart(report: Report): ChartPlan {
  const [scale, own] = [scaleOf(report.reading.periodsPerYear), shown(report.sharpe)];
  const points = report.luckyWinners.map(({ at, share: y }) => ({ x: at * scale, y }));
  return {
    caption: `The winners of searches like this one with no edge in them. ${share(report.luck)} of them are at least as good as this one.`,
    draw: (theme) => ({
      x: { ...sharpeAxis(report.sharpe), suggestedMin: own - 0.02 * scale, suggestedMax: own + 0.02 * scale },
      y: shareAxis('Searches'),
      series: [
        bars(
          'Searches',
          points,
          points.map(({ x }) => (x >= own ? theme.hurdle : theme.muted)),
        ),
      ],
      marks: [rule('x', own, theme, 'this one')],
    }),
  };
}

export function dataNeededChart({ reading, observationsToPass, minTrackRecord, minBacktest }: Report): ChartPlan {
  const { periodsPerYear, observations } = reading;
  const lengths = Object.entries({
    'At hand': observations,
    'To pass': observationsToPass,
    MinTRL: minTrackRecord,
    MinBTL: minBacktest && minBacktest.years * (periodsPerYear ?? 1),
  });
  const known = lengths.filter((entry): entry is [string, number] => Boolean(entry[1]));
  const longest = Math.max(...known.map(([, rows]) => rows));
  return {
    caption: observationsToPass
      ? `This Sharpe ratio passes with ${duration(observationsToPass, periodsPerYear)} of data, and there ${periodsPerYear ? 'is' : 'are'} ${duration(observations, periodsPerYear)} at hand.`
      : 'No amount of data makes a Sharpe ratio pass that is not positive.',
    draw: (theme) => ({
      horizontal: true,
      x: {
        title: periodsPerYear ? 'Years of data' : 'Rows of data',
        min: 0,
        max: longest > 50 * observations ? (50 * observations) / (periodsPerYear ?? 1) : undefined,
      },
      y: { title: 'Length', type: 'category', labels: known.map(([name]) => name) },
      series: [
        bars(
          'Length',
          known.map(([, rows]) => rows / (periodsPerYear ?? 1)),
          known.map((_, index) => (index ? theme.hurdle : theme.main)),
        ),
      ],
    }),
  };
}

export function timelineCharts(timeline: TimelinePoint[]): ChartPlan[] {
  const [first, last] = [timeline[0], timeline[timeline.length - 1]];
  const span = last.at - first.at;
  const format: Intl.DateTimeFormatOptions =
    span > 2 * 86_400_000
      ? { month: 'short', day: 'numeric' }
      : { timeStyle: span > 600_000 ? 'short' : 'medium', hourCycle: 'h23' };
  const x = {
    title: 'When they were saved',
    type: 'category' as const,
    labels: timeline.map(({ at }) => new Date(at).toLocaleString('en-US', format)),
  };
  const counts: ChartPlan = {
    caption: `The count has grown from ${count(first.trials)} to ${count(last.trials)}.`,
    draw: (theme) => ({
      x,
      y: { title: 'Trials', min: 0 },
      series: [
        bars(
          'Trials',
          timeline.map(({ trials }) => trials),
          theme.muted,
        ),
      ],
    }),
  };
  const race: ChartPlan = {
    caption: `The best Sharpe ratio so far stands at ${decimal(last.best ?? 0)}, and the hurdle at ${decimal(last.hurdle ?? 0)}.`,
    draw: (theme) => ({
      x,
      y: { title: 'Sharpe, annual' },
      series: [
        line(
          'Best so far',
          timeline.map(({ best }) => best),
          theme.main,
        ),
        line(
          'Hurdle',
          timeline.map(({ hurdle }) => hurdle),
          theme.hurdle,
          [7, 3],
        ),
      ],
    }),
  };
  return last.best === null ? [counts] : [race, counts];
}

export function planChart(plan: Plan): ChartPlan {
  return {
    caption: explainPlan(plan)[0],
    draw: (theme) => ({
      x: trialsAxis(plan.curve[plan.curve.length - 1].trials),
      y: { title: 'Sharpe, annual', min: 0, suggestedMax: 1.1 * plan.sharpe },
      series: [
        line(
          'Hurdle',
          plan.curve.map(({ trials, hurdle }) => ({ x: trials, y: hurdle })),
          theme.hurdle,
          [7, 3],
        ),
        line(
          'To pass',
          plan.curve.map(({ trials, sharpeToPass }) => ({ x: trials, y: sharpeToPass })),
          theme.main,
        ),
      ],
      marks: [
        rule('y', plan.sharpe, theme, 'hoped for', 'end'),
        dot(plan.trials, plan.sharpeToPass, theme.main, theme),
      ],
    }),
  };
}
