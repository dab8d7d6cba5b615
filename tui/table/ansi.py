"""Rows of styled text as the bytes that paint them, and only the parts that changed."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style

from tui.draw.picture import Line
from tui.draw.theme import Theme
from tui.table.terminal import Colours

# The alternate screen, with no cursor and no wrapping; then bracketed paste, and clicks in SGR form.
ENTER, LEAVE = b"\x1b[?1049h\x1b[?25l\x1b[?7l", b"\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
LISTEN, UNLISTEN = b"\x1b[?2004h\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l\x1b[?2004l"
_CLEAR = b"\x1b[0m\x1b[2J"

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_SYSTEMS = {16: ColorSystem.STANDARD, 256: ColorSystem.EIGHT_BIT}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
# All but Latin, Greek and Cyrillic letters, punctuation, arrows, signs, lines, blocks and shapes.
_NOT_ONE_CELL = re.compile("[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027›\u2190-\u2302\u2500-\u25fc★♠✓]")


class _Ink(NamedTuple):
    attributes: str
    colour: str
    background: str


_NO_INK = _Ink("", "", "")
_Placed = dict[int, Segment]  # by column


class Film:
    """One frame after another."""

    def __init__(self, colours: Colours) -> None:
        self._colours = colours
        self._theme: Theme | None = None
        self._rows: list[Line] = []
        self._placed: list[_Placed] = []
        self._whole = _CLEAR

    def advance(self, rows: list[Line], theme: Theme) -> bytes:
        """What turns the last frame into this one."""
        if theme is not self._theme or len(rows) != len(self._rows):
            self._theme, self._rows, self._placed = theme, [[]] * len(rows), [{}] * len(rows)
        changes = []
        for y, (row, before) in enumerate(zip(rows, self._rows, strict=True)):
            if row != before:
                old, self._placed[y] = self._placed[y], _by_column(row)
                new = [(x, segment) for x, segment in self._placed[y].items() if old.get(x) != segment]
                changes.append(_encode(y, new if self._placed[y] else _in_one_run(row), theme, self._colours))
        self._rows, self._whole = rows, b""
        return b"".join(changes)

    def whole(self) -> bytes:
        """The latest frame, for a screen that shows anything at all."""
        if not self._whole and (theme := self._theme):
            rows = (_encode(y, _in_one_run(row), theme, self._colours) for y, row in enumerate(self._rows))
            self._whole = _CLEAR + b"".join(rows)
        return self._whole


def _by_column(row: Line) -> _Placed:
    """Empty unless each character takes one cell. Terminals differ on the others, so such a row is sent whole."""
    texts = [segment.text for segment in row]
    if _NOT_ONE_CELL.search("".join(texts)):
        return {}
    return {x: segment for x, segment in zip(accumulate(map(len, texts), initial=0), row, strict=False) if segment.text}


def _in_one_run(row: Line) -> Iterable[tuple[int, Segment]]:
    # A control character from a user's text must not reach a terminal, whatever let it this far.
    safe = [Segment(_CONTROLS.sub("", text), style) for text, style, _ in row]
    return zip(accumulate((len(segment.text) for segment in safe), initial=0), safe, strict=False)


def _encode(y: int, placed: Iterable[tuple[int, Segment]], theme: Theme, colours: Colours) -> bytes:
    parts, in_force, cursor = [], _NO_INK, None
    for x, (text, style, _) in placed:
        if x != cursor:
            parts.append(f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H")
        if text and (ink := _ink(style, theme, colours)) is not in_force:
            parts.append(_change(in_force, ink))
            in_force = ink
        parts.append(text)
        cursor = x + len(text)
    return "".join(parts).encode(errors="replace")


@lru_cache(maxsize=2048)
def _ink(own: Style | None, theme: Theme, colours: Colours) -> _Ink:
    """Not `Style.render`, which remembers its codes for the first colour depth that asks."""
    style = Style(color=theme.colors["foreground"], bgcolor=theme.colors["background"]) + own

    def codes(colour: Color | None, foreground: bool) -> str:
        return ";".join(colour.downgrade(_SYSTEMS[colours]).get_ansi_codes(foreground)) if colours and colour else ""

    attributes = ";".join(["0", *(code for name, code in _ATTRIBUTES.items() if getattr(style, name))])
    return _Ink(attributes, codes(style.color, True), codes(style.bgcolor, False))


@lru_cache(maxsize=2048)
def _change(old: _Ink, new: _Ink) -> str:
    """The attributes begin with a reset, so both colours must follow them."""
    needed = new if old.attributes != new.attributes else [now for was, now in zip(old, new, strict=True) if was != now]
    return f"\x1b[{';'.join(filter(None, needed))}m" if needed else ""
