"""Getting a figure to a cell: how far each is on foot, standing up, doors, and walking or running."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from zlib import crc32

from msgspec.structs import replace

from core.autopilot.grid.survey import Survey
from core.model.base import put
from core.model.cell import Cell, cell_named, square
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure
from core.model.knowledge import LastSeen
from core.model.memo import Memo
from core.rules.grid.actions import require_move
from core.rules.grid.field import OPEN, SHUT, UNKNOWN, Battlefield, distance, parse_field
from core.rules.grid.figures import enemies_in_melee
from core.rules.grid.footprints import Footprint, cells_around, footprint, side_of, spots_over
from core.rules.grid.moving.gaits import WALKING, Gait, ground_for
from core.rules.grid.moving.movement import require_door
from core.rules.grid.moving.paths import Exit, Way, plain_exits
from core.rules.grid.moving.postures import GETTING_UP
from core.rules.grid.moving.routes import may_run, reachable_cells, ways_within_pace
from core.rules.grid.reactions.free_attacks import may_strike

NO_WAY = 1000.0
DIAGONAL = 1.5
CLIMB = 3
"""A climb counts this much on top of its cost in Pace, since it also takes the turn's action."""
OUT_OF_REACH = 2.5
"""Each cell of the way that is too narrow for a large figure counts this much."""

LEASH = 24
"""In fog, a figure does not set out for an enemy who is further off than this on foot."""
SEARCH = 10
"""A figure that finds nobody where an enemy was last seen looks about this far from there, on foot."""
SEARCH_ROUNDS = 3
"""It keeps to one line of search for so many rounds, so that it gets somewhere."""


class Distances(dict[Cell, float]):
    """This maps each cell to its walk to a goal, or to `NO_WAY`. The search goes only as far as it is asked about."""

    def __init__(self, field: Battlefield, goal: dict[Cell, float]) -> None:
        self._entries, self._found = _entries(field), goal
        self._heap = sorted((far, cell) for cell, far in goal.items())

    def __missing__(self, wanted: Cell) -> float:
        heap, found, entries = self._heap, self._found, self._entries
        while heap:
            far, cell = heappop(heap)
            if cell in self:
                continue
            self[cell] = far
            for before, cost in zip(*entries[cell]):  # noqa: B905
                if far + cost < found.get(before, NO_WAY):
                    found[before] = far + cost
                    heappush(heap, (far + cost, before))
            if cell == wanted:
                return far
        return NO_WAY

    def __bool__(self) -> bool:
        """It has its goal, even before anything is asked."""
        return True


def distances_to(field: Battlefield, goal: Cell) -> Distances:
    return _distances(_with_doors_open(field), (goal,), WALKING, 1)


def distances_for(survey: Survey, figure: Figure, goal: Footprint) -> Distances:
    """Measure as `distances_to` does, for a figure's span and its best gait on land."""
    me = survey.fighter(figure)
    return _distances(_with_doors_open(survey.field), goal, me.profile.gait, me.span)


@lru_cache(maxsize=8)
def _with_doors_open(field: Battlefield) -> Battlefield:
    """A cell that the side has not seen is hoped to be floor."""
    heights = "\n".join(field.rows).replace(SHUT, OPEN).replace(UNKNOWN, "0")
    return parse_field(heights, tuple(map(str, sorted(field.rough))))


@lru_cache(maxsize=512)
def _distances(field: Battlefield, goal: Footprint, gait: Gait, span: int) -> Distances:
    ground, to_goal = ground_for(field, gait, span), dict.fromkeys(goal, 0.0)
    if span > 1:  # it gets as near as it can to a goal that it has no room to reach
        small = _distances(field, goal, gait, 1)
        to_goal = {
            spot: OUT_OF_REACH * near
            for spot in floor_of(ground)
            if (near := min(small[cell] for cell in square(spot, span))) < NO_WAY
        }
    return Distances(ground, to_goal)


@lru_cache(maxsize=8)
def _entries(field: Battlefield) -> Memo[Cell, tuple[list[Cell], list[float]]]:
    """Map each cell to those around it, and to what it costs to enter it from each."""

    def exits(cell: Cell) -> dict[tuple[int, int], float]:
        return _costs(plain_exits(field, cell)) if field.is_floor(cell) else {}

    def entries(cell: Cell) -> tuple[list[Cell], list[float]]:
        (x, y), nears = cell, field.around(cell)
        return nears, [costs[near].get((x - near.x, y - near.y), NO_WAY) for near in nears]

    costs = Memo(exits)
    return Memo(entries)


@lru_cache(maxsize=8192)
def _costs(exits: Sequence[Exit]) -> dict[tuple[int, int], float]:
    """Map each direction to its cost. Cells with like ground around them share the result."""
    return {
        (dx, dy): cost * (DIAGONAL if diagonal else 1) + CLIMB * bool(climb)
        for dx, dy, cost, diagonal, _, climb in exits
    }


@lru_cache(maxsize=8)
def floor_of(field: Battlefield) -> list[Cell]:
    return [cell for y in range(field.height) for x in range(field.width) if field.is_floor(cell := Cell(x, y))]


AVERAGE_PACE = 6
AVERAGE_RUN = 3


def walkable_cells(survey: Survey, figure: Figure, *, climbing: bool = False) -> list[Cell]:
    """List the cells that a figure could walk to once standing. Climbing costs the action, so it is optional.

    A way that gives an enemy a free attack is left out (G34).
    """
    try:
        require_move(game := survey.game, figure)
    except AgainstRules:
        return []
    upright = _upright(figure)
    reached = ways_within_pace(game, upright)
    if not climbing:
        return _free_cells(survey, figure, reached)
    pressed = is_pinned(game, figure)
    cells = reachable_cells(game, upright)
    return [cell for cell in cells if not (reached[cell].free_attacks if cell in reached else pressed)]


def is_pinned(game: Game, figure: Figure) -> bool:
    """Tell whether leaving would give an enemy a free attack."""
    return any(may_strike(foe, figure) for foe in enemies_in_melee(game, figure))


def runnable_cells(survey: Survey, figure: Figure) -> list[Cell]:
    """List the cells that a figure could run to with an average roll."""
    game, upright = survey.game, _upright(figure)
    if not may_run(game, upright) or not walkable_cells(survey, figure):
        return []
    return _free_cells(survey, figure, ways_within_pace(game, upright, run=True, roll=AVERAGE_RUN))


def door_ahead(survey: Survey, figure: Figure, to_goal: Distances) -> Cell | None:
    """Return a shut door on the figure's way that it can open now, if there is one."""
    door = door_beside(survey.field, footprint(survey.game, figure), to_goal)
    try:
        if door:
            require_door(survey.game, figure, door)
    except AgainstRules:
        return None
    return door


def door_beside(field: Battlefield, own: Footprint, to_goal: Distances) -> Cell | None:
    doors = (cell for cell in cells_around(field, own) if field.glyph(cell) == SHUT)
    through = ((door, spot) for door in doors for spot in spots_over(door, side_of(own)))
    return next((door for door, spot in through if to_goal[spot] <= to_goal[own[0]] - 1), None)


def search_distances(survey: Survey, figure: Figure) -> Distances:
    """Choose where to look for the enemy: first the middle of the field, then a new spot every few rounds."""
    field = survey.field
    leg = max(0, survey.round - 1) // (1 + max(field.width, field.height) // (2 * AVERAGE_PACE))
    within_reach = distances_to(field, figure.cell)
    spots = [cell for cell in floor_of(field) if within_reach[cell] < NO_WAY]
    if leg:
        return distances_for(survey, figure, (spots[crc32(f"{figure.id} {leg}".encode()) % len(spots)],))
    middle = min(spots, key=lambda cell: abs(2 * cell.x - field.width) + abs(2 * cell.y - field.height))
    return distances_for(survey, figure, (middle,))


def trail_distances(survey: Survey, figure: Figure) -> Distances | None:
    """Measure the walk to where able enemies were last seen, or once they are not there, to a nook nearby.

    It is None if none of those places is near.
    """
    game = survey.game
    if not (outlook := game.save and game.save.outlook):
        return None
    marks = [each for each in outlook.last_seen.values() if each.able]
    if to_warm := _within_leash(survey, figure, [each for each in marks if not each.cold]):
        return to_warm
    if not (around := _within_leash(survey, figure, marks)):
        return None
    near = {cell for each in marks for cell in _with_doors_open(survey.field).floor_within(cell_named(each.at), SEARCH)}
    nooks = [cell for cell in sorted(near) if outlook.sight[cell.y][cell.x] != "*" and around[cell] <= SEARCH]
    leg = survey.round // SEARCH_ROUNDS
    nook = min(nooks, key=lambda cell: crc32(f"{cell} {figure.id} {leg}".encode()), default=None)
    return distances_for(survey, figure, (nook,)) if nook else around


def _within_leash(survey: Survey, figure: Figure, marks: list[LastSeen]) -> Distances | None:
    near = tuple(cell for each in marks if distance(cell := cell_named(each.at), figure.cell) <= LEASH)
    to_goal = distances_for(survey, figure, near) if near else None
    return to_goal if to_goal and to_goal[figure.cell] <= LEASH else None


def _free_cells(survey: Survey, figure: Figure, reached: dict[Cell, Way]) -> list[Cell]:
    others = survey.spots_taken(figure)
    return [cell for cell, way in reached.items() if way.is_plain and way.before and cell not in others]


def _upright(figure: Figure) -> Figure:
    """Return a copy of the figure as it would be after `stand`."""
    if figure.posture == "standing":
        return figure
    turn = replace(figure.turn, spent=figure.turn.spent + GETTING_UP * (figure.posture == "prone"))
    return put({}, figure.id, replace(figure, posture="standing", turn=turn))
