"""The strokes that all cards are drawn with: sentences, bars and tables."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from core.model.phrase import Arg, Atom, Phrase, say
from core.model.players import PUBLIC_SEAT
from core.rules.dice.odds import percent
from core.views.view_types import View
from tui.draw.lines import blank, dot, fit, flow, glyph, phrase_line, shorten, width_of, words, wrap
from tui.draw.picture import Appearance, Line
from tui.draw.sides import side_name

ACROSS = 10
"""This is the place of the horizontal one among a theme's lines."""
GAP = 2
MARGIN = 4
"""A sign or a number stands in this many columns before the sentence that it belongs to."""


class Pen(NamedTuple):
    view: View
    look: Appearance
    width: int

    @property
    def for_spectators(self) -> bool:
        return self.view.seen_as == PUBLIC_SEAT

    def say(self, key: str, role: str = "text", /, **args: Arg) -> Line:
        return self.phrase(say(key, **args), role)

    def phrase(self, phrase: Phrase, role: str = "text") -> Line:
        return phrase_line(phrase, self.view, self.look, role)

    def atom(self, atom: Atom, role: str = "text") -> Line:
        return self.say("board.list", role, items=[atom])

    def text(self, text: str, role: str = "text") -> Line:
        return words(text, self.look, role)

    def sign(self, name: str, role: str = "text", times: int = 1) -> Line:
        return glyph(name, self.look, role, times)

    def percent(self, chance: float, role: str = "total") -> Line:
        return self.text(percent(chance), role)

    def signed(self, value: int) -> Line:
        return self.say("card.signed", "bad" if value < 0 else "good", n=value)

    def ranges(self, bands: Sequence[int] | None) -> Line:
        return self.text("/".join(map(str, bands or ())), "muted")

    def side(self, side: str) -> Line:
        return self.atom(side_name(self.view, side))

    def note(self, text: str) -> list[Line]:
        return self.wrap(self.text(" ".join(text.split()), "muted"))

    def rule(self, rule: str) -> Line:
        """A spectator has no use for the id of a rule."""
        return [] if self.for_spectators else self.text(self.look.lang.rule_id(rule), "faint")

    def wrap(self, line: Line) -> list[Line]:
        return wrap(line, self.width) if line else []

    def flow(self, parts: Iterable[Line], indent: int = 0) -> list[Line]:
        return [line for line in flow(parts, self.width, indent, between=dot(self.look)) if line]

    def spread(self, left: Line, right: Line) -> Line:
        """The right part stands at the far edge, and is left out if it does not fit."""
        spare = self.width - width_of(left) - width_of(right)
        return left + blank(spare) + right if right and spare >= GAP else self.cut(left)

    def cut(self, line: Line) -> Line:
        return shorten(line, self.width, self.look.theme.glyph("ellipsis"))

    def item(self, mark: Line, line: Line, aside: Line | None = None) -> list[Line]:
        """Hang a sentence from a mark in the margin."""
        margin = _right(mark, MARGIN - 1) + blank(1)
        first, *rest = wrap(line, max(1, self.width - width_of(margin)))
        lines = [margin + first, *(blank(width_of(margin)) + each for each in rest)]
        return [*lines[:-1], self.spread(lines[-1], aside or [])]

    def warnings(self, lines: Iterable[Line]) -> list[Line]:
        return [row for line in lines for row in self.item(self.sign("warning", "key"), line)]

    def warning(self, line: Line) -> Line:
        return self.sign("warning", "key") + blank(1) + line

    def bar(self, share: float, length: int, role: str) -> Line:
        """Any chance at all shows, and only a certainty fills the bar."""
        filled = min(length - (share < 1), max(share > 0, round(share * length)))
        return self.stroke(filled, self.look.theme.style(role)) + self.stroke(length - filled)

    def stroke(self, length: int, ink: Style | None = None) -> Line:
        """A stroke is heavy if it has an ink, and else thin and faint, so that a bar can be read without colour."""
        theme = self.look.theme
        sign = theme.glyph("heavy-lines" if ink is not None else "lines")[ACROSS]
        return [Segment(sign * length, theme.style("faint") if ink is None else ink)] if length > 0 else []

    def table(self, rows: Sequence[Sequence[Line]]) -> list[Line]:
        return [lines[0] for lines in self.table_rows(rows, wrapped=False)]

    def table_rows(self, rows: Sequence[Sequence[Line]], *, wrapped: bool) -> list[list[Line]]:
        """The first column has the room that the others leave. They are aligned to the right."""
        if not rows:
            return []
        first, *others = (max(map(width_of, column)) for column in zip(*rows, strict=True))
        spare = self.width - first - sum(others) - GAP * len(others)
        slack = max(0, min(spare // (len(others) + 1), 3 * GAP))
        widths = [min(each, self.width // 3) + slack if each else 0 for each in others]
        first = max(1, self.width - sum(each + GAP for each in widths if each))
        ellipsis, lines = self.look.theme.glyph("ellipsis"), []
        for label, *cells in rows:
            start, *rest = wrap(label, first, GAP) if wrapped else [label]
            line = fit(start, first, ellipsis)
            for cell, width in zip(cells, widths, strict=True):
                line = line + _right(shorten(cell, width, ellipsis), width + GAP) if width else line
            lines.append([self.cut(line), *rest])
        return lines


def _right(line: Line, width: int) -> Line:
    return blank(width - width_of(line)) + line
