"""Who is on the field, where, and within reach of whom (G13)."""

from collections import deque
from functools import lru_cache
from itertools import combinations

from core.model.base import Named
from core.model.cell import Cell
from core.model.errors import AgainstRules
from core.model.game import Game, allied
from core.model.grid import Figure
from core.rules.characters.character import status_of
from core.rules.grid.field import Battlefield, distance, field_of
from core.rules.grid.footprints import (
    Footprint,
    figures_in,
    figures_near,
    footprint,
    full_span,
    gap,
    has_room,
    large_figures,
    span_of,
    spots_over,
    top_lefts,
)

MELEE_LEVELS = 2


@lru_cache(maxsize=8192)
def in_melee_reach(field: Battlefield, a: Cell, b: Cell, reach: int = 0) -> bool:
    """Melee does not reach across a wall, nor over more than 2 levels of height."""
    if distance(a, b) > 1 + reach:
        return False
    low, top = sorted((field.level(a), field.level(b)))
    return top - low <= MELEE_LEVELS and not field.line(a, b, top + MELEE_LEVELS)


@lru_cache(maxsize=4096)
def cells_in_reach(field: Battlefield, cells: Footprint) -> frozenset[Cell]:
    return frozenset(cell for at in cells for cell in (at, *field.around(at)) if in_melee_reach(field, at, cell))


def reaches(field: Battlefield, ours: Footprint, theirs: Footprint, reach: int = 0) -> bool:
    """Tell whether any cell of one footprint is within melee reach of any cell of the other."""
    return gap(ours, theirs) <= 1 + reach and any(in_melee_reach(field, a, b, reach) for a in ours for b in theirs)


def within_reach(game: Game, figure: Figure, other: Figure, reach: int = 0) -> bool:
    return reaches(field_of(game), footprint(game, figure), footprint(game, other), reach)


def adjacent_figures(game: Game, figure: Figure) -> list[Figure]:
    """List the able figures within melee reach of this one, friend or foe."""
    if (near := able_near(game, figure, 1)) == [figure]:
        return []
    cells = cells_in_reach(field_of(game), footprint(game, figure))
    return [other for other in near if other is not figure and not cells.isdisjoint(footprint(game, other))]


def enemies_in_melee(game: Game, figure: Figure) -> list[Figure]:
    """List the enemies that the figure is in melee with, leaving out any who still hide."""
    near = adjacent_figures(game, figure)
    return near and [other for other in near if not other.hidden and not allied(game, figure.side, other.side)]


OFF_THE_FIELD = ("fled", "out", "captured")


def present(game: Game) -> list[Figure]:
    return [figure for figure in game.figures.values() if status_of(game, figure) not in OFF_THE_FIELD]


def able(game: Game) -> list[Figure]:
    """Every move asks this of the whole field, so `status_of` is spelt out."""
    hero = game.heroes.get
    return [each for key, each in game.figures.items() if (hero(each.sheet or key) or each).status == "ok"]


def sides_standing(game: Game) -> list[str]:
    standing = {figure.side for figure in able(game)}
    return [side for side in game.sides if side in standing]


def is_decided(game: Game) -> bool:
    return all(allied(game, *pair) for pair in combinations(sides_standing(game), 2))


def able_near(game: Game, figure: Figure, steps: int) -> list[Figure]:
    """List at least the able figures that this one could meet in so many steps."""
    hero = game.heroes.get
    return [each for each in figures_near(game, figure, steps) if (hero(each.sheet or each.id) or each).status == "ok"]


def enemies(game: Game, figure: Figure, among: list[Figure] | None = None) -> list[Figure]:
    """List the figure's able enemies, on the whole field or `among` some able figures."""
    hostile = [side for side in game.sides if side != figure.side and not allied(game, figure.side, side)]
    return [other for other in (able(game) if among is None else among) if other.side in hostile]


def followers_of(game: Game, leader: Figure) -> list[Figure]:
    """List the friends who follow a figure in free time, and those who follow them (X1)."""
    party, behind = [leader], [each for each in game.figures.values() if each.follows and each is not leader]
    for ahead in party:
        party += [each for each in behind if each.follows == ahead.id and allied(game, each.side, ahead.side)]
    return party[1:]


def occupied_cells(game: Game, figure: Figure | None = None, among: list[Figure] | None = None) -> dict[Cell, Figure]:
    """Map the cells of the able figures, but for this one, to those figures. `among` is as for `enemies`."""
    filled: dict[Cell, Figure] = {}
    for other in large_figures(game):
        if other is not figure and status_of(game, other) == "ok":
            filled |= dict.fromkeys(footprint(game, other), other)
    others = [other for other in (able(game) if among is None else among) if other is not figure]
    filled.update(zip(top_lefts(others), others, strict=True))
    return filled


def taken_spots(game: Game, figure: Figure, occupied: dict[Cell, Figure] | None = None) -> dict[Cell, Figure]:
    """Map the spots at which the figure would overlap another to that other."""
    span, occupied = full_span(game, figure), occupied_cells(game, figure) if occupied is None else occupied
    if span == 1:
        return occupied
    over = ((spot, cell) for cell in occupied for spot in spots_over(cell, span))
    return {spot: occupied[cell] for spot, cell in over if cell in footprint(game, figure, spot)}


def require_room(field: Battlefield, who: Named, spot: Cell, span: int) -> None:
    if not has_room(field, spot, span):
        raise AgainstRules("move.no-room", "M13", who=who, cell=spot, span=span)


def figure_at(game: Game, cell: Cell) -> Figure | None:
    """Return the figure on a cell, preferring an able one who stands over the fallen."""
    there = [figure for figure in figures_in(game, (cell,)) if status_of(game, figure) not in OFF_THE_FIELD]
    return max(there, key=lambda figure: status_of(game, figure) == "ok", default=None)


def nearest_free(game: Game, figure: Figure) -> Cell | None:
    """Find the nearest free cell, starting with the figure's own. It crosses no wall, and prefers level ground."""
    field, others, span = field_of(game), taken_spots(game, figure), span_of(game, figure)
    own = field.level(figure.cell)
    queue, seen = deque([figure.cell]), {figure.cell}
    while queue:
        cell = queue.popleft()
        if cell not in others and (cell == figure.cell or has_room(field, cell, span)):
            return cell
        fresh = [near for near in field.beside(cell) if near not in seen and field.is_floor(near)]
        seen.update(fresh)
        queue += sorted(fresh, key=lambda near: abs(field.level(near) - own))
    return None


def put_at(figure: Figure, cell: Cell) -> None:
    figure.at, figure.lean, figure.climb = str(cell), None, None
