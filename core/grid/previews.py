"""What a command would do, before Enter. One that would be refused shows what it can, and says why last."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.character import character
from core.dice.die import Damage
from core.errors import AgainstRules
from core.grid.actions import EXTRA_ACTION, RUNNING, require_action, require_run, require_undeclared
from core.grid.attacks import plan_attack
from core.grid.doors import DOOR_COST, require_door
from core.grid.field import SHUT, field_of
from core.grid.leaning import ways_to_lean
from core.grid.pace import pace_left
from core.grid.postures import GETTING_UP, require_posture
from core.grid.routes import plan_move
from core.grid.sight import Sight, sight_of, sight_phrase
from core.grid.weapons import weapon_name, weapon_to_reload
from core.model.cell import Cell
from core.model.events import total_of
from core.model.game import Game
from core.model.grid import Figure, Posture
from core.model.phrase import say
from core.model.preview import Preview
from core.model.sheets import Weapon


def move(game: Game, figure: Figure, cells: list[Cell], run: bool = False, mod: int = 0) -> Preview:
    with _preview() as shown:
        route = plan_move(game, figure, cells, run, mod)
        shown.path = [stride.cell for stride in route.strides]
        if route.refusal:
            raise route.refusal
        left = pace_left(game, figure)
        if route.haul:
            shown.says.append(say("move.would-haul", n=route.haul, of=route.strides[-1].climb))
        elif run and figure.turn.run is None:
            die, short = str(character(game, figure).running_die), max(0, route.cost - left)
            shown.says.append(say("move.would-run", cost=route.cost, left=left, die=die, n=short, penalty=RUNNING))
        else:
            shown.says.append(say("move.would-cost", cost=route.cost, left=left))
        if any(stride.climb for stride in route.strides):
            shown.says.append(say("move.would-climb"))
    return shown


def attack(
    game: Game, figure: Figure, target: Figure | Cell, *, melee: bool, weapon: Weapon | None = None, mod: int = 0
) -> Preview:
    with _preview() as shown:
        if not melee:
            _draw(shown, game, sight_of(game, figure, target))
        require_action(game, figure)
        planned = plan_attack(game, figure, target, melee=melee, weapon=weapon, mod=mod)
        check, victim = planned.check, character(game, planned.target)
        shown.modifiers = check.modifiers
        shown.says = [
            say(
                "attack.would-roll",
                weapon=weapon_name(planned.weapon),
                n=planned.sight.distance,
                skill=say(f"trait.{check.trait}"),
                die=str(Damage(False, (check.sides,), total_of(check.modifiers))),
                target=check.target or 0,
            ),
            say(
                "attack.would-deal",
                dice=str(Damage(False, tuple(planned.damage), total_of(planned.damage_modifiers))),
                toughness=victim.toughness + planned.armor,
            ),
        ]
        if planned.sight.needs_lean and not melee:
            shown.says.append(say("sight.would-lean"))
    return shown


def sight(game: Game, figure: Figure, target: Figure | Cell) -> Preview:
    with _preview() as shown:
        seen = sight_of(game, figure, target)
        _draw(shown, game, seen)
        shown.says.append(sight_phrase(figure, target, seen))
    return shown


def lean(game: Game, figure: Figure) -> Preview:
    with _preview() as shown:
        over, shown.line = ways_to_lean(game, figure)
        shown.cover = [*over]
        shown.says.append(say("sight.would-lean"))
    return shown


def door(game: Game, figure: Figure, cell: Cell) -> Preview:
    with _preview() as shown:
        require_door(game, figure, cell)
        shown.says.append(say("move.would-open" if field_of(game).glyph(cell) == SHUT else "move.would-shut"))
        shown.says.append(say("move.would-cost", cost=DOOR_COST, left=pace_left(game, figure)))
    return shown


def posture(game: Game, figure: Figure, posture: Posture) -> Preview:
    with _preview() as shown:
        require_posture(game, figure, posture)
        if figure.posture == "prone":
            shown.says.append(say("move.would-cost", cost=GETTING_UP, left=pace_left(game, figure, "standing")))
    return shown


def declare(game: Game, figure: Figure, actions: int, run: bool = False) -> Preview:
    with _preview() as shown:
        require_undeclared(game, figure)
        if run:
            require_run(figure)
        penalty = EXTRA_ACTION * (actions - 1) + RUNNING * (run or figure.turn.run is not None)
        shown.says.append(say("grid.would-declare", n=actions, penalty=penalty))
    return shown


def reload(game: Game, figure: Figure, weapon: Weapon | None = None) -> Preview:
    with _preview() as shown:
        weapon = weapon_to_reload(game, figure, weapon)
        shown.says.append(say("attack.would-reload", weapon=weapon, left=figure.shots[weapon.id], n=weapon.shots or 0))
    return shown


@contextmanager
def _preview() -> Iterator[Preview]:
    shown = Preview()
    try:
        yield shown
    except AgainstRules as refusal:
        shown.says.append(say("grid.would-refuse", why=refusal.phrase, rule=refusal.rule))


def _draw(shown: Preview, game: Game, seen: Sight) -> None:
    line = seen.line
    cells = [line.start, *field_of(game).line(line.start, line.end), line.end]
    shown.line = [cell for cell in cells if cell not in (seen.eye.cell, seen.mark.cell)]
    shown.cover = [*(line.blocked_by or line.cover_from)]
