"""A step that was played under an earlier release's rules keeps its result when it is played again.

Such a step is found by playing it on the very game that it had: it then comes out otherwise than the history says.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from core.language.events import event_phrase
from core.model.errors import Refusal
from core.model.event_kinds import Kind
from core.model.events import Event
from core.model.phrase import Atom, Name, Phrase, with_atoms
from core.session.rewind.retelling import Retelling, Told, deeds_in
from core.store.changes import game_of, state_of

_PIECES = ("heroes", "figures", "squads", "zones", "traps", "sides")
_BOOKKEEPING = {"knowledge", "turn", "label", "care", "aware", "follows"}


class Drifted(Exception):
    """The amendment bears on the step, so it must be played again, and the rules are no longer those that it had."""


class _Attempt(NamedTuple):
    retelling: Retelling  # after the step, or before it if it was refused
    events: list[Event]
    refusal: Refusal | None

    @property
    def outcome(self) -> object:
        return _by_ids(self.refusal.phrase) if self.refusal else [*map(_by_ids, _phrases(self.events))]

    def reads_as(self, events: list[Event]) -> bool:
        return not self.refusal and _phrases(self.events) == _phrases(events)

    def accepted(self) -> Retelling:
        if self.refusal:
            raise self.refusal
        return self.retelling


def after(
    retelling: Retelling, step: list[Told], unamended: Callable[[], Retelling], *, forced: bool = False
) -> Retelling:
    """Go on with one more step, less its talk. `unamended` gives the old story as it stood before that step."""
    deeds = deeds_in(step)
    recorded = [event for each in deeds for event in each.line.entry().events]
    now = _attempt(retelling, deeds)
    if not deeds[-1].line.tape or deeds[-1].after["save"].get("pending") or now.reads_as(recorded):
        return now.accepted()
    then = _attempt(unamended(), deeds)
    if then.reads_as(recorded):
        return now.accepted()
    replayed, result = then.retelling.state, state_of(game_of(deeds[-1].after))
    if now.outcome == then.outcome:
        with suppress(Drifted):
            kept = copy(retelling)
            kept.keep(deeds, game_of(_merged(replayed, now.retelling.state, result)))
            return kept
    has_its_rolls = not then.refusal and _rolls(then.events) == _rolls(recorded)
    if not forced and (not has_its_rolls or any(map(_is_a_result, differing(replayed, result)))):
        raise Drifted
    return now.accepted()


def differing(old: Any, new: Any, *path: str) -> Iterator[tuple[str, ...]]:
    """Yield the path of each value that differs between two states. A record that comes or goes is one value."""
    if old == new:
        return
    is_record = len(path) == 2 and None in (old, new) and path[0] != "battle"
    if not is_record and isinstance(was := old or {}, dict) and isinstance(now := new or {}, dict) and (was or now):
        for key in was | now:
            yield from differing(was.get(key), now.get(key), *path, key)
    else:
        yield path


def _attempt(retelling: Retelling, deeds: list[Told]) -> _Attempt:
    tried = copy(retelling)
    try:
        tried.again(deeds)
    except Refusal as refusal:
        return _Attempt(retelling, [], refusal)
    return _Attempt(
        tried, [event for line in tried.lines[len(retelling.lines) :] for event in line.entry().events], None
    )


def _phrases(events: list[Event]) -> list[Phrase]:
    """A default is on the tape, so a step that is played again does not tell of it."""
    return [event_phrase(event) for event in events if event.kind is not Kind.DEFAULT_TAKEN]


def _by_ids(said: Atom) -> Atom:
    """A name follows its figure's label, which an earlier release may not have kept."""
    if isinstance(said, Phrase):
        return with_atoms(said, _by_ids)
    return said.id if isinstance(said, Name) else said


def _rolls(events: list[Event]) -> list[object]:
    return [(roll.who.id, roll.kind, roll.totals, roll.degrees) for event in events if (roll := event.roll)]


def _merged(replayed: Any, amended: Any, recorded: Any, *path: str) -> Any:
    """Lay what the amendment has changed over the recorded game. Raises Drifted if they clash over a result."""
    if amended == replayed:
        return recorded
    if recorded in (replayed, amended):
        return amended
    # A table of defaults is left out of a state, but a record that is missing has left the game.
    tables: list[Any] = [{} if each is None and len(path) != 2 else each for each in (replayed, amended, recorded)]
    if all(isinstance(each, dict) for each in tables):
        base, ours, theirs = tables
        merged = {key: _merged(base.get(key), ours.get(key), theirs.get(key), *path, key) for key in ours | theirs}
        return {key: value for key, value in merged.items() if value is not None}
    if _is_a_result(path):
        raise Drifted
    return amended


def _is_a_result(path: Sequence[str]) -> bool:
    """A new release may keep books that an old one did not, and that is no change of the result."""
    return path[0] in _PIECES and _BOOKKEEPING.isdisjoint(path[2:])
