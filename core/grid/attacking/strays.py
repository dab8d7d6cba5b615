"""Shots that go astray, and who is in their way (G22)."""

from core.characters.character import character
from core.grid.field import field_of
from core.grid.seeing.sight import Sight
from core.model.cell import Cell
from core.model.events import Roll
from core.model.game import Game
from core.model.grid import Figure


def bystanders(game: Game, figure: Figure, target: Figure | Cell, seen: Sight) -> list[Figure]:
    """The able ones on the line or next to the target."""
    field = field_of(game)
    cells = {*field.line(seen.line.start, seen.line.end), *field.around(seen.mark.cell)}
    near = (each for each in game.figures.values() if each.cell in cells and each is not figure and each is not target)
    return [each for each in near if character(game, each).able]


def goes_astray(made: Roll, die: int, strays_on: int, hits: bool) -> bool:
    """By the skill die's own face, unless the Wild Die took its place and hit."""
    face = sum(made.faces[die])
    return face <= strays_on and not (hits and made.naturals[die] > face)
