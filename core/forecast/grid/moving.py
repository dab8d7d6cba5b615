"""A move before Enter: its way, its cost and its dangers; and all else that spends the turn's Pace."""

from collections.abc import Sequence
from itertools import pairwise

from core.forecast.grid.phrases import previewing
from core.forecast.odds.wording import listed
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure, Posture
from core.model.phrase import Phrase, say
from core.model.preview import Odds, Place, Preview
from core.rules.characters.character import Character, character
from core.rules.dice.odds import percent
from core.rules.grid.actions import (
    extra_action_penalty,
    multi_action_penalties,
    require_run,
    require_undeclared,
    require_within_limit,
    running_penalty,
)
from core.rules.grid.attacking.openings import on_guard_against, strikes_first
from core.rules.grid.field import SHUT, field_of
from core.rules.grid.footprints import footprint
from core.rules.grid.moving.gaits import WALKING
from core.rules.grid.moving.movement import DOOR_COST, require_door, rises
from core.rules.grid.moving.pace import pace_left
from core.rules.grid.moving.postures import GETTING_UP, require_posture
from core.rules.grid.moving.routes import plan_move
from core.rules.grid.reactions.free_attacks import left_behind, slip_chances
from core.rules.grid.reactions.watch import exposed_cells, overwatch_warnings
from core.rules.grid.seeing.ambush import is_hidden_from
from core.rules.grid.whose_turn import is_free_time


def move_preview(game: Game, figure: Figure, cells: list[Cell], run: bool = False, mod: int = 0) -> Preview:
    with previewing() as shown:
        route = plan_move(game, figure, cells, run, mod)
        shown.path = [stride.cell for stride in route.strides]
        if route.refusal:
            raise route.refusal
        if len(filled := [*footprint(game, figure, route.strides[-1].cell)]) > 1:
            shown.area = [cell for cell in filled if cell not in footprint(game, figure)]
        if is_free_time(game):
            shown.says.append(say("roam.would-walk", n=len(route.strides)))
            return shown
        left = pace_left(game, figure, gait=route.gait)
        shown.pace = None if route.haul else (route.cost, left)
        if route.haul:
            shown.says.append(say("move.would-haul", n=route.haul, of=route.strides[-1].climb))
        elif run and figure.turn.run is None:
            die, short = str(character(game, figure).running_die), max(0, route.cost - left)
            penalty = running_penalty(game, figure)
            shown.odds = _gets_there(character(game, figure), short, mod) if short else None
            shown.says.append(say("move.would-run", cost=route.cost, left=left, die=die, n=short, penalty=penalty))
        else:
            shown.says.append(say("move.would-cost", cost=route.cost, left=left))
        if route.gait != WALKING:
            shown.says.append(say("move.would-use-gait", gait=say(f"gait.{route.gait.name}")))
        if any(stride.climb for stride in route.strides):
            shown.dangers.append(say("move.would-climb"))
        shown.dangers += dangers(game, figure, [stride.cell for stride in route.strides])
    return shown


def _gets_there(runner: Character, needs: int, mod: int) -> Odds:
    """A running die does not ace (G7)."""
    die = runner.running_die
    runs = [runner.run_of(face + die.plus + mod) for face in range(1, die.sides + 1)]
    chances = {"arrives": sum(cells >= needs for cells in runs) / die.sides}
    return Odds([listed(chances)], {}, chances)


def dangers(game: Game, figure: Figure, path: Sequence[Place]) -> list[Phrase]:
    """Warn of the free attacks and the overwatch that the path is known to run into (G16, G34)."""
    strikers, cells = dict[str, Figure](), [cell for cell in path if isinstance(cell, Cell)]
    for here, there in pairwise([figure.cell, *cells]):
        for enemy in left_behind(game, figure, here, there):
            if not is_hidden_from(game, enemy, figure):
                strikers[enemy.id] = enemy
    struck = _withdrawing(game, figure, [*strikers.values()]) if strikers else []
    steps = [*pairwise([figure.cell, *cells])]
    guards = (each for each in on_guard_against(game, figure) if not is_hidden_from(game, each, figure))
    if met := [each for each in guards if any(strikes_first(game, each, figure, *stride) for stride in steps)]:
        struck.append(say("feat.would-meet", figures=met))
    crossed = [cell for spot in cells for cell in footprint(game, figure, spot)]
    return [*struck, *overwatch_warnings(game, figure, crossed)]


def _withdrawing(game: Game, figure: Figure, strikers: list[Figure]) -> list[Phrase]:
    match slip_chances(game, figure):
        case []:
            return [say("react.would-withdraw", figures=strikers)]
        case [(n, _)]:
            return [say("feat.would-slip", figures=strikers, n=n)] if n < len(strikers) else []
        case chances:
            return [say("feat.may-slip", figures=strikers, p=percent(1 - chances[0][1]))]


def door_preview(game: Game, figure: Figure, cell: Cell) -> Preview:
    with previewing() as shown:
        require_door(game, figure, cell)
        opens = field_of(game).glyph(cell) == SHUT
        shown.says.append(say("move.would-open" if opens else "move.would-shut"))
        if is_free_time(game):
            return shown
        shown.says.append(say("move.would-cost", cost=DOOR_COST, left=pace_left(game, figure)))
        if opens:
            shown.dangers = overwatch_warnings(game, figure, [cell])
    return shown


def posture_preview(game: Game, figure: Figure, posture: Posture) -> Preview:
    with previewing() as shown:
        require_posture(game, figure, posture)
        if figure.posture == "prone" and not is_free_time(game):
            shown.says.append(say("move.would-cost", cost=GETTING_UP, left=pace_left(game, figure, "standing")))
        if rises(figure.posture, posture):
            shown.dangers = overwatch_warnings(game, figure, exposed_cells(game, figure))
    return shown


def declare_preview(game: Game, figure: Figure, actions: int, run: bool = False) -> Preview:
    with previewing() as shown:
        require_undeclared(game, figure)
        require_within_limit(game, figure, actions)
        if run:
            require_run(game, figure)
        penalty = extra_action_penalty(game, figure, actions)
        if run or figure.turn.run is not None:
            penalty += running_penalty(game, figure)
        shown.says.append(say("grid.would-declare", n=actions, penalty=penalty))
    return shown


def declared_penalty(game: Game, figure: Figure) -> Phrase:
    """Say what a declaration that the order implies will cost."""
    penalty = sum(each.value for each in multi_action_penalties(game, figure))
    key = "compound.declares-run" if figure.turn.running else "compound.declares"
    return say(key, n=figure.turn.declared, penalty=penalty)
