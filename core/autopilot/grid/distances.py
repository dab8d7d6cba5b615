"""How far each cell is from a goal on foot, whoever stands in the way."""

from functools import lru_cache
from heapq import heappop, heappush

from core.autopilot.grid.survey import Survey
from core.model.cell import Cell, square
from core.model.grid import Figure
from core.model.memo import Memo
from core.rules.grid.field import OPEN, SHUT, UNKNOWN, Battlefield, parse_field
from core.rules.grid.footprints import Footprint
from core.rules.grid.moving.gaits import WALKING, Gait, ground_for
from core.rules.grid.moving.strides import entries_of_patch, patch_at

NO_WAY = 1000.0
DIAGONAL = 1.5
CLIMB = 3
"""A climb counts this much on top of its cost in Pace, since it also takes the turn's action."""
OUT_OF_REACH = 2.5
"""Each cell of the way that is too narrow for a large figure counts this much."""


class Distances(dict[Cell, float]):
    """This maps each cell to its walk to a goal, or to `NO_WAY`. The search goes only as far as it is asked about.

    It goes by the cells' numbers, row after row, which are quicker to hash than the cells.
    """

    def __init__(self, field: Battlefield, goal: dict[Cell, float]) -> None:
        self._field, self._entries = field, _entries(field)
        self._found = {cell.y * field.width + cell.x: far for cell, far in goal.items() if cell in field}
        self._heap = sorted((far, number) for number, far in self._found.items())

    def __missing__(self, cell: Cell) -> float:
        (x, y), field, heap, found, entries = cell, self._field, self._heap, self._found, self._entries
        if not (0 <= x < field.width and 0 <= y < field.height):
            return NO_WAY
        wanted = y * field.width + x
        # No step costs less than 1, so a walk that is within 1 of the front can get no shorter.
        while heap and heap[0][0] + 1 < found.get(wanted, NO_WAY):
            far, here = heappop(heap)
            if far == found[here]:
                for offset, cost in entries[here]:
                    if far + cost < found.get(here - offset, NO_WAY):
                        found[here - offset] = far + cost
                        heappush(heap, (far + cost, here - offset))
        far = self[cell] = found.get(wanted, NO_WAY)
        return far

    def __bool__(self) -> bool:
        """It has its goal, even before anything is asked."""
        return True


def distances_to(field: Battlefield, goal: Cell) -> Distances:
    return _distances(with_doors_open(field), (goal,), WALKING, 1)


def distances_for(survey: Survey, figure: Figure, goal: Footprint) -> Distances:
    """Measure as `distances_to` does, for a figure's span and its best gait on land."""
    me = survey.fighter(figure)
    return _distances(with_doors_open(survey.field), goal, me.profile.gait, me.span)


@lru_cache(maxsize=8)
def with_doors_open(field: Battlefield) -> Battlefield:
    """A cell that the side has not seen is hoped to be floor."""
    heights = "\n".join(field.rows).replace(SHUT, OPEN).replace(UNKNOWN, "0")
    return parse_field(heights, tuple(map(str, sorted(field.rough))))


@lru_cache(maxsize=512)
def _distances(field: Battlefield, goal: Footprint, gait: Gait, span: int) -> Distances:
    ground, to_goal = ground_for(field, gait, span), dict.fromkeys(goal, 0.0)
    if span > 1:  # It gets as near as it can to a goal that it has no room to reach.
        small = _distances(field, goal, gait, 1)
        to_goal = {
            spot: OUT_OF_REACH * near
            for spot in floor_of(ground)
            if (near := min(small[cell] for cell in square(spot, span))) < NO_WAY
        }
    return Distances(ground, to_goal)


@lru_cache(maxsize=8)
def _entries(field: Battlefield) -> Memo[int, list[tuple[int, float]]]:
    """Map each cell's number to the steps into it: what each adds to the number, and what it costs."""

    def of_patch(patch: bytes) -> list[tuple[int, float]]:
        return [
            (dy * width + dx, cost * (DIAGONAL if diagonal else 1) + CLIMB * bool(climb))
            for dx, dy, cost, diagonal, _, climb in entries_of_patch(patch)
        ]

    width, by_patch = field.width, Memo(of_patch)
    return Memo(lambda number: by_patch[patch_at(field, number % width, number // width)])


@lru_cache(maxsize=8)
def floor_of(field: Battlefield) -> list[Cell]:
    return [cell for y in range(field.height) for x in range(field.width) if field.is_floor(cell := Cell(x, y))]
