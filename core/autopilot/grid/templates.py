"""Where a template is worth aiming, be it a grenade's, a breath's or a power's (G27)."""

from itertools import combinations
from typing import Literal

from core.autopilot.grid.fighter import Fighter
from core.autopilot.grid.survey import Survey
from core.model.cell import Cell
from core.model.sheets import Size
from core.rules.grid.attacking.templates import RADIUS, circle, cone
from core.rules.grid.footprints import figures_in, footprint, nearest_cell


def aiming_points(
    survey: Survey, me: Fighter, blast: Literal[Size, "cone"], foes: list[Fighter], *, margin: int
) -> list[Cell]:
    """List cells at an enemy or between two that catch no friend, those that catch the most enemies first.

    A round template keeps `margin` cells clear of friends, in case it deviates.
    """
    game, own = survey.game, footprint(survey.game, me.figure)

    def under(cell: Cell, wider: int) -> set[Cell]:
        if blast == "cone":
            return {*cone(survey.field, nearest_cell(own, cell), cell)}.difference(own)
        return {*circle(survey.field, cell, RADIUS[blast] + wider)}

    cells = [foe.cell for foe in foes]
    cells += [Cell((a.x + b.x) // 2, (a.y + b.y) // 2) for a, b in combinations(cells, 2)]
    cells = [cell for cell in dict.fromkeys(cells) if cell not in own and survey.field.is_floor(cell)]
    enemies = {cell: enemy.id for enemy in survey.theirs for cell in footprint(game, enemy)}
    caught = {cell: len({enemies[each] for each in under(cell, 0) & enemies.keys()}) for cell in cells}
    ranked = sorted(filter(caught.__getitem__, cells), key=lambda cell: -caught[cell])
    return [cell for cell in ranked if not survey.has_friend_among(figures_in(game, under(cell, margin)))]
