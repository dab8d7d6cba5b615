"""What the ground hides along one line (G11). It knows of cells and postures, and not of the game."""

from functools import lru_cache

from msgspec import Struct

from core.model.cell import Cell
from core.model.grid import Posture
from core.rules.grid.field import Battlefield, distance

HEAD = 3
"""A figure's head is this many levels above its feet, which is also the most that it can lean over."""
NEAR_TOTAL = 4
HIDING_RISE: dict[Posture, int] = {"standing": HEAD, "crouching": 2, "prone": 1}
"""A cell that rises this much hides a figure next to it."""


class Stance(Struct, frozen=True):
    """A stance is one end of a line of sight."""

    cell: Cell
    posture: Posture = "standing"
    over: tuple[Cell, ...] = ()  # The figure leans across these cells.
    out_to: tuple[Cell, ...] = ()  # The figure leans into these cells at its side.


class SightLine(Struct):
    start: Cell
    end: Cell
    blocked_by: list[Cell]
    lean_over: list[Cell]  # The viewer has yet to lean across these cells.
    cover: int
    cover_from: list[Cell]

    @property
    def clear(self) -> bool:
        """Tell whether the line is clear with no more leaning out. Then it is clear the other way too."""
        return not self.blocked_by and not self.lean_over


def trace_line(field: Battlefield, eye: Stance, mark: Stance) -> SightLine:
    """Trace a line of sight. An overlay traces a thousand, so this avoids function calls for each cell."""
    start, end = eye.cell, mark.cell
    eye_x, eye_y, mark_x, mark_y = start.x, start.y, end.x, end.y
    own, theirs = field.levels[eye_y * field.width + eye_x], field.levels[mark_y * field.width + mark_x]
    low, top = (own, theirs) if own < theirs else (theirs, own)
    blocked_by: list[Cell] = []
    lean_over: list[Cell] = []
    cover_from: list[Cell] = []
    best = 0
    for cell, level in field.rises(start, end, low):
        x, y = cell.x, cell.y
        by_eye = -1 <= x - eye_x <= 1 and -1 <= y - eye_y <= 1
        by_mark = -1 <= x - mark_x <= 1 and -1 <= y - mark_y <= 1
        if blocked_by and not by_eye:
            break
        cliff = level - top >= HEAD or (level - low >= HEAD and _reaches_the_heads(field, cell, start, end))
        if by_eye and by_mark and level <= top and not cliff:
            continue
        if by_eye and (cliff or level - own >= HIDING_RISE[eye.posture]):
            if level - own > HEAD:
                blocked_by.append(cell)
                continue
            if cell not in eye.over:
                lean_over.append(cell)
        if by_mark:
            cover = _cover_behind(mark, cell, level - theirs, cliff)
        elif by_eye:
            continue
        elif cliff:
            cover = None
        else:
            cover = level - top
        if cover is None:
            blocked_by.append(cell)
        elif cover > best:
            best, cover_from = cover, [cell]
        elif cover == best > 0:
            cover_from.append(cell)
    return SightLine(start, end, blocked_by, lean_over, best, cover_from)


@lru_cache(maxsize=32_768)
def is_clear(field: Battlefield, eye: Stance, mark: Stance) -> bool:
    heads = max(field.level(eye.cell), field.level(mark.cell)) + HEAD
    return field.highest_between(eye.cell, mark.cell) < heads and trace_line(field, eye, mark).clear


def _cover_behind(mark: Stance, cell: Cell, rise: int, cliff: bool) -> int | None:
    """Return the cover from a cell next to the mark, or None if the cell hides the mark."""
    if rise < HIDING_RISE[mark.posture] and not cliff:
        return rise
    return NEAR_TOTAL if rise <= HEAD and cell in mark.over else None


def _reaches_the_heads(field: Battlefield, cell: Cell, start: Cell, end: Cell) -> bool:
    """Tell whether a cell is as high as the line between the two heads."""
    near, far, feet = distance(cell, start), distance(cell, end), field.level(start)
    return (field.level(cell) - feet - HEAD) * (near + far) >= (field.level(end) - feet) * near


POSTURE_COVER: dict[Posture, int] = {"standing": 0, "crouching": 1, "prone": 2}
