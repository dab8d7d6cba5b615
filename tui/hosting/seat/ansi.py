"""Rows of styled text as the bytes that paint them, and only the parts that changed."""

import re
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from rich.color import Color, ColorSystem
from rich.style import Style

from core.model.recent import Recent
from tui.draw.lines import shared_start, text_of
from tui.draw.picture import Line
from tui.draw.theme import Theme
from tui.hosting.terminal import Colours
from tui.kit.rows import Row, whole

# The alternate screen, with no cursor and no wrapping; then bracketed paste, and clicks in SGR form.
ENTER, LEAVE = b"\x1b[?1049h\x1b[?25l\x1b[?7l", b"\x1b[0m\x1b[2J\x1b[?7h\x1b[?25h\x1b[?1049l"
LISTEN, UNLISTEN = b"\x1b[?2004h\x1b[?1000h\x1b[?1006h", b"\x1b[?1006l\x1b[?1000l\x1b[?2004l"
BELL = b"\a"
_CLEAR = b"\x1b[0m\x1b[2J"

_ATTRIBUTES = {"bold": "1", "dim": "2", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_SYSTEMS = {16: ColorSystem.STANDARD, 256: ColorSystem.EIGHT_BIT}
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
# All but Latin, Greek and Cyrillic letters, punctuation, arrows, signs, lines, blocks and shapes.
_NOT_ONE_CELL = re.compile("[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027›\u2190-\u2302\u2500-\u25fc★♠♥♦♣✓✚⁴-⁹]")


class _Ink(NamedTuple):
    attributes: str
    colour: str
    background: str


_NO_INK = _Ink("", "", "")


class _Span(NamedTuple):
    segments: Line  # held, so that their ids are not used again
    data: bytes
    is_exact: bool  # each character takes one cell in every terminal


_spans = Recent[_Span](most=2048)


class FrameEncoder:
    """It keeps the latest frame, so that the next can be sent as its changes."""

    def __init__(self, colours: Colours) -> None:
        self._colours = colours
        self._theme: Theme | None = None
        self._rows: list[Row] = []
        self._buttons = b""
        self._whole = _CLEAR

    def advance(self, rows: list[Row], theme: Theme, buttons: bytes = b"") -> bytes:
        """Give what turns the last frame into this one. A phone's buttons are a part of its frame."""
        if theme is not self._theme or len(rows) != len(self._rows):
            self._theme, self._rows = theme, [{}] * len(rows)
        before, self._rows, self._whole = self._rows, rows, b""
        offered, self._buttons = b"" if buttons == self._buttons else buttons, buttons
        return offered + b"".join(map(self._changes, count(), before, rows))

    def whole(self) -> bytes:
        """Return the latest frame, for a screen that shows anything at all."""
        if not self._whole:
            self._whole = self._buttons + _CLEAR + b"".join(map(self._row, count(), self._rows))
        return self._whole

    def _changes(self, y: int, before: Row, after: Row) -> bytes:
        """Terminals differ on how wide some characters are, so a change near one sends the row whole."""
        if before == after:
            return b""
        if before.keys() != after.keys():
            return self._row(y, after)
        changes = b""
        for left, new in after.items():
            if (old := before[left]) != new:
                first = shared_start(old, new)
                last = -shared_start(old[::-1], new[::-1]) or None
                kept, span = text_of(new[:first]), self._span(new[first:last])
                if not span.is_exact or _NOT_ONE_CELL.search(kept + text_of(old[first:last])):
                    return self._row(y, after)
                changes += _move(left + len(kept), y) + span.data
        return changes

    def _row(self, y: int, row: Row) -> bytes:
        assert self._theme
        return _move(0, y) + _encode(whole(row), self._theme, self._colours).data

    def _span(self, segments: Line) -> _Span:
        """Drawings keep their segments, so a row of the map or the log is encoded once for all seats."""
        theme, colours = self._theme, self._colours
        assert theme
        return _spans.get((theme, colours, *map(id, segments)), lambda: _encode(segments, theme, colours))


def _move(x: int, y: int) -> bytes:
    return b"\x1b[%d;%dH" % (y + 1, x + 1) if x else b"\x1b[%dH" % (y + 1)


def _encode(segments: Line, theme: Theme, colours: Colours) -> _Span:
    is_exact = not _NOT_ONE_CELL.search(text_of(segments))
    parts, in_force = [], _NO_INK
    for text, style, _ in segments:
        if text and (ink := _ink(style, theme, colours)) is not in_force:
            parts.append(_change(in_force, ink))
            in_force = ink
        # A control character from a user's text must not reach a terminal, whatever let it this far.
        parts.append(text if is_exact else _CONTROLS.sub("", text))
    return _Span(segments, "".join(parts).encode(errors="replace"), is_exact)


@lru_cache(maxsize=2048)
def _ink(own: Style | None, theme: Theme, colours: Colours) -> _Ink:
    """`Style.render` will not do, since it remembers its codes for the first colour depth that asks."""
    style = theme.paper + own

    def codes(colour: Color | None, foreground: bool) -> str:
        return ";".join(colour.downgrade(_SYSTEMS[colours]).get_ansi_codes(foreground)) if colours and colour else ""

    attributes = ";".join(["0", *(code for name, code in _ATTRIBUTES.items() if getattr(style, name))])
    return _Ink(attributes, codes(style.color, True), codes(style.bgcolor, False))


@lru_cache(maxsize=2048)
def _change(old: _Ink, new: _Ink) -> str:
    """The attributes begin with a reset, so both colours must follow them."""
    needed = new if old.attributes != new.attributes else [now for was, now in zip(old, new, strict=True) if was != now]
    return f"\x1b[{';'.join(filter(None, needed))}m" if needed else ""
