"""The cells that a template takes in (G27), and where one that deviates comes down (G26)."""

from collections.abc import Iterator
from math import cos, hypot, sin, tau

from core.grid.field import WALL, Field, distance
from core.model.cell import Cell
from core.model.sheets import Size

RADIUS: dict[Size, int] = {"small": 1, "medium": 2, "large": 3}
CONE_LENGTH = 9
CONE_MOUTH = 3
HOURS = 12


def circle(field: Field, centre: Cell, radius: int) -> list[Cell]:
    return [cell for cell in _square(centre, radius) if distance(centre, cell) <= radius and field.is_floor(cell)]


def cone(field: Field, apex: Cell, toward: Cell) -> list[Cell]:
    """A cell is in it if its centre is. The apex is not."""
    dx, dy = toward.x - apex.x, toward.y - apex.y
    length = hypot(dx, dy)

    def inside(cell: Cell) -> bool:
        x, y = cell.x - apex.x, cell.y - apex.y
        width = 1 + (CONE_MOUTH - 1) * (distance(apex, cell) - 1) / (CONE_LENGTH - 1)
        return x * dx + y * dy > 0 and 2 * abs(x * dy - y * dx) <= width * length

    return [cell for cell in circle(field, apex, CONE_LENGTH) if inside(cell)]


def walled_off(field: Field, a: Cell, b: Cell) -> bool:
    return bool(field.line(a, b, above=WALL - 1))


def landing(field: Field, aimed: Cell, cells: int, hour: int) -> Cell:
    """So many cells toward that hour of the clock, or fewer if a wall or the field's edge is in the way."""
    for away in range(cells, 0, -1):
        cell = _on_bearing(aimed, away, hour)
        if field.is_floor(cell) and not walled_off(field, aimed, cell):
            return cell
    return aimed


def _on_bearing(start: Cell, away: int, hour: int) -> Cell:
    """Of the cells at that distance (G5), the one whose direction is nearest. 12 is the top of the map."""
    east, south = sin(tau * hour / HOURS), -cos(tau * hour / HOURS)

    def alignment(cell: Cell) -> float:
        x, y = cell.x - start.x, cell.y - start.y
        return (x * east + y * south) / hypot(x, y)

    return max((cell for cell in _square(start, away) if distance(start, cell) == away), key=alignment)


def _square(centre: Cell, radius: int) -> Iterator[Cell]:
    span = range(-radius, radius + 1)
    return (Cell(centre.x + dx, centre.y + dy) for dy in span for dx in span)
