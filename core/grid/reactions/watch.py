"""Overwatch (G16)."""

from collections.abc import Callable

from core.errors import AgainstRules
from core.grid.actions import require_action, take_action
from core.grid.attacking.attacks import resolve
from core.grid.field import SHUT, distance, field_of
from core.grid.figures import enemies
from core.grid.previews.wording import previewing
from core.grid.reactions.openings import is_steady, opening
from core.grid.seeing.ambush import is_hidden_from, spring
from core.grid.seeing.light import can_make_out
from core.grid.seeing.sight import sight_of
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import say
from core.model.preview import Aims, Preview
from core.sides import allied
from core.step import Step


def line_to_watch(game: Game, cell: Cell, end: Cell | None) -> list[Cell]:
    """The cells of G10's line that somebody could enter, if need be by opening a door."""
    field, end = field_of(game), end or cell
    field.require(cell)
    field.require(end)
    cells = dict.fromkeys([cell, *field.line(cell, end), end])
    return [each for each in cells if field.is_floor(each) or field.glyph(each) == SHUT]


def cells_in_sight(game: Game, figure: Figure, cells: list[Cell]) -> list[Cell]:
    """It refuses if there are none."""
    others = [cell for cell in cells if cell != figure.cell]
    seen = [cell for cell in others if sight_of(game, figure, cell).visible and can_make_out(game, figure, cell)]
    if not seen:
        raise AgainstRules("watch.unseen", "G16", who=figure)
    return seen


def watch(step: Step, figure: Figure, cell: Cell, end: Cell | None = None) -> None:
    require_action(step.game, figure)
    cells = line_to_watch(step.game, cell, end)
    cells_in_sight(step.game, figure, cells)
    take_action(figure)
    figure.turn.alert.watching = [str(each) for each in cells]
    step.tell("watch.watches", "G16", who=figure)
    key = "watch.line" if len(cells) > 1 else "watch.cell"
    step.tell(key, "G16", to=figure.side, who=figure, cell=cells[0], end=cells[-1])


def watchers_of(game: Game, figure: Figure, cell: Cell) -> list[Figure]:
    """Those of its enemies who would know if it entered."""
    name = str(cell)
    watching = [other for other in game.figures.values() if name in other.turn.alert.watching]
    hostile = [other for other in watching if not allied(game, figure.side, other.side) and is_steady(game, other)]
    return [other for other in hostile if not is_hidden_from(game, figure, other)]


def overwatch(step: Step, mover: Figure, halt: Callable[[], None]) -> None:
    """It has just entered its cell. A watcher who cannot attack it there goes on watching."""
    game = step.game
    for watcher in watchers_of(game, mover, mover.cell):
        if planned := opening(game, watcher, mover, melee=False) or opening(game, watcher, mover, melee=True):
            halt()
            watcher.turn.alert.watching = []
            spring(step, watcher)
            step.tell("watch.interrupts", "G16", who=watcher, target=mover, cell=mover.cell)
            resolve(step, planned)


def drop_watches(step: Step) -> None:
    """Of those who are Shaken or put out."""
    for figure in step.game.figures.values():
        if figure.turn.alert.watching and not is_steady(step.game, figure):
            figure.turn.alert.watching = []
            step.tell("watch.lost", "G16", to=figure.side, who=figure)


def aims(game: Game, figure: Figure) -> Aims:
    """The cursor starts toward the nearest enemy."""
    require_action(game, figure)
    field = field_of(game)
    nearest = min(enemies(game, figure), key=lambda enemy: distance(enemy.cell, figure.cell), default=None)
    toward = field.line(figure.cell, nearest.cell) if nearest else []
    seen = [cell for cell in toward if sight_of(game, figure, cell).visible]
    return Aims([f"@{cell}" for cell in seen[-1:]])


def preview(game: Game, figure: Figure, cell: Cell, end: Cell | None = None) -> Preview:
    with previewing() as shown:
        shown.area = line_to_watch(game, cell, end)
        require_action(game, figure)
        seen = cells_in_sight(game, figure, shown.area)
        shown.says.append(say("watch.would-watch", n=len(shown.area), seen=len(seen)))
    return shown
