"""When Python's garbage collector may run. Left to itself, it stops the board just as somebody waits for it."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

WHILE_BUSY = 500_000
"""New objects between collections. At Python's own 700, a fifth of the start goes on modules, which never die."""
IN_PLAY = 50_000
WHEN_IDLE = 2_000
PASSES_TO_NEXT_GENERATION = 10


def hold_off() -> None:
    gc.set_threshold(WHILE_BUSY)


@contextmanager
def held_off() -> Iterator[None]:
    """Long work fills caches, which each collection would walk again."""
    hold_off()
    try:
        yield
    finally:
        gc.set_threshold(IN_PLAY)


@cache
def started() -> None:
    """All that is there by now stays for good, and no collection need walk it again."""
    gc.freeze()
    gc.set_threshold(IN_PLAY)


def collect_while_idle() -> None:
    new_objects, young_passes, middle_passes = gc.get_count()
    if new_objects <= WHEN_IDLE:
        return
    if middle_passes >= PASSES_TO_NEXT_GENERATION:
        gc.collect(2)
    else:
        gc.collect(1 if young_passes >= PASSES_TO_NEXT_GENERATION else 0)
