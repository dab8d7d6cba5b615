"""Leaning out from behind what hides a figure (G12)."""

from core.errors import AgainstRules
from core.grid.actions import require_turn
from core.grid.field import field_of
from core.grid.figures import taken
from core.grid.seeing.cover import HEAD, HIDING_RISE
from core.grid.seeing.sight import Sight, room_to_lean
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure, Lean
from core.step import Step


def ways_to_lean(game: Game, figure: Figure) -> tuple[list[Cell], list[Cell]]:
    """The cells that it could lean across, and those that it could lean into. It refuses if there are none."""
    require_turn(game, figure)
    field, here = field_of(game), figure.cell
    rises = {cell: field.level(cell) - field.level(here) for cell in field.around(here)}
    over = [cell for cell, rise in rises.items() if HIDING_RISE[figure.posture] <= rise <= HEAD]
    out_to = room_to_lean(field, here, taken(game, figure)) if max([0, *rises.values()]) > HEAD else []
    if not over and not out_to:
        raise AgainstRules("sight.cannot-lean", "G12", who=figure)
    return over, out_to


def lean(step: Step, figure: Figure) -> None:
    _lean_out(step, figure, *ways_to_lean(step.game, figure))


def lean_for(step: Step, figure: Figure, seen: Sight) -> None:
    """The one way that this line needs, if it needs any."""
    if seen.needs_lean:
        _lean_out(step, figure, seen.line.lean_over, seen.lean_out_to)


def _lean_out(step: Step, figure: Figure, over: list[Cell], out_to: list[Cell]) -> None:
    """These ways, as well as those that it leans already."""
    before = figure.lean or Lean()
    figure.lean = Lean(over=sorted({*before.over, *map(str, over)}), out_to=sorted({*before.out_to, *map(str, out_to)}))
    if over:
        step.tell("sight.leans-over", "G12", who=figure, cells=over)
    if out_to:
        step.tell("sight.leans-round", "G12", who=figure, cells=out_to)
