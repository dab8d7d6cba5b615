"""What one step costs (G6-G8). It depends only on a patch of nine cells, and a map has few different patches."""

from functools import lru_cache

from msgspec import Struct

from core.model.cell import Cell
from core.rules.grid.field import DIRECTIONS, WALL, Battlefield

PACE_A_LEVEL = 2
HIGHEST_STEP = 1
DEEPEST_DROP = 3
_MIDDLE = 4
_ROUGH = 0x80
"""This bit is above every level, even a wall's."""


class Stride(Struct, frozen=True):
    """A stride is one step of a way, into a cell."""

    cell: Cell
    cost: int
    diagonal: bool  # A turn's diagonal steps cost 1, 2, 1, 2.
    up: bool
    climb: int  # This many levels are climbed, up or down. A walked step has 0.


Exit = tuple[int, int, int, bool, bool, int]
"""This is a stride from any cell: what it adds to the column and the row, and the rest as in `Stride`."""


def patch_at(field: Battlefield, x: int, y: int) -> bytes:
    above, level, below = _terrain(field)[y : y + 3]
    return bytes(above[x : x + 3] + level[x : x + 3] + below[x : x + 3])


@lru_cache(maxsize=8192)
def exits_of_patch(patch: bytes, odd: bool, may_rise: bool, may_climb: bool) -> tuple[Exit, ...]:
    """List the steps that the ground allows from the middle of a patch."""
    exits = [_step(patch, _MIDDLE, dx, dy, odd) for dx, dy in DIRECTIONS]
    return tuple([each for each in exits if each and (may_rise or not each[4]) and (may_climb or not each[5])])


def entries_of_patch(patch: bytes) -> list[Exit]:
    """List the steps into the middle of a patch, for one who may rise and climb."""
    return [each for dx, dy in DIRECTIONS if (each := _step(patch, _MIDDLE - 3 * dy - dx, dx, dy, False))]


def _step(patch: bytes, here: int, dx: int, dy: int, odd: bool) -> Exit | None:
    there = patch[here + 3 * dy + dx]
    level, goal = patch[here] & ~_ROUGH, there & ~_ROUGH
    # On a straight step these are the two cells themselves; on a diagonal, those beside the corner.
    flanks = patch[here + dx] & ~_ROUGH, patch[here + 3 * dy] & ~_ROUGH
    if goal == WALL or level == WALL or WALL in flanks or min(flanks) - level > HIGHEST_STEP:
        return None
    if -DEEPEST_DROP <= (rise := goal - level) <= HIGHEST_STEP:
        diagonal = bool(dx and dy)
        return dx, dy, (2 if diagonal and odd else 1) * (2 if there & _ROUGH else 1), diagonal, rise > 0, 0
    return dx, dy, PACE_A_LEVEL * abs(rise), False, rise > 0, abs(rise)


@lru_cache(maxsize=32)
def _terrain(field: Battlefield) -> list[bytearray]:
    """Give each cell a byte, of its level and roughness, in rows inside a border of walls."""
    width = field.width
    rows = [bytearray((WALL, *field.levels[at : at + width], WALL)) for at in range(0, len(field.levels), width)]
    for x, y in filter(field.__contains__, field.rough):
        rows[y][x + 1] |= _ROUGH
    border = bytearray([WALL]) * (width + 2)
    return [border, *rows, border]
