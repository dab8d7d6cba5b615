"""A long game: how soon it opens, and whether a table's memory grows as it is played."""

import asyncio
import os
import random
from contextlib import suppress
from itertools import islice

from core.language.language import Language
from core.model.cell import Cell
from core.model.errors import Refusal
from core.model.seats import seats
from core.session.session import Session
from core.store.history import HistoryLine
from core.store.opening import load_file
from core.store.store import Store
from tests.benchmarks import worlds
from tests.benchmarks.board import WARBOARD, first_frame, in_ms
from tests.benchmarks.figures import Figure, megabytes, milliseconds
from tui.hosting.table import Table
from tui.hosting.terminal import Screen

LONG_GAME = 50_000
WARM_UP, EVENING = 3_000, 1_000
SEATS = ("blue", "red", "public")


def trial(folder):
    scenario = worlds.written(worlds.battle(), folder / "battle.toml")
    with Session.start(scenario, folder / "evening.toml") as session:
        before, after = asyncio.run(memory_at_a_table(session))
    yield Figure(f"memory after {EVENING:,} more steps at a table", after, "MB", before, most_ratio=1.05)


def measure(folder):
    scenario = worlds.written(worlds.battle(figures=10), folder / "battle.toml")
    new, old = (saved(scenario, folder / f"{steps}.toml", steps) for steps in (2, LONG_GAME))
    boards = [[first_frame([WARBOARD, "play", str(save)], "Benchmark") for save in (old, new)] for _ in range(5)]
    yield Figure(f"first frame after {LONG_GAME:,} steps, median", *in_ms(*zip(*boards, strict=True)), most_ratio=1.2)
    reads = [[milliseconds(open_and_close, save) / 1000 for save in (old, new)] for _ in range(7)]
    yield Figure("of which reading the save, median", *in_ms(*zip(*reads, strict=True)))


def open_and_close(save):
    Session.open(save).close()


def saved(scenario, path, steps):
    """A few real moves, recorded over and over. One step short of a full state is the most there is to read."""
    store = Store.afresh(load_file(scenario, writing=False).game, 1)
    history = store.history
    played = [(history.last, history.state) for _ in islice(play(Session(store)), min(steps, 50))]
    for step in range(len(played) + 1, steps):
        line, state = played[step % len(played)]
        again = HistoryLine(kind=line.kind, step=step, seat=line.seat, command=line.command, events=line.events)
        history.record(again, state | {"save": state["save"] | {"step": step}})
    store.game = history.game()
    store.save_as(path)
    store.close()
    return path


async def memory_at_a_table(session):
    """Once the caches have filled, and at the end."""
    table, steps, marks = Table(session, seat_gm=None), play(session), []
    for seat in SEATS:
        table.sit(seats(session.game)[seat], Nowhere(), Screen(160, 48, Language("en"), 256))
    for length in (WARM_UP, EVENING):
        for _ in islice(steps, length):
            await table.scheduler.settled()
        marks.append(megabytes(os.getpid()))
    assert len(table.present()) == len(SEATS), "a board failed"
    table.close()
    return marks


def play(session):
    """A step at a time, without end: each figure wanders, and then the other side is up."""
    chance = random.Random(1)
    yield session.do("gm", "start blue")
    while True:
        game = session.game
        for figure in [each for each in game.figures.values() if each.side == game.battle.side]:
            to = Cell(*(max(0, n + chance.randint(-3, 3)) for n in figure.cell))
            with suppress(Refusal):
                yield session.do("gm", f"move {figure.id} {to}")
        yield session.do("gm", "next")


class Nowhere:
    def write(self, data):
        pass

    def close(self, parting=""):
        pass
