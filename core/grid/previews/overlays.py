"""What a flat map cannot show of a figure: what it sees, and where it would be under fire (G11-G14)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from core.grid.attacking.weapons import weapons_of
from core.grid.field import Field, distance, field_of
from core.grid.figures import enemies, taken
from core.grid.moving.pace import pace_of
from core.grid.seeing.cover import Stance
from core.grid.seeing.light import can_make_out
from core.grid.seeing.sight import map_cover, sight_between, stance_of
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say

FARTHEST = 24
"""It bounds the work on a map of any size. `sight` answers for a cell beyond it."""


class Lookout(NamedTuple):
    cells: dict[Cell, str]  # the sign of each
    signs: tuple[str, ...]
    says: Phrase


def sight(game: Game, figure: Figure) -> Lookout:
    """Where it would see one who stood there, leaning out if need be."""
    field, eye, others = field_of(game), stance_of(game, figure), taken(game, figure)
    cells = {}
    for cell in _floor_within(field, eye.cell, FARTHEST):
        mark = stance_of(game, others[cell]) if cell in others else Stance(cell)
        seen = sight_between(field, eye, mark, others)
        if seen.visible and can_make_out(game, figure, cell):
            cells[cell] = "half-seen" if seen.cover or map_cover(game, cell) else "seen"
    return Lookout(cells, ("seen", "half-seen"), say("lookout.sight", who=figure, n=FARTHEST))


def fire(game: Game, figure: Figure) -> Lookout:
    """The worst that a known enemy could do from where he is, to each cell within its Pace."""
    field, others = field_of(game), taken(game, figure)
    known = [each for each in enemies(game, figure) if not each.hidden]
    known.sort(key=lambda each: distance(each.cell, figure.cell))
    shooters = [(each, stance_of(game, each), reach) for each in known if (reach := _longest_range(game, each))]

    def danger(cell: Cell) -> str:
        mark, worst = Stance(cell, figure.posture), "safe"
        for enemy, eye, reach in shooters:
            if distance(eye.cell, cell) <= reach:
                seen = sight_between(field, eye, mark, others)
                if seen.visible and can_make_out(game, enemy, cell):
                    if not seen.cover:
                        return "sheltered" if map_cover(game, cell) else "exposed"
                    worst = "sheltered"
        return worst

    near = _floor_within(field, figure.cell, pace_of(game, figure))
    cells = {cell: danger(cell) for cell in near if cell not in others}
    return Lookout(cells, ("exposed", "sheltered", "safe"), say("lookout.fire", who=figure))


OVERLAYS: dict[str, Callable[[Game, Figure], Lookout]] = {"sight": sight, "fire": fire}


def _longest_range(game: Game, figure: Figure) -> int:
    return max((weapon.range[-1] for weapon in weapons_of(game, figure) if weapon.range), default=0)


def _floor_within(field: Field, centre: Cell, radius: int) -> Iterator[Cell]:
    for y in range(max(0, centre.y - radius), min(field.height, centre.y + radius + 1)):
        for x in range(max(0, centre.x - radius), min(field.width, centre.x + radius + 1)):
            if distance(cell := Cell(x, y), centre) <= radius and field.is_floor(cell):
                yield cell
