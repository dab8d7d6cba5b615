"""The ground: a map as the rules read it, with its doors, distances and lines."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter

from msgspec import Struct

from core.model.cell import Cell, area_named
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Battle, Map

WALL = 100
"""A wall or a shut door has this level, which is higher than anything else."""
SHUT, OPEN = "+", "/"
UNKNOWN = "?"
"""In a side's own game this is a cell that it has not seen. No move is planned over it, and it blocks no line (X2)."""
LEVELS = {str(level): level for level in range(10)} | {".": 0, OPEN: 0, SHUT: WALL, "#": WALL}

_SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNERS = ((1, -1), (1, 1), (-1, 1), (-1, -1))
DIRECTIONS = _SIDES + _CORNERS


class Battlefield(Struct, frozen=True, eq=False, dict=True):
    """This is a parsed map. Equal maps share one, so what is worked out on it can be cached by its identity."""

    rows: tuple[str, ...]
    width: int
    height: int
    levels: tuple[int, ...]  # The levels run row after row.
    rough: frozenset[Cell]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.x < self.width and 0 <= cell.y < self.height

    def level(self, cell: Cell) -> int:
        return self.levels[cell.y * self.width + cell.x]

    def glyph(self, cell: Cell) -> str:
        return self.rows[cell.y][cell.x]

    def is_floor(self, cell: Cell) -> bool:
        return cell in self and self.level(cell) != WALL

    def is_edge(self, cell: Cell) -> bool:
        return cell.x in (0, self.width - 1) or cell.y in (0, self.height - 1)

    def beside(self, cell: Cell) -> list[Cell]:
        """List the cells that share a side with this one."""
        return [near for dx, dy in _SIDES if (near := Cell(cell.x + dx, cell.y + dy)) in self]

    def around(self, cell: Cell) -> list[Cell]:
        (x, y), width, height = cell, self.width, self.height
        cells, at = self._cells, y * width + x
        return [cells[at + dy * width + dx] for dx, dy in DIRECTIONS if 0 <= x + dx < width and 0 <= y + dy < height]

    def floor_within(self, centre: Cell, radius: int) -> list[Cell]:
        """List the floor cells within a distance of the centre (G5), row after row."""
        x, y = centre
        floor: list[Cell] = []
        for row in range(max(0, y - radius), min(self.height, y + radius + 1)):
            span = half_width(radius, abs(row - y))
            floor += filter(None, self._floor[row][max(0, x - span) : x + span + 1])
        return floor

    def line(self, start: Cell, end: Cell, above: int = -1) -> list[Cell]:
        """List the cells between two, in order, or only those of them that are above a level (G10)."""
        return [cell for cell, _ in self.rises(start, end, above)]

    def rises(self, start: Cell, end: Cell, above: int) -> Iterator[tuple[Cell, int]]:
        """Yield the cells of the line that are above a level, each with its own level."""
        (x, y), levels, width = start, self._relief, self.width
        origin = y * width + x
        for offset, across_the_corner in _crossings(end.x - x, end.y - y, width):
            if above < (level := levels[origin + offset]) <= levels[origin + across_the_corner]:
                yield self._cells[origin + offset], level

    def highest_between(self, start: Cell, end: Cell) -> int:
        """Return the highest level that a line runs through, apart from near its ends, without walking it."""
        first, pick = _far_from_the_ends(end.x - start.x, end.y - start.y, self.width)
        return max(pick(self._relief_bytes[start.y * self.width + start.x + first :])) if pick else 0

    @cached_property
    def _relief_bytes(self) -> memoryview:
        return memoryview(bytes(self._relief))

    @cached_property
    def _relief(self) -> tuple[int, ...]:
        """These are the levels as a line meets them."""
        if UNKNOWN not in (glyphs := "".join(self.rows)):
            return self.levels
        return tuple(0 if glyph == UNKNOWN else level for glyph, level in zip(glyphs, self.levels, strict=True))

    @cached_property
    def _cells(self) -> tuple[Cell, ...]:
        """The cells are kept in the order of `levels`, since making them anew took a good part of every line."""
        return tuple(Cell(x, y) for y in range(self.height) for x in range(self.width))

    @cached_property
    def _floor(self) -> list[list[Cell | None]]:
        """The cells are kept row by row, with None for a wall."""
        cells = [cell if level != WALL else None for cell, level in zip(self._cells, self.levels, strict=True)]
        return [cells[at : at + self.width] for at in range(0, len(cells), self.width)]

    def require(self, cell: Cell) -> None:
        if cell not in self:
            raise AgainstRules("grid.off-field", "G4", cell=cell, last=Cell(self.width - 1, self.height - 1))


def distance(a: Cell, b: Cell) -> int:
    """Measure in cells, with every second diagonal counting twice (G5)."""
    across, down = abs(a.x - b.x), abs(a.y - b.y)
    return across + down // 2 if across > down else down + across // 2


def next_to(a: Cell, b: Cell) -> bool:
    return distance(a, b) == 1


def rows_of(heights: str) -> list[str]:
    return [row.strip() for row in heights.strip().splitlines()]


def battle_of(game: Game) -> Battle:
    if not game.battle:
        raise AgainstRules("grid.no-battle", "G1")
    return game.battle


def map_of(game: Game) -> Map:
    return game.maps[(game.battle or battle_of(game)).map]


def field_of(game: Game) -> Battlefield:
    ground = game.maps[(game.battle or battle_of(game)).map]
    return parse_field(ground.heights, tuple(ground.rough))


@lru_cache(maxsize=16)
def parse_field(heights: str, rough: tuple[str, ...] = ()) -> Battlefield:
    rows = tuple(rows_of(heights))
    levels = tuple(map((LEVELS | {UNKNOWN: WALL}).__getitem__, "".join(rows)))
    return Battlefield(
        rows, len(rows[0]), len(rows), levels, frozenset(cell for area in rough for cell in area_named(area))
    )


def half_width(radius: int, down: int) -> int:
    """Return how far across a cell may be, so many rows off, and still lie within the radius."""
    return min(radius - down // 2, 2 * (radius - down) + 1)


@lru_cache(maxsize=8192)
def _crossings(dx: int, dy: int, width: int) -> tuple[tuple[int, int], ...]:
    """List the cells that a line meets, as pairs of offsets into the levels.

    A cell beside a corner is paired with the one across that corner, and any other cell with itself.
    """
    across, down = abs(dx), abs(dy)
    column, row = (1 if dx > 0 else -1), (width if dy > 0 else -width)
    met = list[tuple[int, int]]()
    # `lead` is how much sooner the line comes to the next row than to the next column, scaled to stay whole.
    at, end, lead = 0, dy * width + dx, down - across
    while at != end:
        if lead < 0:
            at, lead = at + column, lead + 2 * down
        elif lead > 0:
            at, lead = at + row, lead - 2 * across
        else:
            met += (at + column, at + row), (at + row, at + column)
            at, lead = at + column + row, 2 * (down - across)
        met.append((at, at))
    return tuple(met[:-1])


@lru_cache(maxsize=8192)
def _far_from_the_ends(dx: int, dy: int, width: int) -> tuple[int, Callable[[memoryview], Iterable[int]] | None]:
    """Give the least offset of a line's cells that touch neither end, and a getter of them all from there."""
    inner = [offset for offset, across in _crossings(dx, dy, width) if offset == across][2:-2]
    first = min(inner, default=0)
    return first, itemgetter(*(offset - first for offset in inner)) if len(inner) > 1 else None


def with_doors_toggled(field: Battlefield, doors: Iterable[Cell]) -> str:
    """Return the map's heights with each of these doors opened if it was shut, and shut if it was open."""
    rows = [list(row) for row in field.rows]
    for x, y in filter(field.__contains__, doors):
        rows[y][x] = {SHUT: OPEN, OPEN: SHUT}.get(rows[y][x], rows[y][x])
    return _heights(rows)


def with_glyphs(heights: str, glyphs: dict[Cell, str]) -> str:
    """Return the heights with these cells redrawn. A cell that is off the map is passed over."""
    return _heights(
        [[glyphs.get(Cell(x, y), old) for x, old in enumerate(row)] for y, row in enumerate(rows_of(heights))]
    )


def reveal_door(ground: Map, door: Cell) -> None:
    """A door that has been opened or shut is a secret no more."""
    kept = list[str]()
    for area in ground.secret:
        cells = area_named(area)
        kept += [str(cell) for cell in cells if cell != door] if door in cells else [area]
    ground.secret = kept


def hide_secret_doors(ground: Map) -> None:
    """Turn each secret door that is shut into a wall, which is how the sides know the map."""
    if not ground.secret:
        return
    rows = [list(row) for row in rows_of(ground.heights)]
    for x, y in (cell for area in ground.secret for cell in area_named(area)):
        rows[y][x] = "#" if rows[y][x] == SHUT else rows[y][x]
    ground.heights, ground.secret = _heights(rows), []


def _heights(rows: list[list[str]]) -> str:
    return "".join("".join(row) + "\n" for row in rows)
