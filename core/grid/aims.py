"""Where a figure can point each command. Each refuses as its rule would, if the figure cannot do it at all."""

from collections.abc import Callable
from contextlib import suppress

from core.errors import AgainstRules
from core.grid.actions import require_action, require_move, require_undeclared
from core.grid.attacks import plan_attack
from core.grid.doors import doors_at_hand
from core.grid.field import distance
from core.grid.figures import enemies, figure_at
from core.grid.pace import pace_left
from core.grid.routes import may_run, stops
from core.grid.sight import sight_of
from core.grid.weapons import weapons_for
from core.model.events import total_of
from core.model.game import Game
from core.model.grid import Figure
from core.model.preview import Aims


def provided(requirement: Callable[[Game, Figure], object]) -> Callable[[Game, Figure], Aims]:
    """For a command that is pointed at nothing."""

    def aims(game: Game, figure: Figure) -> Aims:
        requirement(game, figure)
        return Aims()

    return aims


def move(game: Game, figure: Figure) -> Aims:
    require_move(game, figure)
    reach = stops(game, figure)
    at_a_run = set(stops(game, figure, run=True) if may_run(figure) else ()).difference(reach)
    if not reach and not at_a_run:
        raise AgainstRules("move.nowhere", "G6", who=figure, left=pace_left(game, figure))
    return Aims([f"@{figure.climb.to}"] if figure.climb else [], [*reach], [*sorted(at_a_run)])


def door(game: Game, figure: Figure) -> Aims:
    return Aims([f"@{cell}" for cell in doors_at_hand(game, figure) if not figure_at(game, cell)])


def declare(game: Game, figure: Figure) -> Aims:
    require_undeclared(game, figure)
    return Aims(["2", "3", "1"])


def attack(game: Game, figure: Figure, *, melee: bool) -> Aims:
    """The enemies that it can attack, the easiest to hit first, and then the nearest."""
    require_action(game, figure)
    if weapons_for(game, figure, melee)[0].blast and not melee:
        near = sorted(enemies(game, figure), key=lambda enemy: distance(figure.cell, enemy.cell))
        return Aims([enemy.id for enemy in near if sight_of(game, figure, enemy).visible])
    attacks = dict[str, tuple[int, int]]()
    for enemy in enemies(game, figure):
        with suppress(AgainstRules):
            planned = plan_attack(game, figure, enemy, melee=melee)
            attacks[enemy.id] = (planned.check.target or 0) - total_of(planned.check.modifiers), planned.sight.distance
    return Aims(sorted(attacks, key=attacks.__getitem__))


def sight(game: Game, figure: Figure) -> Aims:
    return Aims([enemy.id for enemy in sorted(enemies(game, figure), key=lambda e: distance(figure.cell, e.cell))])
