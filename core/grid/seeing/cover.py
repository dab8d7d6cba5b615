"""What the ground hides along one line (G11). It knows of cells and postures, and not of the game."""

from functools import lru_cache
from typing import NamedTuple

from core.grid.field import Field, distance
from core.model.cell import Cell
from core.model.grid import Posture

HEAD = 3
"""Levels above the feet. It is also the most that a figure can lean over."""
NEAR_TOTAL = 4
HIDING_RISE: dict[Posture, int] = {"standing": HEAD, "crouching": 2, "prone": 1}
"""The least rise that hides a figure next to it."""


class Stance(NamedTuple):
    """One end of a line."""

    cell: Cell
    posture: Posture = "standing"
    over: tuple[Cell, ...] = ()  # the cells that it leans across
    out_to: tuple[Cell, ...] = ()  # the cells at its side that it leans into


class Glance(NamedTuple):
    start: Cell
    end: Cell
    blocked_by: list[Cell]
    lean_over: list[Cell]  # what the one who looks has yet to lean across
    cover: int
    cover_from: list[Cell]

    @property
    def clear(self) -> bool:
        """With no more leaning out. Then it is clear the other way too."""
        return not self.blocked_by and not self.lean_over


def glance(field: Field, eye: Stance, mark: Stance) -> Glance:
    own, theirs = field.level(eye.cell), field.level(mark.cell)
    low, top = (own, theirs) if own < theirs else (theirs, own)
    blocked_by: list[Cell] = []
    lean_over: list[Cell] = []
    covers: dict[Cell, int] = {}
    for cell in field.line(eye.cell, mark.cell, above=low):
        level, from_eye, from_mark = field.level(cell), distance(cell, eye.cell), distance(cell, mark.cell)
        if from_eye > 1 and blocked_by:
            break
        if from_eye == from_mark == 1 and level <= top:
            continue
        if from_eye == 1 and level - own >= HIDING_RISE[eye.posture]:
            if level - own > HEAD:
                blocked_by.append(cell)
                continue
            if cell not in eye.over:
                lean_over.append(cell)
        if from_mark == 1:
            rise = level - theirs
            if rise < HIDING_RISE[mark.posture]:
                covers[cell] = rise
            elif rise <= HEAD and cell in mark.over:
                covers[cell] = NEAR_TOTAL
            else:
                blocked_by.append(cell)
        elif from_eye > 1:
            from_low, from_top = (from_eye, from_mark) if own < theirs else (from_mark, from_eye)
            if level - top >= HEAD or _is_cliff(level - low, top - low, from_low, from_top):
                blocked_by.append(cell)
            else:
                covers[cell] = level - top
    best = max([0, *covers.values()])
    cover_from = [cell for cell, cover in covers.items() if cover == best] if best else []
    return Glance(eye.cell, mark.cell, blocked_by, lean_over, best, cover_from)


@lru_cache(maxsize=32_768)
def is_clear(field: Field, eye: Stance, mark: Stance) -> bool:
    return glance(field, eye, mark).clear


def _is_cliff(level: int, top: int, from_low: int, from_top: int) -> bool:
    """On the lower figure's half, and up to the line between the heads. Levels count from that figure's feet."""
    return from_low < from_top and (level - HEAD) * (from_low + from_top) >= top * from_low
