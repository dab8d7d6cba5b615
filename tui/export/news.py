"""Which events go into a post."""

from collections.abc import Iterable
from typing import NamedTuple

from core.model.events import Event
from core.store.history import Line
from core.store.posted import digest_of
from core.views.log import witnessed


class News(NamedTuple):
    events: list[Event]
    mark: list[str]  # of all that the side has been told, once it has read this
    corrects: bool = False  # something that it was told before no longer stands


def since_step(story: Iterable[Line], side: str | None, step: int) -> News:
    """The story comes newest first. Talk bears the number of the step before it."""
    told = _told(story, side)
    events = [event for line, event in told if line.step + (line.kind == "talk") > step]
    return News(events, [digest_of(event) for _, event in told])


def since_mark(story: Iterable[Line], side: str | None, mark: list[str]) -> News:
    """From the first event at which the story, as it now stands, leaves what was posted."""
    events = [event for _, event in _told(story, side)]
    now = [*map(digest_of, events)]
    differences = (n for n, (old, new) in enumerate(zip(mark, now, strict=False)) if old != new)
    agreed = next(differences, min(len(mark), len(now)))
    return News(events[agreed:], now, corrects=agreed < len(mark))


def _told(story: Iterable[Line], side: str | None) -> list[tuple[Line, Event]]:
    return [(line, event) for line in reversed([*story]) for event in witnessed(line.entry(), side)]
