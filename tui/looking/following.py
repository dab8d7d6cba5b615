"""Where on the map an entry happened, so that a viewer's picture can follow the action."""

from collections.abc import Iterator

from core.model.cell import cell_named
from core.model.events import Entry, Event
from core.model.phrase import Name, Phrase
from core.model.preview import Place
from core.views.shapes import View
from tui.looking.pointing import Scale, in_play

SCALES: tuple[Scale, ...] = ("war", "grid")


def pinged(entry: Entry) -> list[Place]:
    """A zone's id may read like a cell, so the sentence tells which it is: only a zone has a name."""
    pings = (
        (event.says.args["place"], event.facts["place"])
        for event in entry.events
        if event.type == "ping" and event.says
    )
    return [word if isinstance(told, Name) else cell_named(word) for told, word in pings]


def protagonist(entry: Entry, view: View, scale: Scale) -> tuple[Scale, str] | None:
    """The first piece that the entry names: at this scale if it names any, and else at the other."""
    named = [name.id for event in entry.events for name in _names_in(event)]
    for each in sorted(SCALES, key=lambda other: other != scale):
        playing = set(in_play(view, each))
        if piece := next((key for key in named if key in playing), None):
            return each, piece
    return None


def _names_in(event: Event) -> Iterator[Name]:
    if event.roll:
        yield event.roll.who
    yield from _names(event.says)


def _names(filling: object) -> Iterator[Name]:
    if isinstance(filling, Name):
        yield filling
    elif isinstance(filling, Phrase):
        yield from _names([*filling.args.values()])
    elif isinstance(filling, list):
        for each in filling:
            yield from _names(each)
