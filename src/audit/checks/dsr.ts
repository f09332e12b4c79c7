import type { CheckResult, Figure, Report } from '../report';

/** The paper's figures are shown once their hurdle differs by this share. */
const VISIBLE_DIFFERENCE = 0.005;

type DsrFacts = Pick<Report, 'dsr' | 'hurdle' | 'deflatedEdge' | 'published' | 'settings'>;

function standing({ dsr, deflatedEdge, settings }: DsrFacts): string {
  if (deflatedEdge.perPeriod <= 0) return 'is below the hurdle';
  return dsr >= settings.dsrThreshold ? 'clears the hurdle safely' : 'clears the hurdle, within its own error';
}

export function dsrCheck(facts: DsrFacts): CheckResult {
  const { dsr, hurdle, deflatedEdge, published, settings } = facts;
  const differs = Math.abs(published.hurdle.perPeriod - hurdle.perPeriod) > VISIBLE_DIFFERENCE * hurdle.perPeriod;
  const publishedFigures: Figure[] = [
    { label: 'DSR as published', share: published.dsr },
    { label: 'Hurdle as published', sharpe: published.hurdle },
  ];
  const why = ' The published formula takes all of the spread among trials for luck, so its figures differ.';
  return {
    id: 'dsr',
    title: 'DSR',
    about: `The deflated Sharpe ratio is the probability that the true Sharpe ratio is above the hurdle. It passes at ${+(100 * settings.dsrThreshold).toFixed(2)}%.`,
    subject: 'trial',
    status: dsr >= settings.dsrThreshold ? 'passed' : 'failed',
    finding: `The Sharpe ratio ${standing(facts)}.${differs ? why : ''}`,
    figures: [
      { label: 'DSR', share: dsr },
      { label: 'Hurdle', sharpe: hurdle },
      { label: 'Deflated edge', sharpe: deflatedEdge },
      ...(differs ? publishedFigures : []),
    ],
  };
}
