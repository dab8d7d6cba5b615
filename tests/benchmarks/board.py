"""The real board on a terminal of 160×48, beside an empty Textual app."""

import os
import sys
from pathlib import Path
from statistics import median

from core.session.session import Session
from tests.benchmarks import worlds
from tests.benchmarks.figures import Figure, milliseconds, p95
from tests.benchmarks.terminal import Terminal

WARBOARD = str(Path(sys.executable).with_name("warboard"))
EMPTY = [sys.executable, str(Path(__file__).with_name("empty_app.py"))]
RIGHT, DOWN, LEFT, UP = "\x1b[C", "\x1b[B", "\x1b[D", "\x1b[A"
WALK = ([RIGHT] * 4 + [DOWN] * 4 + [LEFT] * 4 + [UP] * 4) * 4


def measure(folder):
    scenario = worlds.written(worlds.battle(), folder / "battle.toml")
    save = folder / "save.toml"
    with Session.start(scenario, save) as session:
        session.do("gm", "start blue")
        session.do("gm", "set figures.b1.at T15")
    board = [WARBOARD, "play", str(save)]

    starts = [(first_frame(board, "Benchmark"), first_frame(EMPTY, "ready")) for _ in range(13)]
    yield Figure("first frame, median", *in_ms(*zip(*starts, strict=True)), most_ratio=1.5)
    keys = [(first_key(board, "Benchmark", ":zq", "zq"), first_frame(EMPTY, "ready")) for _ in range(5)]
    yield Figure("keys typed at that frame are shown, median", *in_ms(*zip(*keys, strict=True)), most_ratio=2.5)

    with Terminal(EMPTY) as empty, Terminal(board) as terminal:
        empty.wait_for("ready")
        empty.drain(0.5)
        terminal.wait_for("Benchmark")
        terminal.drain(2)  # The app comes up behind the first frame.
        for name, first in (("cursor step on 40×30", ""), ("cursor step with a move's preview", "m")):
            if first:
                terminal.press(first)
            # The two take each key in turn, so that the machine's slow spells weigh on both alike.
            presses = [(*terminal.press(key), empty.press(key)[0]) for key in WALK]
            seconds, sizes, baseline = zip(*presses, strict=True)
            yield Figure(f"{name}, median", *in_ms(seconds, baseline), most_ratio=3)
            yield Figure(f"{name}, output, p95", p95(sizes) / 1024, "KB", most=3)
        yield Figure("memory, peak", terminal.megabytes, "MB", empty.megabytes, most=100)

    yield command_with_save(folder, "40×30 with 30 figures", scenario, ["start blue"] + ["next"] * 100)
    war = worlds.written(worlds.war(), folder / "war.toml")
    yield command_with_save(folder, "40 zones with 30 squads", war, ["turn"] * 100)


def first_frame(command, text):
    with Terminal(command) as terminal:
        return terminal.wait_for(text)


def first_key(command, text, keys, answer):
    with Terminal(command) as terminal:
        terminal.wait_for(text)
        terminal.type(keys)
        return terminal.wait_for(answer)


def in_ms(seconds, baseline):
    return median(seconds) * 1000, "ms", median(baseline) * 1000


def command_with_save(folder, name, scenario, lines):
    """Its baseline is writing the same file and syncing it."""
    save = folder / f"{scenario.stem}-played.toml"
    with Session.start(scenario, save) as session:
        times = [milliseconds(session.do, "gm", line) for line in lines]
    bare = [milliseconds(write_and_sync, folder / "bare", save.read_bytes()) for _ in lines]
    return Figure(f"command and save, {name}, p95", p95(times), "ms", p95(bare), most=50)


def write_and_sync(path, data):
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
