"""Putting a figure on a cell or a squad in a zone. It costs no Pace, and draws no fire and springs no trap."""

from core.character import character
from core.errors import AgainstRules
from core.grid.field import field_of
from core.grid.figures import put_at, taken
from core.model.base import Named
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure
from core.model.preview import Preview
from core.model.war import Squad, Zone
from core.step import Step
from core.war.fight import fight_of
from core.war.squads import enter
from core.zoom.ground import spreading


def place(step: Step, piece: Named, where: Cell | Zone) -> None:
    if isinstance(piece, Figure) and isinstance(where, Cell):
        # The first of a list takes the cell, and the others stand round it.
        follows = any(event.type == "placed" for event in step.events)
        put_at(piece, _spot(step.game, piece, where, or_near=follows))
        step.tell("hand.placed", "GM", who=piece, where=piece.cell)
    elif isinstance(piece, Squad) and isinstance(where, Zone):
        if fight := fight_of(step.game, piece):
            raise AgainstRules("cannot.fighting", "W25", squad=piece, enemy=fight.opponent(piece))
        piece.work = piece.work if piece.zone == where.id else None
        enter(step, piece, where.id)
        step.tell("hand.placed", "GM", who=piece, where=where)
    else:
        raise AgainstRules("hand.wrong-place", "GM", who=piece)


def place_preview(game: Game, piece: Named, where: Cell | Zone) -> Preview:
    return Preview(area=[where]) if isinstance(where, Cell) else Preview(path=[where.id])


def zones_for(game: Game, piece: Named) -> list[str]:
    return [*game.zones] if isinstance(piece, Squad) else []


def _spot(game: Game, figure: Figure, cell: Cell, *, or_near: bool) -> Cell:
    field = field_of(game)
    field.require(cell)
    if not field.is_floor(cell):
        raise AgainstRules("hand.no-floor", "G4", cell=cell)
    others = taken(game, figure) if character(game, figure).able else {}
    free = next((each for each in (spreading(field, cell) if or_near else [cell]) if each not in others), None)
    if free is None:
        raise AgainstRules("hand.cell-taken", "G6", cell=cell, other=others[cell])
    return free
