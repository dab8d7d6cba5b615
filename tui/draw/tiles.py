"""What one cell of the grid looks like."""

from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from core.views.shapes import FigureView
from tui.draw.ground import Features
from tui.draw.theme import Theme

NARROW, WIDE = 2, 3  # screen columns to a cell; any wider, and it has two lines
FIXTURES = {"+": "door", "/": "open-door"}

Tile = tuple[Segment, ...]  # one for each of its lines


class Token(NamedTuple):
    """A figure as the grid shows it."""

    label: str
    sign: str  # the name of a glyph, if any
    side: int  # its order
    ready: bool
    selected: bool = False
    target: bool = False


def sign_of(figure: FigureView) -> str:
    """The one thing about a figure that matters most."""
    if figure.status != "ok":
        return "down"
    if figure.shaken:
        return "shaken"
    if figure.held_by or figure.hidden:
        return "held" if figure.held_by else "hidden"
    if figure.posture != "standing":
        return figure.posture
    return "ready" if figure.can_act else ""


@lru_cache(maxsize=1024)
def ground_tile(ground: str, features: Features, mark: str, width: int, theme: Theme) -> Tile:
    """`ground` is the map's own character. A mark has a glyph as well as a colour, and never hides a height."""
    level = int(ground) if ground.isdigit() else 0
    signs = [theme.glyph(feature) for feature in features] + [" ", " "]
    if ground == "#":
        before = middle = after = theme.glyph("wall")
        style = theme.style("wall")
    elif ground in FIXTURES:
        secret = "secret-door" in features
        middle = theme.glyph("secret-door" if secret else FIXTURES[ground])
        before, after, style = signs[secret], " ", theme.style("secret-door" if secret else "door")
    elif level:
        before, middle, after = signs[0], ground, " " if width == NARROW else signs[1]
        style = theme.style("height") + theme.shade(level)
    else:
        role = features[0] if features else "floor"
        before, middle, after, style = signs[1], theme.glyph(role), " ", theme.style(role)

    if mark == "cursor":
        before, after, style = "[", "]", theme.style(mark)
        middle = "#" if ground == "#" else middle
    elif mark == "cover":
        before = after = theme.glyph(mark)
        middle, style = after if ground == "#" else middle, theme.style(mark)
    elif mark:
        bare = ground in ".0" and not features
        middle, after = (theme.glyph(mark), " ") if bare else (middle, theme.glyph(mark))
        style += theme.style(mark)

    if width == NARROW:
        # The height keeps to the right, or it would read as part of the label before it.
        return (Segment((" " if mark == "cursor" else before if after == " " else after) + middle, style),)
    if width == WIDE:
        return (Segment(before + middle + after, style),)
    fill = middle if ground == "#" and mark != "cursor" else " "
    inside = middle.center(width - 2, fill)
    edges = (before, after) if mark in ("cursor", "cover") else (fill, fill)
    return Segment(before + inside + after, style), Segment((fill * (width - 2)).join(edges), style)


@lru_cache(maxsize=1024)
def figure_tile(token: Token, ground: str, mark: str, width: int, theme: Theme) -> Tile:
    level = int(ground) if ground.isdigit() else 0
    style = theme.shade(level) + theme.side(token.side)
    if token.sign == "down":
        style += theme.style("down")
    elif token.ready:
        style += theme.style("ready")
    if token.target:
        style += theme.style("target")
    if mark == "cursor":
        style += theme.style("cursor") + Style(underline=True)
    elif token.selected:
        style += theme.style("picked")
    elif mark in ("cover", "area"):
        style += theme.style(mark)

    sign = theme.glyph(token.sign) if token.sign else " "
    if width > WIDE:
        # The second line has room for the height that he stands on.
        footing = (ground if level else "").center(width)
        return Segment(f" {token.label}{sign}".ljust(width), style), Segment(footing, style + Style(underline=False))
    if width == WIDE:
        return (Segment(token.label + sign, style),)
    # With no column for a sign, the fallen and the caught give up half their label, and the Shaken lean.
    text = token.label[0] + sign if token.sign in ("down", "caught") else token.label
    return (Segment(text, style + Style(italic=token.sign == "shaken")),)
