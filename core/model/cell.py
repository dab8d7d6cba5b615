"""Cells of the grid and their names: A1 is the top left."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

_LOOK_ALIKES = str.maketrans("АВСЕНКМОРТХУ", "ABCEHKMOPTXY")
_NAME = re.compile(r"@?([A-Z]{1,2})([0-9]{1,3})")


class Cell(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{column_name(self.x)}{self.y + 1}"


@lru_cache(maxsize=1024)
def column_name(x: int) -> str:
    first, last = divmod(x, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


@lru_cache(maxsize=16_384)
def cell_named(word: str) -> Cell:
    """Parse a cell's name, which may be off any map. Raises ValueError if the word is not one."""
    match = _NAME.fullmatch(word.strip().upper().translate(_LOOK_ALIKES))
    if not match:
        raise ValueError(word)
    x = 0
    for letter in match[1]:
        x = x * 26 + ord(letter) - ord("A") + 1
    return Cell(x - 1, int(match[2]) - 1)


def corners_named(word: str) -> tuple[Cell, Cell]:
    """Return the top left and bottom right of an area such as `A1:B2`, or of one cell."""
    first, _, last = word.partition(":")
    a, b = cell_named(first), cell_named(last or first)
    return Cell(min(a.x, b.x), min(a.y, b.y)), Cell(max(a.x, b.x), max(a.y, b.y))


def area_named(word: str) -> list[Cell]:
    a, b = corners_named(word)
    return [Cell(x, y) for y in range(a.y, b.y + 1) for x in range(a.x, b.x + 1)]


@lru_cache(maxsize=16_384)
def square(top_left: Cell, side: int) -> tuple[Cell, ...]:
    return tuple(Cell(top_left.x + x, top_left.y + y) for y in range(side) for x in range(side))


def cells_in(areas: Iterable[str]) -> set[Cell]:
    return {cell for area in areas for cell in area_named(area)}
