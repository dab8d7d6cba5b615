"""A card is a title and some sections, of which the least needed give way when the rows run out."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from rich.cells import cell_len

from tui.draw.card.pen import Pen
from tui.draw.lines import clipped, glyph, overlay, text_of
from tui.draw.picture import Appearance, Line


class Need(IntEnum):
    """Rows are handed out in this order."""

    FIRST = 0
    HIGH = 1
    USUAL = 2
    LOW = 3


class Section(NamedTuple):
    lines: list[Line]
    need: Need = Need.USUAL

    def within(self, rows: int, width: int, look: Appearance) -> "Section":
        """In a row of columns the ellipsis goes between them, where it spoils no number and no rule's id."""
        if len(self.lines) <= rows:
            return self
        kept = self.lines[:rows]
        text = text_of(kept[-1]) if rows else ""
        if gap := re.search(r"(?<=\S ) {2}", text):
            kept[-1] = overlay(kept[-1], cell_len(text[: gap.start()]), glyph("ellipsis", look, "muted"))
        return self._replace(lines=kept if gap else clipped(self.lines, rows, width, look))


class Card(NamedTuple):
    title: str
    sections: list[Section]
    gist: list[Line]  # A small screen shows as many of these parts as fit, side by side.

    def followed_by(self, other: "Card") -> "Card":
        return Card(self.title or other.title, self.sections + other.sections, self.gist + other.gist)

    def lesser(self) -> "Card":
        """Make it give way to any card that it follows."""
        return self._replace(sections=[each._replace(need=Need.LOW) for each in self.sections])


def plain_card(parts: list[Line], pen: Pen, need: Need = Need.FIRST) -> Card:
    return Card("", [Section(pen.flow(parts), need)], parts)


def rows_wanted(sections: Iterable[Section]) -> int:
    return sum(len(each.lines) for each in sections)


def stacked(sections: list[Section], width: int, height: int, look: Appearance) -> list[Line]:
    """Put the sections one under another, with a blank row between them before any row goes to the least needed."""
    needed = [each for each in sections if each.lines and each.need is not Need.LOW]
    gaps = min(max(0, height - rows_wanted(needed)), len(needed) - 1)
    shown, spare = [*sections], height - gaps
    for n, each in sorted(enumerate(sections), key=lambda pair: pair[1].need):
        gap = each.need is Need.LOW
        shown[n] = each.within(max(0, spare - gap), width, look)
        if shown[n].lines:
            spare, gaps = spare - len(shown[n].lines) - gap, gaps + gap
    lines: list[Line] = []
    for each in shown:
        if lines and each.lines and gaps > 0:
            lines.append([])
            gaps -= 1
        lines += each.lines
    return lines
