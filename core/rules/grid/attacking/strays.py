"""Shots that go astray, and who is in their way (G22)."""

from functools import lru_cache

from core.model.cell import Cell
from core.model.events import Roll
from core.model.game import Game
from core.model.grid import Figure
from core.rules.characters.character import status_of
from core.rules.grid.field import Battlefield, field_of
from core.rules.grid.footprints import Footprint, cells_around, figures_in
from core.rules.grid.seeing.sight import Sight


def bystanders(game: Game, figure: Figure, target: Figure | Cell, seen: Sight) -> list[Figure]:
    """List the able figures that stand by the line of fire."""
    ends = seen.footprints or ((seen.eye.cell,), (seen.mark.cell,))
    cells = by_the_line(field_of(game), *ends, seen.line.start, seen.line.end)
    near = [each for each in figures_in(game, cells) if each is not figure and each is not target]
    return [each for each in near if status_of(game, each) == "ok"]


@lru_cache(maxsize=4096)
def by_the_line(field: Battlefield, shooter: Footprint, mark: Footprint, start: Cell, end: Cell) -> frozenset[Cell]:
    """Find the cells on the line, next to the mark, or next to the line and not to the shooter.

    The line may start or end beside one who leans out.
    """
    line = field.line(start, end)
    beside = {near for cell in line for near in cells_around(field, (cell,))} - {
        *shooter,
        *cells_around(field, shooter),
    }
    return frozenset({*line, *beside, *mark, *cells_around(field, mark)})


def goes_astray(made: Roll, die: int, strays_on: int, hits: bool) -> bool:
    """The skill die's own face decides, unless the Wild Die took its place and hit."""
    face = sum(made.faces[die])
    return face <= strays_on and not (hits and made.naturals[die] > face)
