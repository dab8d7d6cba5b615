"""The one list: rows with a cursor, which scroll or flow into columns, above a foot that tells more."""

from abc import abstractmethod
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from tui.draw.lines import blank, clipped, width_of
from tui.draw.picture import Appearance, Line
from tui.kit.dialog import Dialog, Key, fitted, highlighted, span

PAGE = 8
STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "pageup": -PAGE, "pagedown": PAGE}
TURNS = {"left": -1, "right": 1, "space": 1}
_END = 1_000_000


class Caption(NamedTuple):
    """A caption is a line of a list that the cursor passes over, such as a heading."""

    line: Line
    of: int | None = None  # the row that it is scrolled into sight with, and that a click on it points at


Entry = int | Caption
"""A list is laid out as its rows' numbers, with captions among them."""

_GAP = Caption([])


class Scroll:
    """A scroll keeps track of which lines are in sight, when there is no room for all."""

    def __init__(self) -> None:
        self.rows = range(0)
        self._top = self._count = 0

    def show(self, count: int, height: int, at: int | None = None) -> range:
        """Scroll just enough to hold line `at`, if there is a cursor."""
        height = max(1, height)
        top = self._top if at is None else min(max(self._top, at - height + 1), at)
        self._top, self._count = max(0, min(top, count - height)), count
        self.rows = range(self._top, min(count, self._top + height))
        return self.rows

    def press(self, key: Key) -> None:
        """Scroll a text, which has no cursor."""
        page = len(self.rows)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "space": page, "home": -_END, "end": _END}
        self._top = max(0, self._top + steps.get(key.name, 0))

    def rule(self, look: Appearance, width: int) -> Line:
        """Draw a line that counts the rows out of sight."""
        hidden = {"more-up": self.rows.start, "more-down": self._count - self.rows.stop}
        counts = [span(look, f" {look.theme.glyph(way)} {n} ", "muted") for way, n in hidden.items() if n]
        across = look.theme.glyph("lines")[2]
        return fitted(look, [span(look, across * (width - width_of(counts)), "faint"), *counts], width)


class ListDialog(Dialog):
    """A subclass says what its rows are and what its keys do. The cursor, scrolling and clicks are dealt with here."""

    least_rows = 0  # A list that is shorter for a time keeps room for this many.
    foot_lines = 0  # The foot keeps this many lines, so that the list holds still as the cursor moves.
    most_foot_lines = 0  # With these, the foot grows into the rows that the list leaves.
    foot_share = 3  # The foot takes at most one part in so many of the height, and whatever the rows leave.
    column_width = 0  # With one, rows that are too many for the height flow into columns at least this wide.

    def __init__(self, look: Appearance, title: str) -> None:
        self.look, self.title, self.at = look, title, 0
        self.foot_room = self.foot_lines
        self._scroll = Scroll()
        self._columns: list[list[Entry]] = [[]]  # These three are as last drawn.
        self._top = 0
        self._width = 1

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def row(self, n: int, width: int) -> Line: ...

    @abstractmethod
    def act(self, key: Key) -> None:
        """Take a key that does not move the cursor."""

    def entries(self, width: int) -> list[Entry]:
        return [*range(self.count())]

    def head(self, width: int) -> list[Line]:
        return []

    def foot(self, width: int) -> list[Line]:
        return []

    def least_foot(self, width: int) -> int:
        return self.foot_lines

    def point(self, n: int) -> None:
        self.at = n

    def clicked(self, n: int) -> None:
        self.point(n)

    def press(self, key: Key) -> None:
        if key.name not in STEPS:
            self.act(key)
        elif count := self.count():
            self.point(stepped(self.at, key, count))

    def click_at(self, x: int, y: int) -> None:
        if not 0 <= y - self._top < len(self._scroll.rows):
            return
        entries, line = self._columns[min(x // self._width, len(self._columns) - 1)], self._scroll.rows[y - self._top]
        entry = entries[line] if line < len(entries) else _GAP
        n = entry.of if isinstance(entry, Caption) else entry
        if n is not None and n < self.count():
            (self.point if isinstance(entry, Caption) else self.clicked)(n)

    def cross(self, step: int) -> None:
        """Point at the nearest row of the next column."""
        here, line = self._place()
        there = self._columns[(here + step) % len(self._columns)]
        rows = [(abs(y - line), entry) for y, entry in enumerate(there) if isinstance(entry, int)]
        self.point(min(rows)[1] if rows else self.at)

    def draw(self, width: int, height: int) -> list[Line]:
        head, entries = self.head(width), self.entries(width)
        height, across = height - len(head), max(1, width // (self.column_width or width))
        spare = max(height // 3, height - ceil(len(entries) / across) - 1)
        self.foot_room = max(self.least_foot(width), min(self.most_foot_lines, spare))
        told = self.foot(width)
        wanted = max(len(told), self.foot_room)
        least = min(wanted, height // self.foot_share)
        self._columns = _fitted_in(entries, height - least - 1, across)
        self._top, self._width = len(head), max(1, width // len(self._columns))
        depth = max(map(len, self._columns))
        needed = depth if len(self._columns) > 1 else max(depth, self.least_rows)
        foot = min(wanted, max(least, height - needed - 1))
        ruled = foot > 0 or needed > height
        room = height - foot - ruled
        lines = [*zip_longest(*self._columns, fillvalue=_GAP)]
        rows = [self._across(lines[y]) for y in self._in_sight(depth, room)]
        rows += [[]] * (min(needed, room) - len(rows))
        rule = [self._scroll.rule(self.look, width)] if ruled else []
        return [*head, *rows, *rule, *block(self.look, told, width, foot)][: height + len(head)]

    def _place(self) -> tuple[int, int]:
        """Return the cursor's column and line."""
        return next(((x, each.index(self.at)) for x, each in enumerate(self._columns) if self.at in each), (0, 0))

    def _in_sight(self, depth: int, room: int) -> range:
        x, at = self._place()
        for y, entry in enumerate(self._columns[x]):
            if isinstance(entry, Caption) and entry.of == self.at:
                self._scroll.show(depth, room, y)
        return self._scroll.show(depth, room, at)

    def _across(self, entries: tuple[Entry, ...]) -> Line:
        gap = int(len(entries) > 1)
        return [part for entry in entries for part in self._cell(entry, max(1, self._width - gap)) + blank(gap)]

    def _cell(self, entry: Entry, width: int) -> Line:
        look = self.look
        if isinstance(entry, Caption):
            return fitted(look, entry.line, width)
        cursor = span(look, look.theme.glyph("selected") if entry == self.at else " ", "accent")
        row = fitted(look, [cursor, *self.row(entry, width - 1)], width)
        return highlighted(look, row) if entry == self.at else row


def _fitted_in(entries: list[Entry], height: int, most: int) -> list[list[Entry]]:
    """Columns give up their headings, if that brings every row into sight."""
    columns, rows = _flowed(entries, height, most), list[Entry](each for each in entries if isinstance(each, int))
    overflows = len(columns) > 1 and max(map(len, columns)) > height
    return _flowed(rows, height, most) if overflows and len(rows) <= height * most else columns


def _flowed(entries: list[Entry], height: int, most: int) -> list[list[Entry]]:
    """Use as few columns as hold the entries. Groups are kept whole if the height allows it."""
    if len(entries) <= height or most < 2:
        return [entries]
    starts = [n for n, entry in enumerate(entries) if not n or isinstance(entry, Caption)]
    columns: list[list[Entry]] = [[]]
    for start, stop in zip(starts, [*starts[1:], len(entries)], strict=True):
        if columns[-1] and len(columns[-1]) + stop - start > height:
            columns.append([])
        columns[-1] += entries[start:stop]
    if len(columns) <= most and max(map(len, columns)) <= height:
        return columns
    count = min(most, -(-len(entries) // max(1, height)))
    columns, rest = [], entries
    while rest:
        depth = -(-len(rest) // (count - len(columns)))
        depth += isinstance(rest[depth - 1], Caption)  # A heading keeps its first row.
        columns, rest = [*columns, rest[:depth]], rest[depth:]
    return columns


def stepped(at: int, key: Key, count: int) -> int:
    """Return where one of `STEPS` takes the cursor. A step goes round the ends of a list, and a page stops at them."""
    step = STEPS[key.name]
    return (at + step) % count if abs(step) == 1 else min(max(at + step, 0), count - 1)


def column(look: Appearance, text: str, width: int, role: str = "text") -> Line:
    """Make text exactly that wide, with a gap before the next column even if it is cut."""
    return [*fitted(look, [span(look, text, role)], max(1, width - 1)), span(look, " ")]


def box(look: Appearance, ticked: bool) -> Line:
    return [span(look, "[x]", "key") if ticked else span(look, "[ ]", "muted")]


def options(look: Appearance, labels: dict[str, str], chosen: str) -> Line:
    """Set choices side by side, a segment for each, with the chosen one in brackets."""
    return [
        span(look, f"[{label}]", "key") if word == chosen else span(look, f" {label} ", "muted")
        for word, label in labels.items()
    ]


def block(look: Appearance, lines: list[Line], width: int, height: int) -> list[Line]:
    """Clip or pad lines to exactly that height."""
    kept = clipped(lines, height, width, look) if height > 0 else []
    return kept + [[]] * (height - len(kept))
