"""The log as it is read: a headline to an action, with the latest action's dice and the others' totals."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import msgpack
from rich.segment import Segment

from core.model.event_kinds import Kind
from core.model.events import Entry, Event
from core.model.recent import Recent
from core.views.actions import Action
from core.views.headlines.action import headline, is_own_headline
from core.views.headlines.passages import Passage, passages
from core.views.log import NOT_STEPS
from core.views.view_types import View
from tui.draw.dice import Throw, dice_parts, throws_in, total_line
from tui.draw.ledger import INDENT, command_lines, event_lines
from tui.draw.lines import blank, crop, fits, flow, joined, phrase_line, shorten, width_of, words, wrap
from tui.draw.picture import Appearance, Line, Window
from tui.draw.sides import side_names

GAP = 3  # between a headline and its totals, and between rolls
DICE_INDENT = 4
CRAMPED = 3  # a log of so few rows leaves out what the header or the map can tell
ROOMY = 7  # a log of so many rows can spare one for totals that do not fit beside their headline
KEPT_STEPS = 400
_BEFORE_A_NUMBER = re.compile(r" (?=[0-9]+$)")
_TIE = "\N{NO-BREAK SPACE}"


class Row(NamedTuple):
    line: Line
    passage: Passage | None = None  # a command and the briefing have none
    step: int = 0


_told = Recent[list[Passage]](KEPT_STEPS)
_drawn = Recent[list[Row]](KEPT_STEPS)


def step_rows(
    step: list[Entry], turn: Sequence[Event], view: View, look: Appearance, window: Window, *, latest: bool
) -> list[Row]:
    """Draw a step's headlines. The events of its `turn` so far are needed only if it ends that turn.

    Every step redraws the log of every seat. So a step is told once for all who saw the same, whatever their windows.
    """
    events = [event for entry in step for event in entry.standing]
    sees_all, asking = not view.seen_as, latest and view.held_up
    latest = latest and any(event.roll or event.kind is Kind.DICE_TYPED for event in events)  # Only dice fold later.
    seen = msgpack.encode((step, turn)), sees_all, asking

    def drawn() -> list[Row]:
        if events and not latest and all(event.kind is Kind.DICE_TYPED for event in events):
            return []  # The roll itself shows them.
        told = _told.get(seen, lambda: passages(events, turn, sees_all=sees_all, asking=asking))
        return [*_rows(step[0], told, view, look, window, latest)]

    return _drawn.get((seen, side_names(view), look, window, latest), drawn)


def unfolded_rows(step: list[Entry], view: View, look: Appearance, width: int) -> Iterator[Row]:
    for entry in step:
        lines = command_lines(entry, view, look, width)
        if entry.step and entry.kind not in NOT_STEPS:
            first, *rest = lines if lines and _has_room(lines[0], entry.step, width) else [[], *lines]
            lines = [numbered(first, entry.step, look, width), *rest]
        yield from (Row(line, None, entry.step) for line in lines)
        for event in entry.events:
            passage = Passage(headline(Action([event])), [event])
            yield from (Row(line, passage, entry.step) for line in event_lines(event, view, look, width))


def numbered(line: Line, step: int, look: Appearance, width: int) -> Line:
    """Put the step's number at the right edge, if the line leaves room for it."""
    number = words(f"#{step}", look, "muted")
    return line + blank(width - width_of(line + number)) + number if _has_room(line, step, width) else line


def _has_room(line: Line, step: int, width: int) -> bool:
    return width_of(line) + len(f" #{step}") <= width


def _rows(
    first: Entry, told: list[Passage], view: View, look: Appearance, window: Window, latest: bool
) -> Iterator[Row]:
    if not told:
        yield from (Row(line, None, first.step) for line in command_lines(first, view, look, window.width))
    if window.height <= CRAMPED and any(event.kind is Kind.SKIRMISH_ROUND for each in told for event in each.events):
        # Who came into sight afterwards would push the round's result out of it.
        told = [each for each in told if {event.kind for event in each.events} != {Kind.SIGHTING}]
    # In a short pane, only the very last passage can spare a row for its dice.
    recent = told if window.height >= ROOMY else told[-1:]
    rolled = [passage for passage in recent if latest and any(event.roll for event in passage.events)]
    for passage in told:
        lines = _passage_lines(passage, view, look, window, with_dice=bool(rolled) and passage is rolled[-1])
        yield from (Row(line, passage, first.step) for line in lines)


def _passage_lines(passage: Passage, view: View, look: Appearance, window: Window, *, with_dice: bool) -> list[Line]:
    width, height = window.width, window.height
    if passage.form == "heading":
        rule, title = look.theme.glyph("lines")[2], phrase_line(passage.headline, view, look, "muted")
        return [crop(words(f"{rule * 2} ", look, "faint") + title + words(f" {rule * width}", look, "faint"), 0, width)]
    lines = _wrapped(phrase_line(passage.headline, view, look), width)
    has_dice = (with_dice or passage.form == "action") and not is_own_headline(passage.events)
    if not (throws := throws_in(passage.events) if has_dice else []):
        return lines
    # The dice never push their own headline out of sight, nor take more than a third of the pane.
    room = min(max(1, height // 3), height - len(lines))
    if with_dice and room > 0:
        return lines + _dice_lines(throws, view, look, width, room)
    totals = [total_line(throw, look) for throw in throws]
    beside = joined([lines[-1], *totals], blank(GAP))
    if width_of(beside) > width and height >= ROOMY:
        return [*lines, *_under(totals, look, width, 1)]
    while width_of(beside) > width and totals:
        totals.pop()
        beside = joined([lines[-1], *totals], blank(GAP))
    return [*lines[:-1], beside]


def _wrapped(line: Line, width: int) -> list[Line]:
    """Wrap a headline without parting a name from its number, as in "Robot 8"."""
    if fits(line, width):
        return [line]
    tied = [Segment(_BEFORE_A_NUMBER.sub(_TIE, each.text), each.style) for each in line]
    return [[Segment(each.text.replace(_TIE, " "), each.style) for each in row] for row in wrap(tied, width, INDENT)]


def _dice_lines(throws: list[Throw], view: View, look: Appearance, width: int, room: int) -> list[Line]:
    """Give each roll its own line and its modifiers' reasons if there is room, or else run the rolls together."""
    inside = max(1, width - DICE_INDENT)
    parts = (dice_parts(throw, view, look, reasons=True) for throw in throws)
    lines = [line for each in parts for line in flow(each, inside, INDENT, blank(2))]
    if len(lines) <= room:
        return [crop(blank(DICE_INDENT) + line, 0, width) for line in lines]
    rolls = [joined(dice_parts(each, view, look, reasons=False), blank(1)) for each in throws]
    # A total matters more than the faces, so rolls fold to their totals, the earliest first, before any is cut.
    for n, throw in enumerate(throws):
        rows = flow(rolls, inside, 0, blank(GAP))
        if len(rows) <= room and all(width_of(row) <= inside for row in rows):
            break
        rolls[n] = total_line(throw, look)
    return _under(rolls, look, width, room)


def _under(rolls: list[Line], look: Appearance, width: int, room: int) -> list[Line]:
    lines = flow(rolls, max(1, width - DICE_INDENT), 0, blank(GAP))
    kept = [*lines[: room - 1], joined(lines[room - 1 :], blank(GAP))] if len(lines) > room else lines
    return [shorten(blank(DICE_INDENT) + line, width, look.theme.glyph("ellipsis")) for line in kept]
