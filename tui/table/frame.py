"""A scene's plates as the rows of one screen, with the edges that Textual draws for the GM."""

from rich.cells import cell_len
from rich.segment import Segment

from tui.draw.lines import blank, crop, overlay, shorten, width_of
from tui.draw.picture import Line
from tui.draw.theme import Theme
from tui.layout import FOLDED
from tui.panes.scene import Edge, Plate

_BORDERS = {"round": tuple("╭╮╰╯─│"), "heavy": tuple("┏┓┗┛━┃"), "ascii": tuple("++++-|")}
_INSET: dict[Edge, tuple[int, int]] = {"none": (0, 0), "framed": (1, 1), "in-use": (1, 1), "dialog": (2, 1)}


def compose(plates: dict[str, Plate], theme: Theme, width: int, height: int) -> list[Line]:
    """Rows exactly as wide as the screen."""
    rows: list[Line] = [[] for _ in range(height)]
    ends = [0] * height
    for plate in plates.values():
        box = plate.box
        for y, line in enumerate(_edged(plate, theme), box.y):
            if 0 <= y < height:
                # Panes come from left to right, so only what floats over them has to cut a row.
                rows[y] = rows[y] + blank(box.x - ends[y]) + line if box.x >= ends[y] else overlay(rows[y], box.x, line)
                ends[y] = max(ends[y], box.x + box.width)
    return [_exactly(row, end, width) for row, end in zip(rows, ends, strict=True)]


def plate_at(plates: dict[str, Plate], x: int, y: int) -> tuple[str, int, int] | None:
    """The topmost, and the same place counted from inside its edge."""
    for name, (box, _, _, edge) in reversed(plates.items()):
        if box.x <= x < box.x + box.width and box.y <= y < box.y + box.height:
            return name, x - box.x - _INSET[edge][0], y - box.y - _INSET[edge][1]
    return None


def _edged(plate: Plate, theme: Theme) -> list[Line]:
    (_, _, width, height), (across, down) = plate.box, _INSET[plate.edge]
    rows = max(0, height - 2 * down)
    inside = [_exactly(line, width_of(line), width - 2 * across) for line in (plate.lines + [[]] * rows)[:rows]]
    if plate.edge == "none":
        return inside
    top_left, top_right, bottom_left, bottom_right, bar, post = _BORDERS[theme.border]
    ink, title_ink = map(theme.style, ("faint", "muted") if plate.edge == "framed" else ("accent", "key"))

    def top(left: str, title: str, right: str) -> Line:
        words = shorten([Segment(title, title_ink)], width - cell_len(left + right) - 1, theme.glyph("ellipsis"))
        return [Segment(left, ink), *words, Segment(right.rjust(width - len(left) - width_of(words), bar), ink)]

    if height == FOLDED:
        return [top(bar, plate.title, "")]
    left, right = Segment(post.ljust(across), ink), Segment(post.rjust(across), ink)
    return [
        top(top_left + bar, plate.title and f" {plate.title} ", top_right),
        *([left, *line, right] for line in inside),
        [Segment(bottom_left + bar * (width - 2) + bottom_right, ink)],
    ]


def _exactly(line: Line, has: int, width: int) -> Line:
    return crop(line, 0, width) if has > width else line + blank(width - has)
