"""Running a job on the event loop, in the gaps that the table leaves."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any

from core.model.jobs import Job, Progress
from tui import garbage

IDLE_TURN = 0.0002
"""A turn of the event loop that takes less had nothing to do."""
IDLE_TURNS = 12
"""This is more than the seats wait for, so they go first."""
LONGEST_WAIT = 0.05
REPORT_SECONDS = 0.2


async def finish(job: Job[Any], report: Callable[[Progress], object]) -> None:
    """Do the job's other slices, and report its progress now and then."""
    due = 0.0
    with garbage.held_off():
        while not job.is_over:
            if (progress := job.progress) and monotonic() >= due:
                due = monotonic() + REPORT_SECONDS
                report(progress)
            await until_idle(IDLE_TURNS, LONGEST_WAIT)
            if not job.is_over:  # it may have been abandoned meanwhile
                job.advance()


async def until_idle(turns: int, longest: float) -> None:
    """A key takes many turns of the loop to become a picture, and work between each two would add up."""
    began, idle = monotonic(), 0
    while idle < turns:
        turn = monotonic()
        await asyncio.sleep(0)
        if monotonic() > began + longest:
            return
        idle = idle + 1 if monotonic() - turn < IDLE_TURN else 0
