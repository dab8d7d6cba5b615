"""The log as a side saw it."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from msgspec.msgpack import encode
from msgspec.structs import replace

from core.model.event_kinds import TALK, Kind, meaning_of, veiled
from core.model.events import Act, Entry, Event
from core.model.phrase import MASK, Atom, Phrase, say, with_atoms
from core.model.recent import Recent
from core.rules.abilities.sources import SECRET_EFFECT
from core.rules.dice.disguise import thrown_faces

T = TypeVar("T")

NOT_STEPS = (*TALK, Kind.REMARK)
"""Entries of these kinds go by the number of the step before them."""

_redactions = Recent[list[Event]](most=32)  # Every seat of a side asks for the latest entry, twice.


def seen(entry: Entry, side: str, seat: str = "", companions: Container[str] = ()) -> Entry | None:
    return next(step_seen([entry], side, seat, companions), None)


def step_seen(step: list[Entry], side: str, seat: str = "", companions: Container[str] = ()) -> Iterator[Entry]:
    """Yield those entries of a step that a side saw anything of. An action may run on from one into the next.

    A seat, by default the side's own, is shown its own commands, and a companion's if it saw something come of them.
    Nothing tells how many steps there have been, or who else saw an event.
    """
    seat = seat or side
    saw = [[event for event in entry.standing if _sees(event, side, seat)] for entry in step]
    shown = iter(for_players([*chain(*saw)], side))
    for entry, its in zip(step, saw, strict=True):
        events = [*islice(shown, len(its))]
        if entry.seat == seat or (events and entry.seat in companions):
            yield Entry(step=0, seat=entry.seat, command=entry.command, events=events)
        elif events:
            yield Entry(step=0, seat="", command="", events=events)


def by_step(log: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Join each command of a log that comes newest first with its answers, oldest first. Talk stands alone."""
    step: list[Entry] = []
    for entry in log:
        if step and (entry.step != step[0].step or not entry.step):
            yield step
            step = []
        if entry.kind in NOT_STEPS:
            yield [entry]
        else:
            step.insert(0, entry)
    if step:
        yield step


def without_granted(told: Iterable[T], events_of: Callable[[T], list[Event]]) -> Iterator[T]:
    """Leave out each request that was granted, since its approval quotes it. What is `told` comes newest first."""
    granted = Counter[bytes]()
    for each in told:
        events = events_of(each)
        if approvals := [encode(event.details) for event in events if event.kind is Kind.APPROVAL]:
            granted.update(approvals)
        if granted and events and events[0].kind is Kind.PROPOSAL and granted[request := encode(events[0].details)]:
            granted[request] -= 1
        else:
            yield each


def witnessed(entry: Entry, side: str | None) -> list[Event]:
    """List the unredacted events that a side saw. With no side, list what any side saw, which leaves out secrets."""
    if side is None:
        return [event for event in entry.standing if event.public or event.seen_by]
    return [_retold(event, side) for event in entry.standing if _sees(event, side, side)]


def for_players(events: list[Event], side: str) -> list[Event]:
    """Redact the events that a side saw of one step, taking out all that it may not know."""
    return [*_redactions.get((encode(events), side), lambda: _for_side(events, side))]


def _for_side(events: list[Event], side: str) -> list[Event]:
    shown = [_redacted(_retold(event, side), side) for event in events]
    acts = _known_acts(shown, side)
    return [replace(event, act=acts.get(event.act)) if event.act else event for event in shown]


def _retold(event: Event, side: str) -> Event:
    return replace(event.retold[side], act=event.act, veiled=event.veiled) if side in event.retold else event


def _known_acts(shown: list[Event], side: str) -> dict[Act, Act]:
    """A side knows whose action it saw only if an event of it is about that piece, and the command only for its own.

    The actions are numbered afresh, since a gap would tell of one that was not seen.
    """
    known, count = dict[Act, Act](), Counter[str]()
    for event in shown:
        if (act := event.act) and act not in known and (who := event.who) and who.id == act.who:
            known[act] = Act(act.who, act.command if who.side == side else "", count[act.who])
            count[act.who] += 1
    return known


def _redacted(event: Event, side: str) -> Event:
    """The event does not say who else saw it, that its dice were typed, or which secret effect lies behind a modifier.

    Nor does it tell a number of an enemy's sheet.
    """
    if roll := event.roll:
        modifiers = [replace(each, why=without_secret_effects(each.why)) for each in roll.modifiers]
        roll = replace(roll, target=roll.shown_target, known_target=None)
        roll = replace(roll, modifiers=modifiers, typed=False, faces=thrown_faces(roll) if roll.typed else roll.faces)
    is_veiled = side in event.veiled and event.says and meaning_of(event.says).veil
    says = event.says and without_secret_effects(veiled(event.says) if is_veiled else event.says)
    return replace(event, roll=roll, says=says, seen_by=[], veiled=[], retold={}, told=[], public=False)


def rerolls(entry: Entry) -> list[Phrase]:
    """Describe what came of the last benny that each Wild Card spent on a reroll."""
    upshots = {}
    for paid, rolled, stands in zip(entry.events, entry.events[1:], entry.events[2:], strict=False):
        if paid.kind is Kind.REROLL and stands.kind is Kind.ROLL_KEPT and rolled.roll and (who := paid.who):
            best, left = stands.details["totals"], paid.details.get("n")
            if left is not None:  # an enemy's bennies are not counted aloud
                upshots[who.id] = say("benny.upshot", who=who, reroll=rolled.roll.totals, best=best, n=left)
    return [*upshots.values()]


def _sees(event: Event, side: str, seat: str) -> bool:
    return event.public or side in event.seen_by or side in event.retold or seat in event.told


def without_secret_effects(phrase: Phrase) -> Phrase:
    def atom(each: Atom) -> Atom:
        return without_secret_effects(each) if isinstance(each, Phrase) else each

    if phrase.key == SECRET_EFFECT:
        return say("why.gm")
    args = {gap: phrase.args.get(MASK + gap, arg) for gap, arg in phrase.args.items() if not gap.startswith(MASK)}
    return with_atoms(Phrase(phrase.key, args), atom)
