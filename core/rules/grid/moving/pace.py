"""How far a figure may go in its turn (G6, G7, G9)."""

from collections.abc import Iterable

from core.model.cell import Cell
from core.model.errors import forbid
from core.model.game import Game
from core.model.grid import Figure, Posture
from core.rules.characters.character import character
from core.rules.grid.field import field_of
from core.rules.grid.footprints import footprint
from core.rules.grid.moving.gaits import WALKING, Gait, paces_of

CRAWL = 2


def gaits_of(game: Game, figure: Figure, posture: Posture | None = None) -> dict[Gait, int]:
    """Give the figure's ways of moving, the fastest first. One that crouches or lies can only go on foot."""
    who = character(game, figure)
    return paces_of(who) if (posture or figure.posture) == "standing" else {WALKING: who.pace}


def pace_of(game: Game, figure: Figure, posture: Posture | None = None, gait: Gait | None = None) -> int:
    """Return the figure's Pace without a run. The defaults are its present posture, and its best gait where it is."""
    paces = gaits_of(game, figure, posture)
    if gait not in paces:
        gait = next(each for each in paces if not each.needs_water or is_in_water(game, figure, [figure.cell]))
    pace = paces[gait]
    if (posture := posture or figure.posture) != "standing":
        pace = pace // 2 if posture == "crouching" else min(pace, CRAWL)
    return max(1, pace // 2 if figure.shaken and game.options.shaken_pace == "half" else pace)


def is_in_water(game: Game, figure: Figure, spots: Iterable[Cell]) -> bool:
    return not field_of(game).rough.isdisjoint(cell for spot in spots for cell in footprint(game, figure, spot))


def pace_left(
    game: Game, figure: Figure, posture: Posture | None = None, *, run: int | None = None, gait: Gait | None = None
) -> int:
    """Return the Pace left this turn, with the running die as it fell, or as if it gave `run`."""
    turn = figure.turn
    if turn.done == "moving":
        return 0
    can_run = not figure.shaken and (posture or figure.posture) != "prone"
    extra = (turn.run if run is None else run) or 0
    return max(0, pace_of(game, figure, posture, gait) + (extra if can_run else 0) - turn.spent)


def pace_at_best(game: Game, figure: Figure, mod: int = 0, gait: Gait | None = None) -> int:
    """Return the Pace that a run could leave, assuming the best roll if the die is yet to fall."""
    runner = character(game, figure)
    die = runner.running_die
    return pace_left(
        game, figure, run=runner.run_of(die.sides + die.plus + mod) if figure.turn.run is None else None, gait=gait
    )


def require_pace(game: Game, figure: Figure, cost: int, rule: str, posture: Posture | None = None) -> None:
    if cost > (left := pace_left(game, figure, posture)):
        forbid("move.no-pace", rule, who=figure, cost=cost, left=left)
