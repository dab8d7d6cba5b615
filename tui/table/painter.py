"""The seats' work, done a little at a time in the gaps that the GM's board leaves."""

import asyncio
import gc
from collections.abc import Callable
from functools import cache
from time import monotonic

HEAD_START = 0.02
"""After a step. Textual paints on a timer of 60 Hz."""
LONGEST_WAIT = 0.02
IDLE_TURN = 0.0002
IDLE_TURNS = 4
LITTER = 2000
"""New objects that are worth a sweep."""
SWEEPS = 10
"""Of one generation, for each of the next."""

Job = Callable[[], None]


class Painter:
    def __init__(self) -> None:
        self._jobs: dict[Job, None] = {}  # in order, and each once however often it is asked for
        self._not_before = 0.0
        self._task: asyncio.Task[None] | None = None

    def soon(self, job: Job) -> None:
        self._jobs[job] = None
        if not self._task or self._task.done():
            self._task = asyncio.get_running_loop().create_task(self._work())

    def give_way(self) -> None:
        """Work that is already late is not put off again, or a run of steps would starve the seats."""
        if monotonic() > self._not_before + HEAD_START:
            self._not_before = monotonic() + HEAD_START

    async def settled(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    def close(self) -> None:
        self._jobs.clear()

    async def _work(self) -> None:
        while self._jobs:
            if (early := self._not_before - monotonic()) > 0:
                await asyncio.sleep(early)
            await _lull()
            if job := next(iter(self._jobs), None):
                del self._jobs[job]
                job()
        _sweep()


@cache
def calm_the_collector() -> None:
    """Once. A full collection walks all that was ever imported, which stops the table for longer than a step takes."""
    gc.freeze()


def _sweep() -> None:
    """Now that nobody waits. Left to itself, the collector would stop the table in the middle of a later step."""
    young, *passes = gc.get_count()
    if young > LITTER:
        gc.collect(2 if passes[1] >= SWEEPS else 1 if passes[0] >= SWEEPS else 0)


async def _lull() -> None:
    """A key takes many turns of the loop to become a picture, and a job between each two would add up."""
    began, idle = monotonic(), 0
    while idle < IDLE_TURNS and (turn := monotonic()) < began + LONGEST_WAIT:
        await asyncio.sleep(0)
        idle = idle + 1 if monotonic() - turn < IDLE_TURN else 0
