"""What an amendment would change: in how the steps came out, and in the game."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from core.language.events import event_phrase
from core.language.language import Language
from core.model.events import Event
from core.model.game import Game
from core.model.jobs import breathe
from core.model.phrase import Atom, Phrase, say
from core.session.rewind.amend import Amendment
from core.session.rewind.drift import differing
from core.store.changes import state_of
from core.store.history import HistoryLine

_BOOKKEEPING = {"save", "knowledge", "alert", "fell_in"}
_ENGLISH = Language("en")


class Outcome(NamedTuple):
    step: int
    command: str
    lost: list[Phrase]
    gained: list[Phrase]


def outcomes(amendment: Amendment) -> Iterator[Outcome]:
    """Only the steps that come out otherwise are told of."""
    old, new = _by_step(amendment.old), _by_step(amendment.line.retold)
    commands = {line.step: line.command for line in reversed(amendment.line.retold + amendment.old) if not line.joins}
    for step, was in old.items():
        breathe()
        lost, gained = _not_among(was, new[step]), _not_among(new[step], was)
        if lost or gained:
            yield Outcome(step, commands[step], lost, gained)


def _not_among(phrases: list[Phrase], others: list[Phrase]) -> list[Phrase]:
    """An earlier release may have filled the gaps of the same sentence otherwise, so the words decide."""
    if not (left := [each for each in phrases if each not in others]):
        return []
    worded = {*map(_ENGLISH.word, others)}
    return [each for each in left if _ENGLISH.word(each) not in worded]


def in_the_game(game: Game, amendment: Amendment) -> list[Phrase]:
    """A change is named by the path that `set` takes."""
    paths = filter(_BOOKKEEPING.isdisjoint, differing(state_of(game), state_of(amendment.game)))
    return [_change(path, _value_at(game, path), _value_at(amendment.game, path)) for path in paths]


def _by_step(lines: list[HistoryLine]) -> dict[int, list[Phrase]]:
    events = defaultdict[int, list[Event]](list)
    for line in lines:
        breathe()
        if line.kind not in ("talk", "amend"):
            events[line.step] += line.entry().events
    return defaultdict(list, {step: [*map(event_phrase, each)] for step, each in events.items()})


def _value_at(game: Game, path: tuple[str, ...]) -> object:
    """The value is read from the game itself, since its state leaves out whatever is at its default."""
    value: object = game
    for key in path:
        value = value.get(key) if isinstance(value, dict) else getattr(value, key, None)
    return value


def _change(path: tuple[str, ...], old: object, new: object) -> Phrase:
    where = ".".join(path)
    if isinstance(old or new, Struct) and None in (old, new):
        return say("amend.goes" if new is None else "amend.comes", path=where)
    was, now = _shown(old), _shown(new)
    if was is None or now is None:
        return say("amend.changes", path=where)
    return say("amend.becomes", path=where, old=was, new=now)


def _shown(value: object) -> Atom | None:
    """A value that is too intricate for one line gives None."""
    match value:
        case bool():
            return say("choice.yes" if value else "choice.no")
        case int() | float():
            return str(value)
        case _ if not value:
            return say("amend.nothing")
        case str():
            return " ".join(value.split())
        case list() | tuple() if all(isinstance(each, str | int) for each in value):
            return ", ".join(map(str, value))
    return None
