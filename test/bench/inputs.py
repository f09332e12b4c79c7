"""Writes the benchmark's inputs into the current folder: python inputs.py GROUP"""

import json
import os
import sqlite3
import sys

import numpy as np
import pandas as pd

random = np.random.default_rng(2027)


def frame(rows, columns):
    dates = pd.bdate_range("2012-01-02", periods=rows, name="date")
    return pd.DataFrame(random.normal(0, 0.01, (rows, columns)), dates, [f"s{i}" for i in range(columns)])


def numpy():
    large = frame(2520, 1000)
    large.to_csv("large.csv")
    large.to_parquet("large.parquet")
    frame(1260, 100).to_csv("small.csv")


def readers():
    for size, f in (("small", frame(252, 10)), ("large", frame(2520, 200))):
        f.to_csv(f"{size}.csv")
        f.to_csv(f"{size}.csv.gz")
        f.to_csv(f"{size}.semicolon.csv", sep=";", decimal=",", date_format="%d.%m.%Y")
        f.to_json(f"{size}.json", date_format="iso")
        f.reset_index().to_json(f"{size}.jsonl", orient="records", lines=True, date_format="iso")
        f.reset_index().melt("date", var_name="strategy", value_name="ret").to_csv(f"{size}.long.csv", index=False)
        f.to_parquet(f"{size}.parquet")
        f.reset_index().to_feather(f"{size}.feather")
        f.to_excel(f"{size}.xlsx")
        np.save(f"{size}.npy", f.to_numpy())
        output = {"output_type": "stream", "text": f.to_csv()}
        with open(f"{size}.ipynb", "w") as notebook:
            json.dump({"cells": [{"source": "", "outputs": [output]}]}, notebook)


def scale():
    with open("huge.csv", "w") as huge:
        for start in range(0, 2520, 252):
            part = frame(252, 10_000).set_axis(pd.bdate_range("2012-01-02", periods=2520, name="date")[start : start + 252])
            huge.write("" if start else ",".join(["date", *part.columns]) + "\n")
            huge.writelines(f"{day:%Y-%m-%d},{','.join(map(repr, row))}\n" for day, row in zip(part.index, part.to_numpy().tolist()))
    frame(2520, 1000).to_csv("large.csv")
    minutes = pd.date_range("2015-01-01", periods=5_000_000, freq="min", name="time")
    pd.Series(random.normal(0, 3e-4, len(minutes)), minutes, name="return").to_csv("minutes.csv")


def workspace():
    dates = [f"{day:%Y-%m-%d}" for day in pd.bdate_range("2020-01-01", periods=252)]
    for run in range(10_000):
        os.makedirs(f"runs/{run // 100}", exist_ok=True)
        with open(f"runs/{run // 100}/{run}.csv", "w") as file:
            file.write("date,return\n" + "".join(f"{day},{value:.6f}\n" for day, value in zip(dates, random.normal(0, 0.01, 252))))
    for index in range(100_000):
        os.makedirs(f"crowd/{index // 100}", exist_ok=True)
        with open(f"crowd/{index // 100}/{index}.{'json' if index % 10 == 0 else 'py'}", "w") as file:
            file.write('{"name": "x"}')
    os.makedirs("study")
    with sqlite3.connect("study/optuna.db") as db:
        # With the columns and indexes of Optuna's own tables, which decide how much there is to read.
        db.executescript("""create table studies(study_id integer primary key, study_name text); insert into studies values (1, 's');
            create table trials(trial_id integer primary key, number integer, study_id integer, state text,
                datetime_start text, datetime_complete text);
            create index by_study on trials(study_id);
            create table trial_values(trial_value_id integer primary key, trial_id integer, objective integer, value real,
                value_type text, unique (trial_id, objective));
            create table trial_params(param_id integer primary key, trial_id integer, param_name text, param_value real,
                distribution_json text, unique (trial_id, param_name));""")
        ids = range(100_000)
        started = pd.date_range("2024-01-01", periods=len(ids), freq="1234ms").astype(str)
        distribution = json.dumps({"name": "FloatDistribution", "attributes": {"low": 0, "high": 1, "log": False, "step": None}})
        db.executemany("insert into trials values (?, ?, 1, 'COMPLETE', ?, ?)", ((i, i, started[i], started[i]) for i in ids))
        db.executemany("insert into trial_values values (null, ?, 0, ?, 'FINITE')", ((i, random.normal()) for i in ids))
        db.executemany("insert into trial_params values (null, ?, ?, ?, ?)", ((i, name, random.random(), distribution) for i in ids for name in "abc"))


{"numpy": numpy, "readers": readers, "scale": scale, "workspace": workspace}[sys.argv[1]]()
# Else the system is still writing them while they are timed.
getattr(os, "sync", lambda: None)()
