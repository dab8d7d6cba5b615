"""A roster is a table of pieces by side. As it narrows it gives up columns, so that names stay whole."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct
from rich.cells import cell_len
from rich.segment import Segment

from core.model.recent import Recent
from core.views.view_types import View
from tui.draw.lines import blank, crop, dot, fit, flow, glyph, overlay, styled, text_of, width_of, words, wrap
from tui.draw.picture import Appearance, LazyPatches, Line, Marks, Patch, Picture, Spot, Window
from tui.draw.scroll import follow
from tui.draw.sides import side_letters, side_styles
from tui.draw.theme import BOLD

LONG_NAME = 36
INDENT = 3


class Column(NamedTuple):
    head: str
    worth: int  # the least is dropped first
    right: bool = False  # aligned as numbers are
    plain: bool = False  # its cells make sense without its head
    room: int = 0  # kept for it whatever it holds, so that play neither brings it nor drops it


class Row(Struct, frozen=True, eq=False, dict=True):
    """A row that is kept from step to step is measured and set out only once."""

    piece: str
    name: Line
    cells: list[Line]
    details: list[Line]
    selectable: bool = True
    crowd: Hashable = None  # rows with the same one share a line

    @cached_property
    def widths(self) -> list[int]:
        return [width_of(cell) for cell in self.cells]

    @cached_property
    def name_width(self) -> int:
        return width_of(self.name)


class Group(NamedTuple):
    heading: list[Line]  # its parts, which wrap whole
    rows: list[Row]
    notes: Sequence[Line] = ()  # under the heading


class Roster(Struct, frozen=True, eq=False, dict=True):
    columns: tuple[Column, ...]
    groups: list[Group]
    look: Appearance
    crowd_line: Callable[[tuple[str, ...]], Line] | None = None  # it is given the pieces that share the line

    @cached_property
    def rows(self) -> list[Row]:
        return [row for group in self.groups for row in group.rows]

    @cached_property
    def name_width(self) -> int:
        return min(LONG_NAME, max((row.name_width for row in self.rows), default=0))

    @cached_property
    def widths(self) -> tuple[tuple[int, int], ...]:
        """Measure the columns that have room kept, or anything in them, and give each with its number."""
        cells = zip(self.columns, zip(*(row.widths for row in self.rows), strict=True), strict=False)
        widest = {n: max(column.room, *widths) for n, (column, widths) in enumerate(cells)}
        return tuple((n, max(width, cell_len(self.columns[n].head))) for n, width in widest.items() if width)


class _Ruling(Struct, frozen=True, eq=False):
    """A step seldom changes it, so its identity is a cheap key."""

    name: int  # its width
    columns: dict[int, tuple[int, bool]]  # the width of each that stays, and whether it is `right`
    gap: int
    ellipsis: str


_BodyLine = tuple[Line, str | None, bool]
"""With a line go the piece that a click on it selects, and whether it is a row's first, which has the pointer."""


class _Table(NamedTuple):
    """A table is a roster set to one width."""

    ruling: _Ruling
    headings: list[list[Line]]  # of each group, with its notes
    details: dict[str, list[Line]]  # of the rows that have any


_crowd_lines = Recent[list[Line]](most=256)
_fits = Recent[tuple[Line, Line]](most=2048)  # Holding a line keeps its id from being used again.


def side_heading(side: str, notes: list[Line], view: View, look: Appearance) -> list[Line]:
    name = f"[{side_letters(view)[side]}] {look.theme.spell(view.sides[side].name)}"
    return [[Segment(name, side_styles(view, look.theme)[side] + BOLD)], *notes]


def pointer(piece: str, marks: Marks, look: Appearance) -> Line:
    if piece in marks.marked:
        return glyph("marked", look, "key" if piece == marks.selected else "good")
    return glyph("selected", look, "key") if piece == marks.selected else blank(1)


def draw_roster(roster: Roster, marks: Marks, window: Window) -> Picture:
    """Details show for every piece if there is room, or else for the selected. The origin is in lines."""
    look, width, room = roster.look, window.width, max(1, window.height - 1)
    table = _table(roster, width)
    body: list[_BodyLine] = []

    # A row that cannot be selected has no other way to show its details.
    told = (row for row in roster.rows if row.details and (row.piece == marks.selected or not row.selectable))
    details = {row.piece: _all_details(row, roster.columns, table.ruling, width, look) for row in told}
    everything = table.details | details
    if sum(map(len, table.headings)) + len(roster.rows) + sum(map(len, everything.values())) <= room:
        details = everything

    for heading, group in zip(table.headings, roster.groups, strict=True):
        body += [(line, None, False) for line in heading]
        for crowd in _crowds(group.rows, marks):
            row = crowd[0]
            piece = row.piece if row.selectable else None
            if len(crowd) > 1:
                body += [(line, piece, not n) for n, line in enumerate(_shared_lines(crowd, roster, width))]
                continue
            body.append((_line(row, table.ruling), piece, True))
            if row.piece in details:
                body += [(line, piece, False) for line in details[row.piece]]
    own = [y for y, (_, piece, _) in enumerate(body) if piece and piece == marks.selected]
    top = follow(window.origin[1], room, len(body), range(own[0], own[-1] + 1) if own else None, margin=1)

    head, ellipsis = _head(roster.columns, table.ruling, look), table.ruling.ellipsis
    heads, shown = [head] if window.height > 1 else [], body[top : top + min(room, window.height)]
    picture = Picture([*heads], (0, top), LazyPatches(lambda: _spots(shown, len(heads), width)))
    pointed = {marks.selected, *marks.marked}
    for line, piece, first in shown:
        if first and piece and piece in pointed:
            line = fit(pointer(piece, marks, look) + line, width, ellipsis)
            picture.lines.append(_highlighted(line, look) if piece == marks.selected else line)
        else:
            picture.lines.append(_fitted(line, first, width, ellipsis))
    if window.height > 1:
        more = glyph("more-up", look, "key", top > 0) + glyph("more-down", look, "key", top + room < len(body))
        picture.lines[0] = crop(overlay(head, 1, more), 0, width)
    return picture


def _fitted(line: Line, indented: bool, width: int, ellipsis: str) -> Line:
    """Most lines are kept from step to step, and so are known by identity."""
    key = id(line), indented, width, ellipsis
    _, fitted = _fits.find(key) or _fits.keep(key, (line, fit(blank(indented) + line, width, ellipsis)))
    return fitted


def _spots(shown: list[_BodyLine], top: int, width: int) -> list[Patch]:
    return [Patch(y, 0, width, Spot(piece=piece)) for y, (_, piece, _) in enumerate(shown, top) if piece]


def _highlighted(line: Line, look: Appearance) -> Line:
    """A token keeps its own colours."""
    style = look.theme.style("selected")
    return [part if part.style and part.style.bgcolor else styled([part], style)[0] for part in line]


def _crowds(rows: list[Row], marks: Marks) -> list[list[Row]]:
    """The selected piece has a line of its own, and the marked share none with the unmarked."""
    crowds: dict[Hashable, list[Row]] = {}
    for row in rows:
        is_alone = row.crowd is None or row.piece == marks.selected
        crowds.setdefault(row.piece if is_alone else (row.crowd, row.piece in marks.marked), []).append(row)
    return [*crowds.values()]


def _shared_lines(crowd: list[Row], roster: Roster, width: int) -> list[Line]:
    """A row stays the same object for as long as its piece looks the same, so the rows are the key."""

    def drawn() -> list[Line]:
        assert roster.crowd_line
        return wrap(roster.crowd_line(tuple(row.piece for row in crowd)), width - 1, 2 * INDENT)

    return _crowd_lines.get((*crowd, width), drawn)


def _needed(name: int, widths: dict[int, int], gap: int) -> int:
    return 1 + name + sum(gap + width for width in widths.values())


@lru_cache(maxsize=256)
def _share(
    columns: tuple[Column, ...], measured: tuple[tuple[int, int], ...], name: int, width: int, ellipsis: str
) -> _Ruling:
    """Share the width among the names, the columns that stay and the gaps. Words are cut before a column goes."""
    wanted = dict(measured)
    widths = {n: columns[n].room if columns[n].plain and columns[n].room else size for n, size in wanted.items()}
    while len(widths) > 1 and _needed(name, widths, gap=1) > width:
        del widths[min(widths, key=lambda n: columns[n].worth)]
    gap = 2 if _needed(name, {n: wanted[n] for n in widths}, gap=2) <= width else 1
    name = max(1, min(name, width - _needed(0, widths, gap)))
    for n in sorted(widths, key=lambda n: -columns[n].worth):
        widths[n] = min(wanted[n], widths[n] + max(0, width - _needed(name, widths, gap)))
    return _Ruling(name, {n: (size, columns[n].right) for n, size in widths.items()}, gap, ellipsis)


def _flowed(parts: list[Line], width: int, look: Appearance) -> list[Line]:
    return [blank(INDENT) + line for line in flow(parts, width - INDENT, 0, dot(look)) if line]


def _set_out(name: Line, cells: list[Line], ruling: _Ruling) -> Line:
    line = fit(name, ruling.name, ruling.ellipsis)
    for n, (size, right) in ruling.columns.items():
        spare = blank(size - width_of(cells[n]) if right else 0)
        line = line + blank(ruling.gap) + fit(spare + cells[n], size, ruling.ellipsis)
    return line


@lru_cache(maxsize=1024)
def _line(row: Row, ruling: _Ruling) -> Line:
    return _set_out(row.name, row.cells, ruling)


@lru_cache(maxsize=256)
def _head(columns: tuple[Column, ...], ruling: _Ruling, look: Appearance) -> Line:
    return blank(1) + _set_out([], [words(column.head, look, "muted") for column in columns], ruling)


@lru_cache(maxsize=1024)
def _details(row: Row, width: int, look: Appearance) -> list[Line]:
    return _flowed(row.details, width, look)


@lru_cache(maxsize=1024)
def _all_details(row: Row, columns: tuple[Column, ...], ruling: _Ruling, width: int, look: Appearance) -> list[Line]:
    """Put what the dropped columns would have said before the row's own details."""
    cut = (n for n, size in enumerate(row.widths) if size > ruling.columns.get(n, (0,))[0])
    shown = (n for n in cut if text_of(row.cells[n]) != look.theme.glyph("none"))
    left_out = [words("" if columns[n].plain else f"{columns[n].head} ", look, "muted") + row.cells[n] for n in shown]
    return _flowed(left_out + row.details, width, look)


@lru_cache(maxsize=16)
def _table(roster: Roster, width: int) -> _Table:
    look, columns = roster.look, roster.columns
    ruling = _share(columns, roster.widths, roster.name_width, width, look.theme.glyph("ellipsis"))

    def details(row: Row) -> list[Line]:
        return _details(row, width, look) if row.selectable else _all_details(row, columns, ruling, width, look)

    def wrapped(notes: Sequence[Line]) -> list[Line]:
        return [blank(1) + line for note in notes for line in wrap(note, width - 1, 2)]

    return _Table(
        ruling,
        headings=[flow(group.heading, width, INDENT, dot(look)) + wrapped(group.notes) for group in roster.groups],
        details={row.piece: details(row) for row in roster.rows if row.details or not row.selectable},
    )
