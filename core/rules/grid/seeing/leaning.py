"""Leaning out from behind what hides a figure (G12)."""

from functools import lru_cache

from core.model.cell import Cell
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure, Lean, Posture
from core.rules.grid.actions import require_not_barred, require_turn
from core.rules.grid.field import Battlefield, field_of
from core.rules.grid.figures import occupied_cells
from core.rules.grid.footprints import Footprint, cells_around, footprint, nearest_cell
from core.rules.grid.seeing.cover import HEAD, HIDING_RISE, Stance, trace_line
from core.rules.grid.seeing.sight import Sight, room_to_lean
from core.rules.step import Step

CLIFF_RANGE = 10
"""On a map of levels 0 to 9, a cliff's edge hides nobody from further off than this."""


def ways_to_lean(game: Game, figure: Figure) -> tuple[list[Cell], list[Cell]]:
    """Return the cells that the figure could lean across and those it could lean into, refusing if there are none."""
    require_turn(game, figure)
    require_not_barred(game, figure, "act")
    field, cells = field_of(game), footprint(game, figure)
    rises, brinks = _rises_around(field, cells), {cell for here in cells for cell in _cliff_edges(field, here)}
    over = [cell for cell, rise in rises.items() if HIDING_RISE[figure.posture] <= rise <= HEAD or cell in brinks]
    taken = {*cells, *occupied_cells(game, figure)}
    room = [cell for here in cells for cell in room_to_lean(field, here, taken)]
    out_to = room if max([0, *rises.values()]) > HEAD else []
    if not over and not out_to:
        raise AgainstRules("sight.cannot-lean", "G12", who=figure)
    return over, out_to


def lean(step: Step, figure: Figure) -> None:
    _lean_out(step, figure, *ways_to_lean(step.game, figure))


def lean_for(step: Step, figure: Figure, seen: Sight) -> None:
    """Lean out the one way that this line needs, if it needs any."""
    if seen.needs_lean:
        _lean_out(step, figure, seen.line.lean_over, seen.lean_out_to)


def duck(step: Step, figure: Figure, before: Posture) -> None:
    """One who has attacked in this turn is still seen across whatever his lower posture would newly hide him behind."""
    if figure.turn.used:
        rises = _rises_around(field_of(step.game), footprint(step.game, figure)).items()
        if over := [cell for cell, rise in rises if HIDING_RISE[figure.posture] <= rise < HIDING_RISE[before]]:
            _lean_out(step, figure, over, [])


@lru_cache(maxsize=1024)
def _rises_around(field: Battlefield, cells: Footprint) -> dict[Cell, int]:
    return {cell: field.level(cell) - field.level(nearest_cell(cells, cell)) for cell in cells_around(field, cells)}


def _cliff_edges(field: Battlefield, here: Cell) -> set[Cell]:
    """Return the cells next to this one that hide a figure from somewhere far below, whatever its posture (G11)."""
    below = (cell for cell in field.floor_within(here, CLIFF_RANGE) if field.level(here) - field.level(cell) >= HEAD)
    lines = (trace_line(field, Stance(here), Stance(cell)) for cell in below)
    return {cell for line in lines if not line.blocked_by for cell in line.lean_over}


def _lean_out(step: Step, figure: Figure, over: list[Cell], out_to: list[Cell]) -> None:
    """Lean out these ways, as well as any that the figure leans already."""
    before = figure.lean or Lean()
    figure.lean = Lean(over=sorted({*before.over, *map(str, over)}), out_to=sorted({*before.out_to, *map(str, out_to)}))
    if over:
        step.tell("sight.leans-over", "G12", who=figure, cells=over)
    if out_to:
        step.tell("sight.leans-round", "G12", who=figure, cells=out_to)
