"""The cells that a figure fills, and distances between figures that may fill several (M13)."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache

from core.model.cell import Cell, cell_named, column_name, square
from core.model.game import Game, sheet_index
from core.model.grid import Figure
from core.model.memo import Memo
from core.rules.grid.field import WALL, Battlefield, distance, field_of

Footprint = tuple[Cell, ...]
"""These are the cells of a square, row after row, so the first is its top left."""

_CELLS = Memo(cell_named)
"""The rules that search the whole field read this, which takes half the time of a call."""
UNEVEN = 1
"""The cells under a figure may differ by this many levels."""


def footprint(game: Game, figure: Figure, at: Cell | None = None) -> Footprint:
    """List the cells that a figure fills, or would fill with its top left at a cell.

    One that walls leave no room for, as in a game older than spans, is squeezed into the largest square that fits.
    """
    at, span = at or _CELLS[figure.at], full_span(game, figure)
    return (at,) if span == 1 else _squeezed(field_of(game), at, span)


def top_lefts(figures: Iterable[Figure]) -> list[Cell]:
    return [_CELLS[each.at] for each in figures]


def places_of(figures: Iterable[Figure]) -> dict[str, Cell]:
    return {each.id: _CELLS[each.at] for each in figures}


def footprints(game: Game, figures: list[Figure]) -> list[Footprint]:
    """List each figure's cells, which is quick where none is large."""
    if sheet_index(game).large:
        return [footprint(game, each) for each in figures]
    return [(_CELLS[each.at],) for each in figures]


def cells_under(game: Game, figures: list[Figure]) -> set[Cell]:
    if sheet_index(game).large:
        return {cell for each in figures for cell in footprint(game, each)}
    return {_CELLS[each.at] for each in figures}


def full_span(game: Game, figure: Figure) -> int:
    key = figure.sheet or figure.id
    sheet = game.heroes.get(key) or game.troops[key]
    return sheet.cells_across if sheet.span or sheet.size > 1 else 1


def span_of(game: Game, figure: Figure) -> int:
    """Return the side of the square that the figure fills where it stands."""
    return 1 if full_span(game, figure) == 1 else side_of(footprint(game, figure))


def side_of(cells: Footprint) -> int:
    return cells[-1].x - cells[0].x + 1


def large_figures(game: Game) -> list[Figure]:
    """The sheets are asked first, so that a crowd with no large figure costs nothing."""
    large = sheet_index(game).large
    return [figure for figure in game.figures.values() if (figure.sheet or figure.id) in large] if large else []


def figures_in(game: Game, area: Container[Cell]) -> list[Figure]:
    """List the figures with any cell in an area, whatever their status."""
    if not (large := large_figures(game)):
        return [figure for figure in game.figures.values() if _CELLS[figure.at] in area]
    partly = [each.id for each in large if any(cell in area for cell in footprint(game, each))]
    return [figure for key, figure in game.figures.items() if figure.cell in area or key in partly]


def figures_near(game: Game, figure: Figure, steps: int) -> list[Figure]:
    """List the figures that this one could overlap after so many steps, whatever their status, and any large one."""
    x, y = _CELLS[figure.at]
    names = _names_from(field_of(game), x - steps, y - steps, 2 * steps + full_span(game, figure))
    if large := large_figures(game):
        names = names.union(each.at for each in large)
    return [each for each in game.figures.values() if each.at in names]


def names_touching(game: Game, figure: Figure, others: list[Figure]) -> set[str]:
    """Name the spots from which a figure would touch any of these others, even by a corner."""
    field, span = field_of(game), full_span(game, figure)
    return {name for x, y in cells_under(game, others) for name in _names_from(field, x - span, y - span, span + 2)}


@lru_cache(maxsize=2048)
def _names_from(field: Battlefield, left: int, top: int, side: int) -> frozenset[str]:
    """Name those cells of a square that are on the field."""
    rows, columns = slice(max(0, top), top + side), slice(max(0, left), left + side)
    return frozenset[str]().union(*[row[columns] for row in _names(field.width, field.height)[rows]])


@lru_cache(maxsize=8)
def _names(width: int, height: int) -> list[list[str]]:
    """Name the cells, row by row, so that figures can be sifted by their `at` without reading it."""
    columns = [*map(column_name, range(width))]
    return [[f"{column}{y + 1}" for column in columns] for y in range(height)]


def nearest_cell(cells: Footprint, to: Cell) -> Cell:
    first, last = cells[0], cells[-1]
    return first if first is last else Cell(min(max(to.x, first.x), last.x), min(max(to.y, first.y), last.y))


def nearest_cells(ours: Footprint, theirs: Footprint) -> tuple[Cell, Cell]:
    near = nearest_cell(ours, theirs[0])
    return near, nearest_cell(theirs, near)


def gap(ours: Footprint, theirs: Footprint) -> int:
    """Measure between the nearest cells (G5)."""
    if len(ours) == 1 == len(theirs):
        return distance(ours[0], theirs[0])
    return distance(*nearest_cells(ours, theirs))


def distance_between(game: Game, figure: Figure, other: Figure | Cell) -> int:
    return gap(footprint(game, figure), (other,) if isinstance(other, Cell) else footprint(game, other))


def nearest_first(game: Game, figure: Figure, others: Iterable[Figure]) -> list[Figure]:
    return sorted(others, key=lambda other: distance_between(game, figure, other))


@lru_cache(maxsize=4096)
def cells_around(field: Battlefield, cells: Footprint) -> tuple[Cell, ...]:
    """List the cells that touch a footprint, even by a corner."""
    return (*dict.fromkeys(near for cell in cells for near in field.around(cell) if near not in cells),)


def spots_over(cell: Cell, span: int) -> Footprint:
    """List the spots from which a figure of this span would fill a cell. A spot is where its top left cell is."""
    return square(Cell(cell.x - span + 1, cell.y - span + 1), span)


def spots_over_any(cells: Iterable[Cell], span: int) -> frozenset[Cell]:
    return frozenset(cells if span == 1 else (spot for cell in cells for spot in spots_over(cell, span)))


def has_room(field: Battlefield, at: Cell, span: int) -> bool:
    """Tell whether the ground lets a figure of this span stand at a spot."""
    cells = square(at, span)
    if not all(map(field.is_floor, cells)):
        return False
    levels = [*map(field.level, cells)]
    return max(levels) - min(levels) <= UNEVEN


def lay_out(field: Battlefield, floor: Iterable[Cell], spans: Sequence[int], held: Iterable[Cell]) -> dict[int, Cell]:
    """Give figures of these spans the first spots with room, by their places in the list. The rest are left out."""
    spots, taken, waiting = dict[int, Cell](), set(held), defaultdict[int, deque[int]](deque)
    for n in sorted(range(len(spans)), key=lambda n: -spans[n]):
        waiting[spans[n]].append(n)
    for cell in floor:
        if len(spots) == len(spans):
            break
        for span, queue in waiting.items():
            if queue and taken.isdisjoint(square(cell, span)) and has_room(field, cell, span):
                spots[queue.popleft()] = cell
                taken.update(square(cell, span))
                break
    return dict(sorted(spots.items()))


@lru_cache(maxsize=32)
def spots_of(field: Battlefield, span: int, uneven: bool = False) -> Battlefield:
    """Redraw a field for a figure's top left cell, so that a large figure finds its way as a small one does.

    A spot with no room is a wall. Any other is as high as its highest cell, and rough if any of them is.
    """
    if span == 1:
        return field

    def level(spot: Cell) -> int:
        if spot.x + span > field.width or spot.y + span > field.height:
            return WALL
        levels = [field.level(Cell(spot.x + x, spot.y + y)) for y in range(span) for x in range(span)]
        return max(levels) if uneven or max(levels) - min(levels) <= UNEVEN else WALL

    levels = tuple(level(Cell(x, y)) for y in range(field.height) for x in range(field.width))
    return Battlefield(field.rows, field.width, field.height, levels, spots_over_any(field.rough, span))


@lru_cache(maxsize=4096)
def _squeezed(field: Battlefield, at: Cell, span: int) -> Footprint:
    squares = (square(at, side) for side in range(span, 1, -1))
    return next((cells for cells in squares if all(map(field.is_floor, cells))), (at,))
