"""Playing a fight out many times, in a process on each core.

The workers are plain subprocesses: a fork is unsafe beside the board's threads, and multiprocessing's spawn needs a
real standard error, which Textual takes away.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Thread
from typing import Self

import msgspec
from msgspec import Struct

from core.model.errors import NotUnderstood, Refusal
from core.model.game import Game
from core.model.phrase import say
from core.rules.grid.figures import is_decided

DEFAULT_RUNS = {"skirmish": 1000, "battle": 100}
MOST_RUNS = 1_000_000
_WORKER = "import gc; gc.set_threshold(500_000); from core.autopilot.worker import work; work()"
"""The collector is held off before the imports, of which it would take a fifth."""


class Job(Struct):
    game: Game
    squads: list[str]  # the skirmish's attacker and defender; none for the battle
    runs: int
    seed: str

    @property
    def kind(self) -> str:
        return "skirmish" if self.squads else "battle"


class Run(Struct, array_like=True):
    winners: list[str]
    rounds: int
    losses: dict[str, int]  # how much each side lost
    heroes: dict[str, str]  # each hero's status at the end


def job_for(game: Game, runs: int | None, seed: int | str, squad: str | None = None) -> Job:
    """Make a job of the squad's skirmish, or else the open battle, or else the first skirmish.

    Refuses if there is none.
    """
    battle = game.battle if game.battle and not game.battle.over else None
    zoomed = battle.zoom.attacker if battle and battle.zoom else None
    pairs = [[each.attacker, each.defender] for each in game.skirmishes if each.attacker != zoomed]
    squads = next((pair for pair in pairs if squad in pair), None)
    if squads is None and battle and not is_decided(game):
        squads = []
    elif squads is None and pairs:
        squads = pairs[0]
    elif squads is None:
        raise NotUnderstood("simulate.decided" if battle and game.figures else "simulate.nothing")
    job = Job(game, squads, 0, str(seed))
    job.runs = runs or DEFAULT_RUNS[job.kind]
    return job


def sides_in(game: Game, squads: list[str]) -> list[str]:
    there = {game.squads[key].side for key in squads} or {figure.side for figure in game.figures.values()}
    return [side for side in game.sides if side in there]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Simulation:
    """A simulation starts at once, and none of its methods blocks except `wait` and `join_in`."""

    def __init__(self, job: Job, workers: int | None = None) -> None:
        self.job = job
        self.played: dict[int, Run] = {}  # by number
        self.failure: Refusal | None = None
        self._workers: list[subprocess.Popen[bytes]] = []
        self._readers: list[Thread] = []
        self._stopped = False
        count = min(cores() if workers is None else workers, job.runs)
        for first in range(count):
            self._start_worker(msgspec.msgpack.encode((job, first, count)))

    @property
    def runs(self) -> list[Run]:
        """List the runs finished so far, in no order."""
        return [*self.played.values()]

    @property
    def is_over(self) -> bool:
        return not any(reader.is_alive() for reader in self._readers)

    def wait(self) -> None:
        for reader in self._readers:
            reader.join()

    def join_in(self, run: Callable[[Job, int], Run]) -> Iterator[None]:
        """Play here too, and yield after each run. It goes from the last one back, until it has met the workers."""
        for number in reversed(range(self.job.runs)):
            if number not in self.played and not self._stopped:
                self.played[number] = run(self.job, number)
                yield

    def stop(self) -> None:
        self._stopped = True
        for worker in self._workers:
            worker.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.stop()
        self.wait()

    def _start_worker(self, work: bytes) -> None:
        # -P, or a folder named `core` where the user stands would be run. Its own session keeps Ctrl+C from it.
        call, pipe = [sys.executable, "-P", "-c", _WORKER], subprocess.PIPE
        worker = subprocess.Popen(call, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True)
        self._workers.append(worker)
        self._readers.append(Thread(target=self._read, args=(worker, work), daemon=True))
        self._readers[-1].start()

    def _read(self, worker: "subprocess.Popen[bytes]", work: bytes) -> None:
        assert worker.stdin and worker.stdout
        last_error = b""
        with suppress(OSError), worker.stdin:
            worker.stdin.write(work)
        with worker.stdout:
            for line in worker.stdout:
                try:
                    self.played.setdefault(*msgspec.json.decode(line, type=tuple[int, Run]))
                except msgspec.DecodeError:
                    last_error = line
        if (status := worker.wait()) and not self._stopped:
            cause = last_error.decode(errors="replace").strip() or str(status)
            self.failure = Refusal(say("simulate.failed", cause=cause))
            self.stop()
