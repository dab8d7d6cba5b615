"""`warboard simulate`: from call to exit on all cores, beside the first release, and at ten times the size."""

import compileall
import os
import subprocess
from pathlib import Path
from statistics import mean

from core.autopilot.headless import play_out
from tests.autopilot.fights import ROUND_HALL
from tests.benchmarks.auto import tenfold
from tests.benchmarks.board import WARBOARD
from tests.benchmarks.figures import Figure, milliseconds

RELEASE = "111283d"


def measure(folder):
    hall = folder / "round-hall.toml"
    hall.write_text(ROUND_HALL, encoding="utf-8")
    yield Figure("simulate the Round Hall, 1000 runs", seconds(hall, 1000), "s", most=5)
    release = checked_out(RELEASE, folder / "release")
    # The release takes three times as long, so two runs on either side of it meet as many of the machine's slow spells.
    times = [seconds("hangar-breach", 100, **each) for each in ({}, {}, {"PYTHONPATH": str(release)}, {}, {})]
    then, now = times.pop(2), mean(times)
    yield Figure(f"simulate hangar-breach, 100 runs, beside {RELEASE}", now, "s", then, most_ratio=1 / 3)
    yield tenfold("simulate's first round", lambda game: play_out(game, 1, most_rounds=1))


def seconds(game, runs, **environment):
    call = [WARBOARD, "simulate", str(game), "--runs", str(runs), "--seed", "1", "--json"]
    return (
        milliseconds(lambda: subprocess.run(call, check=True, capture_output=True, env=os.environ | environment)) / 1000
    )


def checked_out(commit, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "archive", commit], cwd=Path(__file__).parents[2])
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    for package in ("core", "tui"):
        compileall.compile_dir(folder / package, quiet=1)
    return folder
