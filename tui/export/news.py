"""Which events go into a post."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

from core.commands.questions import open_question
from core.model.event_kinds import TALK
from core.model.events import Entry, Event
from core.model.game import Game
from core.store.posted import digest_of
from core.views.actions import actions_of
from core.views.fog import fog
from core.views.headlines.passages import Passage, passages
from core.views.headlines.recap import turn_before
from core.views.log import for_players, without_granted, witnessed
from core.views.strolls import folded
from core.views.waiting import knows_of

Told = tuple[int, Event]  # with the number of its step


class News(NamedTuple):
    events: list[Event]
    passages: list[Passage]  # the same, in headlines
    mark: list[str]  # of all that the side has been told, once it has read this
    corrects: bool = False  # something that it was told before no longer stands
    stands: Event | None = None  # the last event before these


def news_of(game: Game, log: Sequence[Entry], side: str | None, since: int | list[str]) -> News:
    """Gather what has happened since a step, or since a mark. The log comes newest first."""
    entries = [(entry.step, witnessed(entry, side)) for entry in reversed(log)]
    seen = [(step, [event for _, events in run for event in events]) for step, run in groupby(entries, itemgetter(0))]
    asked = open_question(game)
    asking = asked is not None and (side is None or knows_of(fog(game, side), asked))
    mark = [digest_of(event) for _, events in seen for event in events]
    told = [(step, event) for step, events in seen for event in (for_players(events, side) if side else events)]
    if isinstance(since, int):
        # Talk bears the number of the step before it.
        old = [(step, event) for step, event in told if step + (event.kind in TALK) <= since]
        new = [(step, event) for step, event in told if step + (event.kind in TALK) > since]
        return News(_events(new), _passages(old, new, side, asking), mark)
    differences = (n for n, (old, new) in enumerate(zip(since, mark, strict=False)) if old != new)
    agreed = next(differences, min(len(since), len(mark)))
    # A post ends where an entry does. One that now runs on has been played again, as when a benny turns a miss.
    corrects = agreed < len(since) or agreed not in accumulate((len(events) for _, events in entries), initial=0)
    if corrects and agreed < len(told):
        # A step that has changed is told again from its beginning.
        changed, _ = told[agreed]
        agreed = next(n for n, (step, _) in enumerate(told) if step == changed)
    stands = told[agreed - 1][1] if agreed else None
    return News(_events(told[agreed:]), _passages(told[:agreed], told[agreed:], side, asking), mark, corrects, stands)


def _passages(old: list[Told], new: list[Told], side: str | None, asking: bool) -> list[Passage]:
    """Tell the new events step by step. The old ones are needed for the recap of a turn that began among them.

    An action that a question has cut in two is told whole, since its end alone would not say what came of it.
    """
    begun = _cut_short(old, new)
    earlier, told = _steps([each for each in old if id(each[1]) not in begun]), []
    new = [each for each in old if id(each[1]) in begun] + new
    steps = _steps([*without_granted(reversed(new), lambda each: [each[1]])][::-1])
    for step in steps:
        turn = turn_before(step, reversed(earlier))
        told += passages(step[0].events, turn, sees_all=side is None, asking=asking and step is steps[-1])
        earlier.append(step)
    return told


def _cut_short(old: list[Told], new: list[Told]) -> set[int]:
    """Find the events, by identity, of the action that the new ones go on with. Talk may have come in between."""
    number, first = next((each for each in new if each[1].kind not in TALK), (None, None))
    step = [event for at, event in old if at == number and event.kind not in TALK]
    actions = actions_of([*step, first]) if first else []
    return {id(event) for action in actions if action.events[-1] is first for event in action.events[:-1]}


def _events(told: list[Told]) -> list[Event]:
    return [event for [entry] in _steps(told) for event in entry.events]


def _steps(told: list[Told]) -> list[list[Entry]]:
    """A run of single steps in free time is one walk, as on the board."""
    runs = groupby(told, key=itemgetter(0))
    steps = [[Entry(step=step, seat="", command="", events=[event for _, event in run])] for step, run in runs]
    return [*folded(reversed(steps))][::-1]
