"""Getting a figure to a cell: where to look for the enemy, standing up, doors, and walking or running."""

from zlib import crc32

from msgspec.structs import replace

from core.autopilot.grid.distances import NO_WAY, Distances, distances_for, distances_to, floor_of, with_doors_open
from core.autopilot.grid.survey import Survey
from core.model.base import put
from core.model.cell import Cell, cell_named
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure
from core.model.knowledge import LastSeen
from core.rules.grid.actions import require_move
from core.rules.grid.field import SHUT, Battlefield, distance
from core.rules.grid.figures import enemies_in_melee
from core.rules.grid.footprints import Footprint, cells_around, footprint, side_of, spots_over
from core.rules.grid.moving.movement import require_door
from core.rules.grid.moving.paths import Way
from core.rules.grid.moving.postures import GETTING_UP
from core.rules.grid.moving.routes import may_run, reachable_cells, ways_within_pace
from core.rules.grid.reactions.free_attacks import may_strike

LEASH = 24
"""In fog, a figure does not set out for an enemy who is further off than this on foot."""
SEARCH = 10
"""A figure that finds nobody where an enemy was last seen looks about this far from there, on foot."""
SEARCH_ROUNDS = 3
"""It keeps to one line of search for so many rounds, so that it gets somewhere."""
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
    near = {cell for each in marks for cell in with_doors_open(survey.field).floor_within(cell_named(each.at), SEARCH)}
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
