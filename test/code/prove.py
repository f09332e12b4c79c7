"""Proves the labels of the cases by running them: npx tsx test/code/prove.ts

Each probe runs a case on three markets that agree up to the open of bar t and differ from there on.
A backtest leaks when a return before bar t differs between them, or when bar t's return is not a straight
line in bar t's move, so that the position held over it knew it. An indicator leaks when a row before t differs.
"""
import contextlib, io, json, sys, tempfile, warnings
from pathlib import Path

import numpy as np
import pandas as pd

BARS, ASSETS = 400, 6
DATES = pd.bdate_range("2019-01-01", periods=BARS, name="date")
PROBES = range(45, 390, 23)  # 23 visits every weekday
JUMPS = np.array([0, 0.07, -0.04])  # added to bar t's log return in the three markets
MOST_BEND = 0.0005


def market(folder, t=BARS, jump=0.0):
    """Writes a random walk. With a jump, bar t is moved and all later bars are drawn anew."""
    noise = np.random.default_rng(0).normal(size=(BARS, ASSETS + 4))
    if jump:
        fresh = np.random.default_rng([t, int(jump > 0)]).normal(size=noise.shape)
        noise[t + 1:] = 1.5 * fresh[t + 1:] + 3 * jump
        noise[t, ASSETS + 1:] = fresh[t, ASSETS + 1:]
    gap, up, down, size = noise[:, ASSETS:].T
    moves = np.log1p(0.01 * noise[:, :ASSETS])
    moves[:, 0] += np.log1p(0.002 * gap)
    moves[t:t + 1, ::2] += jump
    closes = 100 * np.exp(moves.cumsum(axis=0))
    close = closes[:, 0]
    opens = np.r_[100, close[:-1]] * (1 + 0.002 * gap)
    folder.mkdir()
    pd.DataFrame(closes, DATES, list("ABCDEF")).to_csv(folder / "panel.csv")
    bars = dict(open=opens, high=np.maximum(opens, close) * (1 + 0.003 * abs(up)),
                low=np.minimum(opens, close) * (1 - 0.003 * abs(down)), close=close, volume=np.round(1e6 * np.exp(0.4 * size)))
    pd.DataFrame(bars, DATES).to_csv(folder / "prices.csv")
    return folder


def run(case, folder):
    """The case's output, with a row for each bar of the market."""
    names = {}
    with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
        exec(case["code"], names)
        if case["group"] == "indicators":
            load = lambda name: pd.read_csv(name, parse_dates=["date"], index_col="date")
            output = eval(case["note"], {**names, "df": load("prices.csv"), "panel": load("panel.csv")})
            return np.nan_to_num(np.asarray(output, float))
    result = names["result"]
    if not isinstance(result, pd.Series):
        result = pd.Series(result, range(BARS - len(result), BARS))
    rows = DATES.get_indexer(result.index) if isinstance(result.index, pd.DatetimeIndex) else result.index
    ahead = int(case.get("note") == "ahead")
    return np.nan_to_num(pd.Series(result.to_numpy(float), rows + ahead).reindex(range(BARS)).to_numpy())


def bend(returns):
    """How far three returns are from a line in the bar's log or simple return, whichever fits better."""
    return min(abs(returns[0] - np.interp(x[0], x[[2, 1]], returns[[2, 1]])) for x in (JUMPS, np.exp(JUMPS)))


def is_proved(case, base, probes):
    usual, active = run(case, base), 0
    for t, folders in probes.items():
        runs = np.array([usual] + [run(case, folder) for folder in folders])
        knows_bar = case["group"] == "backtests" and bend(runs[:, t]) > MOST_BEND
        if knows_bar or np.ptp(runs[:, :t], axis=0).max() > 1e-9:
            return case["leaks"]
        active += np.ptp(runs[:, t:], axis=0).max() > 0
    return not case["leaks"] and active >= 3


def main():
    warnings.simplefilter("ignore")
    cases = json.load(sys.stdin)
    with tempfile.TemporaryDirectory() as temporary:
        base = market(Path(temporary, "base"))
        probes = {t: [market(Path(temporary, f"{t}_{jump}"), t, jump) for jump in JUMPS[1:]] for t in PROBES}
        unproved = [case for case in cases if not is_proved(case, base, probes)]
    for case in unproved:
        print("not proved:", case["name"], "(leaks)" if case["leaks"] else "(clean)")
    print(f"{len(cases) - len(unproved)} of {len(cases)} labels proved")
    return bool(unproved)


if __name__ == "__main__":
    sys.exit(main())
