"""A part of the screen, and the edge that is drawn round it."""

from functools import lru_cache
from typing import Literal, NamedTuple

from rich.segment import Segment

from tui.draw.lines import exactly, shorten, width_of
from tui.draw.picture import Line
from tui.draw.theme import Theme

Edge = Literal["none", "framed", "in-use", "card", "dialog"]
FRAME = 2
"""A pane's frame takes this many rows, and as many columns."""
DIALOG_EDGE = 4
"""The frame and the padding of a card or a dialog take this many columns."""

_BORDERS = {"round": tuple("╭╮╰╯─│"), "heavy": tuple("┏┓┗┛━┃"), "ascii": tuple("++++-|")}
_LIT, _QUIET = ("accent", "key"), ("faint", "muted")
_INKS: dict[Edge, tuple[str, str]] = {"framed": _QUIET, "in-use": _LIT, "card": ("faint", "title"), "dialog": _LIT}
"""Each edge has one role for its lines and another for its title."""


class Size(NamedTuple):
    width: int
    height: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def overlaps(self, other: "Box") -> bool:
        return self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom

    def cut(self, rows: int) -> tuple["Box", "Box"]:
        """Return the first rows and the rest. A negative number counts from the bottom, as in a slice."""
        rows = len(range(self.height)[:rows])
        return self._replace(height=rows), self._replace(y=self.y + rows, height=self.height - rows)

    def split(self, columns: int) -> tuple["Box", "Box"]:
        return self._replace(width=columns), self._replace(x=self.x + columns, width=self.width - columns)

    def raised(self, height: int) -> "Box":
        """Return a box of that height, with the same bottom edge."""
        return self._replace(y=self.bottom - height, height=height)


class Edged(NamedTuple):
    """These lines fill a panel's box."""

    lines: list[Line]
    panel: "Panel"
    theme: Theme


class Panel(NamedTuple):
    box: Box  # The edge is inside it.
    lines: list[Line]
    title: str = ""
    edge: Edge = "none"
    aside: str = ""  # It stands at the right end of the top edge, if the title leaves room.
    open_below: bool = False  # The top edge of the panel under it serves as its bottom edge.
    padded: bool = False  # A pane of text keeps a column clear on each side, as a card and a dialog always do.

    @property
    def _inset(self) -> tuple[int, int]:
        if self.edge == "none":
            return 0, 0
        return (2 if self.padded or self.edge in ("card", "dialog") else 1), 1

    @property
    def _shape(self) -> object:
        return self.box, self.edge, self.open_below, self.padded

    @property
    def columns(self) -> int:
        return max(0, self.box.width - 2 * self._inset[0])

    @property
    def rows(self) -> int:
        """Return how many lines show inside the edge."""
        return max(0, self.box.height - 2 * self._inset[1] + self.open_below)

    def inside(self, x: int, y: int) -> tuple[int, int]:
        """Count a place on the screen from inside the edge."""
        across, down = self._inset
        return x - self.box.x - across, y - self.box.y - down

    def edged(self, theme: Theme, before: Edged | None = None) -> Edged:
        """Fill its box. A line that the same part had in the frame `before` is not measured again."""
        was = before.panel if before and before.theme is theme else None
        if before and was == self:
            return before
        width, (across, down), columns, height = self.box.width, self._inset, self.columns, self.rows
        left, right, bottom = _sides(width, self.edge, across, theme) if down else ([], [], [])
        given = (self.lines + [[]] * height)[:height]
        if before and was and was._shape == self._shape:
            rows = zip(given, was.lines + [[]] * height, before.lines[down:], strict=False)
            lines = [kept if line == old else left + exactly(line, columns) + right for line, old, kept in rows]
        else:
            lines = [left + exactly(line, columns) + right for line in given]
        if down:
            lines = [_top(width, self.edge, self.title, self.aside, theme), *lines, bottom][: self.box.height]
        return Edged(lines, self, theme)


@lru_cache(maxsize=256)
def _sides(width: int, edge: Edge, across: int, theme: Theme) -> tuple[Line, Line, Line]:
    """Draw the left post, the right post and the bottom."""
    *_, left, right, bar, post = _BORDERS[theme.border]
    ink = theme.style(_INKS[edge][0])
    bottom = left + bar * (width - 2) + right
    return [Segment(post.ljust(across), ink)], [Segment(post.rjust(across), ink)], [Segment(bottom, ink)]


@lru_cache(maxsize=256)
def _top(width: int, edge: Edge, heading: str, note: str, theme: Theme) -> Line:
    left, right, _, _, bar, _ = _BORDERS[theme.border]
    ink, title_ink = map(theme.style, _INKS[edge])
    room = width - 4
    title = [Segment(heading and f" {theme.spell(heading)} ", title_ink)]
    title = shorten(title, room, theme.glyph("ellipsis"))
    aside = [Segment(note and f" {theme.spell(note)} ", theme.style("muted"))]
    if width_of(title + aside) >= room:
        aside = []
    between = Segment(bar * (room - width_of(title + aside)), ink)
    return [Segment(left + bar, ink), *title, between, *aside, Segment(bar + right, ink)]
