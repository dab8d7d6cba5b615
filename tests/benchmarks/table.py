"""A hosted battle of 40×30 with the GM, 6 players and 100 spectators, all on SSH over loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median

from core.session import Session
from tests.benchmarks import worlds
from tests.benchmarks.board import WALK, WARBOARD, in_ms
from tests.benchmarks.figures import Figure, megabytes, p95
from tests.benchmarks.terminal import Terminal

AUDIENCE = [sys.executable, "-m", "tests.benchmarks.audience"]
PLAYERS = {f"p{n}": {"side": ("blue", "red")[n % 2]} for n in range(6)}
SPECTATORS = 100
STEPS = 24


def measure(folder):
    scenario = worlds.written(worlds.battle() | {"players": PLAYERS}, folder / "battle.toml")
    save = folder / "save.toml"
    with Session.start(scenario, save) as session:
        session.do("gm", "start blue")
        session.do("gm", "set figures.b1.at T15")

    with running([WARBOARD, "serve", str(save), "--json", "--port", "0", "--web-port", "0"]) as server:
        table = json.loads(server.stdout.readline())
        invitations = [table["seats"][seat] for seat in [*PLAYERS, *["public"] * SPECTATORS]]
        with Terminal([WARBOARD, "play", str(save)]) as gm:
            gm.wait_for("Benchmark")
            gm.drain(0.5)
            walk_alone = [gm.press(key)[0] for key in WALK[:32]]
            steps_alone = [step(gm, "next")[1] for _ in range(STEPS)]
            memory_alone = megabytes(server.pid)

            with running([*AUDIENCE, str(table["port"]), *invitations]) as audience:
                assert all(json.loads(audience.stdout.readline())), "a viewer got no board"
                walk = [gm.press(key)[0] for key in WALK[:32]]
                steps, reached = zip(*(watched_step(gm, audience, "next") for _ in range(STEPS)), strict=True)
                moves = [watched_move(gm, audience) for _ in range(STEPS)]
                memory = megabytes(server.pid)

    for name, times in (("a move", moves), ("a new turn", reached)):
        yield Figure(f"{name} reaches all {len(invitations)} viewers, p95", p95(times) * 1000, "ms", most=100)
        yield Figure(f"{name} reaches all {len(invitations)} viewers, median", median(times) * 1000, "ms", most=100)
    yield Figure("the GM's step at a full table, median", *in_ms(steps, steps_alone), most_ratio=1.5)
    yield Figure("the GM's cursor step at a full table, median", *in_ms(walk, walk_alone), most_ratio=1.5)
    yield Figure("memory for each viewer", (memory - memory_alone) / len(invitations), "MB", most=1)


def step(gm, line):
    """When Enter was pressed, and the seconds until the GM's board was painted."""
    gm.press(f":{line}")
    return time.monotonic(), gm.press("\r")[0]


def watched_step(gm, audience, line):
    pressed, painted = step(gm, line)
    print(file=audience.stdin, flush=True)
    heard = json.loads(audience.stdout.readline())
    assert all(heard), "a viewer missed a step"
    return painted, max(heard) - pressed


def watched_move(gm, audience):
    """It is taken back, so that it can be made again."""
    reached = watched_step(gm, audience, "move b1 U15")[1]
    watched_step(gm, audience, "undo")
    return reached


@contextmanager
def running(command):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
