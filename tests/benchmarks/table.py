"""The usual battle and the usual war, hosted for the GM, 6 players and 100 spectators, all on SSH over loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import cycle
from statistics import median

from core.session.session import Session
from tests.benchmarks import worlds
from tests.benchmarks.board import DOWN, UP, WARBOARD, in_ms
from tests.benchmarks.figures import Figure, megabytes, p95
from tests.benchmarks.terminal import Terminal

AUDIENCE = [sys.executable, "-m", "tests.benchmarks.audience"]
PLAYERS = [f"p{n}" for n in range(6)]
SPECTATORS = 100
STEPS = 30


def measure(folder):
    battle = saved(worlds.battle(), ["start blue", "set figures.b1.at T15"], folder / "battle.toml")
    yield from at_a_full_table("battle", battle, "next", "move b1 U15")
    war = saved(worlds.war(), ["place s0 z0"], folder / "war.toml")
    yield from at_a_full_table("war", war, "turn", "march s0 z1")


def saved(world, lines, save):
    """With the players shared between its sides."""
    players = dict(zip(PLAYERS, ({"side": side} for side in cycle(world["sides"])), strict=False))
    with Session.start(worlds.written(world | {"players": players}, save.with_stem("scenario")), save) as session:
        for line in lines:
            session.do("gm", line)
    return save


def at_a_full_table(scale, save, new_turn, move):
    with running([WARBOARD, "serve", str(save), "--json", "--port", "0", "--web-port", "0"]) as server:
        table = json.loads(server.stdout.readline())
        invitations = [table["seats"][seat] for seat in [*PLAYERS, *["public"] * SPECTATORS]]
        with Terminal([WARBOARD, "play", str(save)]) as gm:
            gm.wait_for("Benchmark")
            gm.drain(0.5)
            walk_alone = walk(gm)
            steps_alone = [step(gm, line)[1] for line in [new_turn, "undo"] * (STEPS // 3)][::2]
            memory_alone = megabytes(server.pid)

            with running([*AUDIENCE, str(table["port"]), *invitations]) as audience:
                assert all(json.loads(audience.stdout.readline())), "a viewer got no board"
                walk_watched = walk(gm)
                steps, turns = zip(*(taken_back(gm, audience, new_turn) for _ in range(STEPS)), strict=True)
                moves = [taken_back(gm, audience, move)[1] for _ in range(STEPS)]
                memory = megabytes(server.pid)

    for name, times in (("a move", moves), ("a new turn", turns)):
        yield Figure(f"{scale}: {name} reaches all viewers, p95", p95(times) * 1000, "ms", most=100)
        yield Figure(f"{scale}: {name} reaches all viewers, median", median(times) * 1000, "ms")
    yield Figure(f"{scale}: the GM's step, median", *in_ms(steps, steps_alone), most_ratio=1.5)
    yield Figure(f"{scale}: the GM's cursor step, median", *in_ms(walk_watched, walk_alone), most_ratio=1.5)
    yield Figure(f"{scale}: memory for each viewer", (memory - memory_alone) / len(invitations), "MB", most=1)


def walk(gm):
    gm.press(DOWN + UP * 3)  # off the bottom edge
    return [gm.press(key)[0] for key in [DOWN, UP] * 16]


def step(gm, line):
    """When Enter was pressed, and the seconds until the GM's board was painted."""
    gm.press(f":{line}")
    return time.monotonic(), gm.press("\r")[0]


def watched_step(gm, audience, line):
    pressed, painted = step(gm, line)
    return painted, heard_by(audience) - pressed


def heard_by(audience):
    """When the last viewer had the step."""
    print(file=audience.stdin, flush=True)
    heard = json.loads(audience.stdout.readline())
    assert all(heard), "a viewer missed a step"
    return max(heard)


def taken_back(gm, audience, line):
    """So that the same step can be made again."""
    times = watched_step(gm, audience, line)
    gm.press(":undo\r")
    heard_by(audience)
    return times


@contextmanager
def running(command):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
