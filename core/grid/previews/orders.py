"""What a command would do, before Enter. One that would be refused shows what it can, and says why last."""

from typing import Any

from core.characters.character import character
from core.grid.actions import EXTRA_ACTION, require_action, require_run, require_undeclared, running_penalty
from core.grid.attacking.aiming import require_aim
from core.grid.attacking.attacks import plan_attack
from core.grid.attacking.modifiers import AIM
from core.grid.attacking.shooting import as_a_blast
from core.grid.attacking.weapons import weapon_to_reload
from core.grid.field import SHUT, field_of
from core.grid.manoeuvres.disarming import weapon_to_pick_up
from core.grid.moving.doors import DOOR_COST, require_door
from core.grid.moving.pace import pace_left
from core.grid.moving.postures import GETTING_UP, require_posture
from core.grid.moving.routes import plan_move
from core.grid.previews import areas as area_previews
from core.grid.previews.attacks import outlook
from core.grid.previews.dangers import dangers
from core.grid.previews.wording import previewing
from core.grid.seeing.leaning import ways_to_lean
from core.grid.seeing.sight import Sight, sight_of, sight_phrase
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure, Posture
from core.model.phrase import say
from core.model.preview import Preview
from core.model.sheets import Weapon
from core.odds.attack import told


def move(game: Game, figure: Figure, cells: list[Cell], run: bool = False, mod: int = 0) -> Preview:
    with previewing() as shown:
        route = plan_move(game, figure, cells, run, mod)
        shown.path = [stride.cell for stride in route.strides]
        if route.refusal:
            raise route.refusal
        left = pace_left(game, figure)
        if route.haul:
            shown.says.append(say("move.would-haul", n=route.haul, of=route.strides[-1].climb))
        elif run and figure.turn.run is None:
            die, short = str(character(game, figure).running_die), max(0, route.cost - left)
            penalty = running_penalty(game, figure)
            shown.says.append(say("move.would-run", cost=route.cost, left=left, die=die, n=short, penalty=penalty))
        else:
            shown.says.append(say("move.would-cost", cost=route.cost, left=left))
        if any(stride.climb for stride in route.strides):
            shown.says.append(say("move.would-climb"))
        shown.says += dangers(game, figure, [stride.cell for stride in route.strides])
    return shown


def shoot(game: Game, figure: Figure, target: Figure | Cell, **options: Any) -> Preview:
    with previewing() as shown:
        _draw(shown, game, sight_of(game, figure, target))
        require_action(game, figure)
        if thrown := as_a_blast(game, figure, **options):
            return area_previews.blast(game, figure, target, **thrown)
        return attack(game, figure, target, melee=False, **options)
    return shown


def attack(game: Game, figure: Figure, target: Figure | Cell, *, melee: bool, **options: Any) -> Preview:
    with previewing() as shown:
        if not melee:
            _draw(shown, game, sight_of(game, figure, target))
        require_action(game, figure)
        planned = plan_attack(game, figure, target, melee=melee, **options)
        shown.modifiers, shown.says = planned.check.modifiers, outlook(game, planned)
        shown.area = [each.sight.mark.cell for each in planned.others]
        shown.odds = told(game, planned)
    return shown


def aim(game: Game, figure: Figure) -> Preview:
    with previewing() as shown:
        require_aim(game, figure)
        shown.says.append(say("tactics.would-aim", bonus=AIM))
    return shown


def pick_up(game: Game, figure: Figure, weapon: Weapon | None = None) -> Preview:
    with previewing() as shown:
        shown.says.append(say("disarm.would-pick-up", weapon=weapon_to_pick_up(game, figure, weapon)))
    return shown


def sight(game: Game, figure: Figure, target: Figure | Cell) -> Preview:
    with previewing() as shown:
        seen = sight_of(game, figure, target)
        _draw(shown, game, seen)
        shown.says.append(sight_phrase(figure, target, seen))
    return shown


def lean(game: Game, figure: Figure) -> Preview:
    with previewing() as shown:
        over, shown.line = ways_to_lean(game, figure)
        shown.cover = [*over]
        shown.says.append(say("sight.would-lean"))
    return shown


def door(game: Game, figure: Figure, cell: Cell) -> Preview:
    with previewing() as shown:
        require_door(game, figure, cell)
        shown.says.append(say("move.would-open" if field_of(game).glyph(cell) == SHUT else "move.would-shut"))
        shown.says.append(say("move.would-cost", cost=DOOR_COST, left=pace_left(game, figure)))
    return shown


def posture(game: Game, figure: Figure, posture: Posture) -> Preview:
    with previewing() as shown:
        require_posture(game, figure, posture)
        if figure.posture == "prone":
            shown.says.append(say("move.would-cost", cost=GETTING_UP, left=pace_left(game, figure, "standing")))
    return shown


def declare(game: Game, figure: Figure, actions: int, run: bool = False) -> Preview:
    with previewing() as shown:
        require_undeclared(game, figure)
        if run:
            require_run(figure)
        running = running_penalty(game, figure)
        penalty = EXTRA_ACTION * (actions - 1) + running * (run or figure.turn.run is not None)
        shown.says.append(say("grid.would-declare", n=actions, penalty=penalty))
    return shown


def reload(game: Game, figure: Figure, weapon: Weapon | None = None) -> Preview:
    with previewing() as shown:
        weapon = weapon_to_reload(game, figure, weapon)
        shown.says.append(say("attack.would-reload", weapon=weapon, left=figure.shots[weapon.id], n=weapon.shots or 0))
    return shown


def _draw(shown: Preview, game: Game, seen: Sight) -> None:
    line = seen.line
    cells = [line.start, *field_of(game).line(line.start, line.end), line.end]
    shown.line = [cell for cell in cells if cell not in (seen.eye.cell, seen.mark.cell)]
    shown.cover = [*(line.blocked_by or line.cover_from)]
