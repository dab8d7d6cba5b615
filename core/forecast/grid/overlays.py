"""What a flat map cannot show of a figure: what it sees, and where it would be under fire (G11-G14)."""

from collections.abc import Callable
from typing import NamedTuple

from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.rules.grid.attacking.weapons import longest_range, weapons_of
from core.rules.grid.field import distance, field_of
from core.rules.grid.figures import enemies, occupied_cells
from core.rules.grid.moving.pace import pace_of
from core.rules.grid.seeing.cover import Stance
from core.rules.grid.seeing.sight import (
    Sight,
    best_line,
    can_make_out,
    lit_for,
    map_cover,
    sheltered_cells,
    sight_between,
    stances_of,
)
from core.rules.grid.seeing.strangers import is_guess

FARTHEST = 24
"""This bounds an overlay's work on a map of any size. The `sight` command answers for a cell beyond it."""


class GridOverlay(NamedTuple):
    cells: dict[Cell, str]  # Each cell is marked with one of the signs.
    signs: tuple[str, ...]
    says: Phrase


def sight(game: Game, figure: Figure) -> GridOverlay:
    """Mark the cells where the figure would see someone standing, leaning out if need be."""
    field, eyes, others = field_of(game), stances_of(game, figure), occupied_cells(game, figure)
    sheltered, cells = sheltered_cells(game), {}
    for cell in lit_for(game, figure, field.floor_within(figure.cell, FARTHEST)):
        mark = (
            next(each for each in stances_of(game, others[cell]) if each.cell == cell)
            if cell in others
            else Stance(cell)
        )
        line = best_line(field, eyes[0], mark, others)
        for eye in eyes[1:]:
            if line.blocked_by or line.cover:
                line = min(
                    line, best_line(field, eye, mark, others), key=lambda each: (bool(each.blocked_by), each.cover)
                )
        if not line.blocked_by:
            ducks = mark.posture != "standing" and Sight(eyes[0], mark, line, options=game.options).cover
            cells[cell] = "half-seen" if line.cover or cell in sheltered or ducks else "seen"
    return GridOverlay(cells, ("seen", "half-seen"), say("lookout.sight", who=figure, n=FARTHEST))


def fire(game: Game, figure: Figure) -> GridOverlay:
    """Mark each cell within the figure's Pace by the worst that a known enemy could do to it from where he is."""
    field, others = field_of(game), occupied_cells(game, figure)
    known = [each for each in enemies(game, figure) if not each.hidden]
    known.sort(key=lambda each: distance(each.cell, figure.cell))
    shooters = [(each, eye, reach) for each in known if (reach := _reach(game, each)) for eye in stances_of(game, each)]
    options = game.options

    def danger(cell: Cell) -> str:
        mark, worst = Stance(cell, figure.posture), "safe"
        for enemy, eye, reach in shooters:
            if distance(eye.cell, cell) <= reach:
                seen = sight_between(field, eye, mark, others)
                seen.options = options
                if seen.visible and can_make_out(game, enemy, cell):
                    if not seen.cover:
                        return "sheltered" if map_cover(game, cell) else "exposed"
                    worst = "sheltered"
        return worst

    near = field.floor_within(figure.cell, pace_of(game, figure))
    cells = {cell: danger(cell) for cell in near if cell not in others}
    return GridOverlay(cells, ("exposed", "sheltered", "safe"), say("lookout.fire", who=figure))


def _reach(game: Game, enemy: Figure) -> int:
    """A stranger who has shown no weapon may have any (X5)."""
    return FARTHEST if is_guess(game, enemy, "dice") and not weapons_of(game, enemy) else longest_range(game, enemy)


OVERLAYS: dict[str, Callable[[Game, Figure], GridOverlay]] = {"sight": sight, "fire": fire}
