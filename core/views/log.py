"""The log as a side saw it."""

from collections.abc import Container

from msgspec.structs import replace

from core.model.events import Entry, Event
from core.model.phrase import Name, Phrase, say


def seen(entry: Entry, side: str, seat: str = "", companions: Container[str] = ()) -> Entry | None:
    """None if it saw nothing. A seat, the side's own by default, is shown its own commands.

    It is shown a companion's if it saw something come of it. Nothing tells how many steps there have been, or who
    else saw an event.
    """
    seat = seat or side
    events = [
        replace(event, seen_by=[], told=[], public=False)
        for event in entry.events
        if event.public or side in event.seen_by or seat in event.told
    ]
    if entry.seat == seat or (events and entry.seat in companions):
        return Entry(step=0, seat=entry.seat, command=entry.command, events=events)
    return Entry(step=0, seat="", command="", events=events) if events else None


def witnessed(entry: Entry, side: str | None) -> list[Event]:
    """What a side saw happen. With no side, what any of them saw: so never a note, a whisper or a secret roll."""
    if side is None:
        return [event for event in entry.events if event.public or event.seen_by]
    return known.events if (known := seen(entry, side)) else []


def rerolls(entry: Entry) -> list[Phrase]:
    """What came of the last benny that each Wild Card spent on a reroll."""
    upshots = {}
    for paid, rolled, stands in zip(entry.events, entry.events[1:], entry.events[2:], strict=False):
        match paid.says, stands.says:
            case Phrase("harm.rerolls", {"who": Name() as who, "n": left}), Phrase("harm.stands", best) if rolled.roll:
                upshots[who.id] = say("benny.upshot", who=who, reroll=rolled.roll.totals, best=best["totals"], n=left)
    return [*upshots.values()]
