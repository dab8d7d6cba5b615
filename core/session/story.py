"""The history as it is read: the log, the last evening, and the game as it was after any step."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from itertools import chain, islice, tee
from typing import NamedTuple

from msgspec.structs import replace

from core.gm.evening import begins, recap
from core.model.events import Entry, Event
from core.session.failures import refusing_on_failure
from core.session.outlooks import Outlooks
from core.session.undo import approved_in
from core.store.changes import game_of
from core.store.history import DamagedHistory, History, HistoryLine, before_step, in_steps, with_void
from core.views.log import by_step
from core.views.strolls import folded

MOST_CARRIED = 1000
"""A log is read afresh after this many steps, so that a long evening does not fill the memory."""

LogFilter = Callable[[list[Entry]], list[Entry]]
"""It takes the entries of one step, and gives them as a seat saw them."""


def with_recap(events: list[Event], story: Iterable[HistoryLine]) -> list[Event]:
    """Add the recap to a step's events if it begins an evening. The story is newest first."""
    return events + recap(_last_evening(story)) if any(map(begins, events)) else events


def _last_evening(story: Iterable[HistoryLine]) -> list[Event]:
    steps: list[list[Event]] = []
    for step, is_void in with_void(story):
        events = [event for line in step for event in line.entry().events]
        if any(map(begins, events)):
            break
        if step[0].kind != "aside" and not is_void:
            steps.append(events)
    return [event for events in reversed(steps) for event in events]


class Past:
    """The earlier states of a game. They hold for as long as the history's last line is `last`."""

    def __init__(self, history: History) -> None:
        self.last = history.last
        self._unread = history.story()
        self._states = [history.state]  # newest first; they share all that did not change

    def after(self, step: int) -> Outlooks:
        """Raises DamagedHistory. Before the first step that the history has, it is where the history begins."""
        states = self._states
        while states[-1]["save"].get("step", 0) > step and (line := next(self._unread, None)):
            states.append(before_step(states[-1], [line]))
        at = bisect_left(states, -step, key=lambda state: -state["save"].get("step", 0))
        return Outlooks(game_of(states[min(at, len(states) - 1)]))


class _Log(NamedTuple):
    """This is the log as some eyes saw it. New steps are put in front, so that a long walk is not read again."""

    see: LogFilter
    latest: list[list[Entry]]
    earlier: Iterator[list[Entry]]  # a tee, so that each reader may have a copy

    def after(self, entry: Entry) -> "_Log":
        if not (saw := self.see([entry])):
            return self
        return self._replace(latest=[*folded([saw, *self.latest[:1]]), *self.latest[1:]])


class Story:
    """The log holds for as long as the history's last line is `last`. A damaged history just ends early."""

    def __init__(self, history: History, before: "Story | None" = None) -> None:
        self.last = history.last
        self._history = history
        [self._entries] = tee(_entries(history), 1)  # every seat reads the log after each step, and one pass serves all
        self._past: Past | None = None
        self._seen: dict[Hashable, _Log] = {}
        if before and before._seen and self._follows(before):
            entry = self.last.entry()
            self._seen = {
                eyes: log.after(entry) for eyes, log in before._seen.items() if len(log.latest) < MOST_CARRIED
            }

    def _follows(self, before: "Story") -> bool:
        """Tell whether this story is that one and a whole step more."""
        last = self.last
        is_step = last.kind == "play" and not last.joins and last.step > before.last.step
        return is_step and self._history is before._history and last.before == before.last.after

    def as_seen(self, eyes: Hashable, see: LogFilter) -> Iterator[list[Entry]]:
        """Yield the log step by step through a filter, which runs once for all who have the same eyes."""
        if eyes not in self._seen:
            [earlier] = tee(folded(filter(None, map(see, by_step(self.entries())))), 1)
            self._seen[eyes] = _Log(see, [*islice(earlier, 1)], earlier)
        log = self._seen[eyes]
        return chain(log.latest, copy(log.earlier))

    def entries(self) -> Iterator[Entry]:
        """Yield the entries that stand, newest first, reading them as they are asked for."""
        return copy(self._entries)

    def steps(self) -> Iterator[Entry]:
        """Yield the first entry of each step that `amend` would take, newest first.

        An approval is given as the orders that it played, since their numbers in the queue mean nothing by now.
        """
        with suppress(DamagedHistory):
            for step in in_steps(self._history.story()):
                if step[0].kind not in ("talk", "amend"):
                    entry, orders = step[0].entry(), "; ".join(order.line for order in approved_in(step))
                    yield replace(entry, command=orders) if orders else entry

    def after(self, step: int) -> Outlooks:
        """Give the game as that step left it. Raises the Refusal."""
        past = self._past or Past(self._history)
        self._past = None  # one that has met damage cannot read on
        with refusing_on_failure():
            then = past.after(step)
        self._past = past
        return then


def _entries(history: History) -> Iterator[Entry]:
    with suppress(DamagedHistory):
        yield from history.entries()
