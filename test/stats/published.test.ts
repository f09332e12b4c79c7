// Values from the papers named in docs/method.md, and from closed forms.
import assert from 'node:assert/strict';
import { phi, phiInverse, studentTail } from '../../src/stats/distributions';
import { equityCurve } from '../../src/stats/series/equity-curve';
import { bhy, haircutSharpe, holm, twoSidedP } from '../../src/stats/sharpe/haircut';
import { falseFindChance, hurdle, largestCount, minimumBacktest } from '../../src/stats/sharpe/hurdle';
import { loFactor } from '../../src/stats/sharpe/lo';
import { moments } from '../../src/stats/series/moments';
import { minimumTrackRecord, probabilisticSharpe } from '../../src/stats/sharpe/psr';
import { allNear, near } from '../support/assert';

const track = (sharpe, observations, skew = 0, kurtosis = 3) => ({ sharpe, observations, skew, kurtosis });
const printed = (actual, expected) => near(actual, expected, 6e-7);
const [MONTH, DAY] = [Math.sqrt(12), Math.sqrt(252)];

describe('published values', () => {
  it('PSR (Bailey and López de Prado 2012)', () => {
    printed(probabilisticSharpe(track(0.458, 24)), 0.981675);
    printed(probabilisticSharpe(track(0.458, 24, -2.448, 10.164)), 0.913361);
  });

  it('MinTRL (2012)', () => {
    const periods = (year, skew?, kurtosis?) =>
      minimumTrackRecord(track(2 / Math.sqrt(year), 100, skew, kurtosis), 1 / Math.sqrt(year));
    printed(periods(252) / 252, 2.730984);
    printed(periods(52) / 52, 2.828834);
    printed(periods(12) / 12, 3.239801);
    printed(periods(12, -0.72, 5.78), 59.895099);
    assert.equal(minimumTrackRecord(track(0, 100)), null);
  });

  it('the hurdle and DSR (2014)', () => {
    const dsr = (trials, skew?, kurtosis?) =>
      probabilisticSharpe(track(2.5 / Math.sqrt(250), 1250, skew, kurtosis), hurdle(0.5 / 250, trials));
    printed(hurdle(0.5 / 250, 100), 0.113172);
    printed(dsr(100, -3, 10), 0.900397);
    printed(dsr(46, -3, 10), 0.950502);
    printed(dsr(88), 0.950491);
    printed(hurdle(0.25, 1000), 1.627561);
    assert.equal(hurdle(0.25, 1), 0);
  });

  it('MinBTL (Bailey, Borwein, López de Prado and Zhu 2014)', () => {
    allNear(
      [7, 45, 1000].map((trials) => minimumBacktest(1, trials).years),
      [1.923143, 4.998087, 10.595816],
      6e-7,
    );
    printed(minimumBacktest(1, 1000).upperBound, 13.815511);
  });

  it('Holm, BHY and the haircut (Harvey and Liu 2015)', () => {
    const p = [0.005, 0.009, 0.0128, 0.0135, 0.045, 0.06];
    allNear(p.map(holm(Float64Array.from(p).sort(), 6)), [0.03, 0.045, 0.0512, 0.0512, 0.09, 0.09]);
    allNear(p.map(bhy(Float64Array.from(p).sort(), 6)), [0.0496, 0.0496, 0.0496, 0.0496, 0.06, 0.06], 5e-5);
    const sidak = falseFindChance(twoSidedP(0.75 / MONTH, 240), 200);
    printed(sidak, 0.147268);
    printed(haircutSharpe(0.75 / MONTH, 240, sidak) * MONTH, 0.324062);
  });

  it('Lo’s annualisation (2002)', () => {
    const factor = (rho) =>
      loFactor(
        12,
        Array.from({ length: 11 }, (_, lag) => rho ** (lag + 1)),
      );
    allNear([0.2, -0.2, 0.5].map(factor), [2.878849, 4.170848, 2.121288], 6e-7);
  });

  it('the chance of a false find', () =>
    allNear(
      [80, 100].map((trials) => falseFindChance(0.05, trials)),
      [0.983485, 0.994079],
      6e-7,
    ));

  it('far tails', () => {
    near(phi(-8), 6.220961e-16, 1e-22);
    printed(phiInverse(1e-12), -7.034484);
    near(studentTail(3, 1), 0.5 - Math.atan(3) / Math.PI);
  });

  it('the figures that tutorials get wrong', () => {
    printed(probabilisticSharpe(track(1 / MONTH, 36)), 0.952868);
    printed(probabilisticSharpe(track(1 / MONTH, 36, -1.5, 8)), 0.912954);
    printed(probabilisticSharpe(track(2.2 / MONTH, 60), 1.627561 / MONTH), 0.876549);
    printed(probabilisticSharpe(track(1.5 / MONTH, 60), 1.627561 / MONTH), 0.393405);
    printed(hurdle(1 / 755, 80) * DAY, 1.416063);
    printed(probabilisticSharpe(track(0.71 / DAY, 756), hurdle(1 / 755, 80)), 0.110945);
  });
});

describe('closed forms', () => {
  it('moments skip missing cells', () => {
    const { observations, sharpe, skew, kurtosis } = moments(Float64Array.of(0, NaN, 0, 0, 4));
    allNear([observations, sharpe, skew, kurtosis], [4, 0.5, 2 / Math.sqrt(3), 7 / 3]);
  });

  it('rounding residue is flat', () => assert.ok(moments(Float64Array.of(0.1 + 0.2, 0.3, 0.3)).flat));

  it('the drawdown runs from peak to trough', () => {
    near(equityCurve(Float64Array.of(0.1, -0.5, 0.2, -0.5), true).drawdown, 0.7);
    near(equityCurve(Float64Array.of(10, -4, 1, -5), false).drawdown, 8);
  });

  it('the search for a largest count is exact', () => {
    for (const edge of [1, 2, 3, 777, 999_999_999])
      assert.equal(
        largestCount(1, (count) => count <= edge),
        edge,
      );
    assert.equal(
      largestCount(5, (count) => count <= 4),
      null,
    );
  });
});
