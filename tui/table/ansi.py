"""Rows of styled text as the bytes that paint them, and only the rows that changed."""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem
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


class _Ink(NamedTuple):
    attributes: str
    colour: str
    background: str


class Film:
    """One frame after another."""

    def __init__(self, colours: Colours) -> None:
        self._colours = colours
        self._theme: Theme | None = None
        self._rows: list[Line] = []
        self._encoded: list[bytes] = []

    def advance(self, rows: list[Line], theme: Theme) -> bytes:
        """What turns the last frame into this one."""
        if theme is not self._theme or len(rows) != len(self._rows):
            self._theme, self._rows, self._encoded = theme, [[]] * len(rows), [b""] * len(rows)
        changes = []
        for y, (row, before) in enumerate(zip(rows, self._rows, strict=True)):
            if row != before and (encoded := _encode(y, row, theme, self._colours)) != self._encoded[y]:
                self._encoded[y] = encoded
                changes.append(encoded)
        self._rows = rows
        return b"".join(changes)

    def whole(self) -> bytes:
        """The latest frame, for a screen that shows anything at all."""
        return _CLEAR + b"".join(self._encoded)


def _encode(y: int, row: Line, theme: Theme, colours: Colours) -> bytes:
    # A control character from a user's text must not reach a terminal, whatever let it this far.
    unsafe = _CONTROLS.search("".join([segment[0] for segment in row]))
    parts, in_force = [f"\x1b[{y + 1}H"], _Ink("", "", "")
    for text, style, _ in row:
        if text:
            if (ink := _ink(style, theme, colours)) is not in_force:
                parts.append(_change(in_force, ink))
                in_force = ink
            parts.append(_CONTROLS.sub("", text) if unsafe else text)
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
