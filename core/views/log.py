"""The log as a side saw it."""

from msgspec.structs import replace

from core.model.events import Entry


def seen(entry: Entry, side: str, seat: str = "") -> Entry | None:
    """None if it saw nothing. A seat, the side's own by default, is shown its own commands and no others.

    Nothing tells how many steps there have been, or who else saw an event.
    """
    events = [
        replace(event, seen_by=[], public=False) for event in entry.events if event.public or side in event.seen_by
    ]
    if entry.seat == (seat or side):
        return Entry(step=0, seat=entry.seat, command=entry.command, events=events)
    return Entry(step=0, seat="", command="", events=events) if events else None
