"""Which events go into a post."""

from collections.abc import Sequence
from typing import NamedTuple

from core.model.events import Entry, Event
from core.model.game import Game
from core.store.posted import digest_of
from core.views.log import witnessed
from tui.draw.log import TALK


class News(NamedTuple):
    events: list[Event]
    mark: list[str]  # of all that the side has been told, once it has read this
    corrects: bool  # something that it was told before no longer stands


def news_of(game: Game, log: Sequence[Entry], side: str | None, since: int | list[str]) -> News:
    """Since a step, or since a mark. The log comes newest first."""
    told = [(entry.step, event) for entry in reversed(log) for event in witnessed(entry, side)]
    mark = [digest_of(event) for _, event in told]
    if isinstance(since, int):
        # Talk bears the number of the step before it.
        return News([event for step, event in told if step + (event.type in TALK) > since], mark, False)
    differences = (n for n, (old, new) in enumerate(zip(since, mark, strict=False)) if old != new)
    agreed = next(differences, min(len(since), len(mark)))
    return News([event for _, event in told[agreed:]], mark, agreed < len(since))
