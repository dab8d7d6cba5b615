"""Colours and glyphs, read from `themes/`. A theme may be `like` another, and give only what differs."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct
from rich.style import Style

import themes

FOLDER = Path(themes.__file__).parent
BOLD = Style(bold=True)
DEFAULT_THEME = "dark"


class Theme(Struct, frozen=True, eq=False):
    name: str
    dark: bool
    ansi: bool  # it keeps to the terminal's own 16 colours
    plain: bool  # it may be read with no colour at all, so a token needs signs for what its colour says
    border: str  # round, heavy or ascii
    colors: dict[str, str]
    paper: Style  # under every other
    styles: dict[str, Style]
    glyphs: dict[str, str]
    sides: list[Style]
    tokens: dict[str, list[Style]]
    heights: list[Style]
    spelling: dict[int, str]

    def style(self, role: str) -> Style:
        return self.styles[role]

    def glyph(self, name: str) -> str:
        return self.glyphs[name]

    def side(self, order: int) -> Style:
        return self.sides[order % len(self.sides)]

    def token(self, order: int, kind: str = "ready") -> Style:
        return self.tokens[kind][order % len(self.sides)]

    def shade(self, level: int) -> Style:
        return self.heights[min(level, len(self.heights) - 1)]

    def spell(self, text: str) -> str:
        """Replace the signs that this theme's terminals may lack."""
        return text.translate(self.spelling) if self.spelling else text


def theme_names() -> list[str]:
    """List the themes, the default first."""
    names = [file.stem for file in FOLDER.glob("*.toml")]
    return sorted(names, key=lambda name: (name != DEFAULT_THEME, name))


@cache
def load_theme(name: str) -> Theme:
    data = _read(name)
    colors = data["colors"]
    return Theme(
        name=name,
        dark=data["dark"],
        ansi=data.get("ansi", False),
        plain=data.get("plain", False),
        border=data["border"],
        colors=colors,
        paper=Style(color=colors["foreground"], bgcolor=colors["background"]),
        styles={role: _style(words, colors) for role, words in data["styles"].items()},
        glyphs=data["glyphs"],
        sides=[Style(color=color) for color in data["sides"]],
        tokens={kind: [_style(words, colors) for words in sides] for kind, sides in data["tokens"].items()},
        heights=[Style(bgcolor=color or None) for color in data["heights"]],
        spelling=str.maketrans(data.get("spelling", {})),
    )


def _read(name: str) -> dict[str, Any]:
    own = tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))
    base = _read(own["like"]) if "like" in own else {}
    return base | {key: base.get(key, {}) | value if isinstance(value, dict) else value for key, value in own.items()}


def _style(words: str, colors: dict[str, str]) -> Style:
    return Style.parse(" ".join(colors.get(word, word) for word in words.split()))
