"""Where a figure can point each command. Each refuses as its rule would, if the figure cannot do it at all."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure
from core.model.preview import Aims
from core.rules.characters.character import character
from core.rules.grid.actions import require_action, require_move, require_undeclared
from core.rules.grid.attacking.plans import plan_attack
from core.rules.grid.attacking.weapons import reach_of, weapons_for
from core.rules.grid.figures import enemies, figure_at
from core.rules.grid.footprints import distance_between, nearest_first
from core.rules.grid.moving.movement import adjacent_doors
from core.rules.grid.moving.pace import pace_left
from core.rules.grid.moving.routes import can_step, may_run, reachable_cells
from core.rules.grid.seeing.sight import sight_of
from core.rules.grid.whose_turn import is_free_time

USUAL_ACTIONS = ["2", "3", "1"]
"""These numbers of actions are offered for `declare`, the likeliest first."""


def untargeted(requirement: Callable[[Game, Figure], object]) -> Callable[[Game, Figure], Aims]:
    """Make the aims of a command that takes no target, and only has a requirement to meet."""

    def aims(game: Game, figure: Figure) -> Aims:
        requirement(game, figure)
        return Aims()

    return aims


def move(game: Game, figure: Figure) -> Aims:
    require_move(game, figure)
    if is_free_time(game):
        return Aims()
    reach = reachable_cells(game, figure)
    at_a_run = set(reachable_cells(game, figure, run=True) if may_run(game, figure) else ()).difference(reach)
    if not reach and not at_a_run:
        raise AgainstRules("move.nowhere", "G6", who=figure, left=pace_left(game, figure))
    return Aims([f"@{figure.climb.to}"] if figure.climb else [], [*reach], [*sorted(at_a_run)])


def has_climb(game: Game, figure: Figure) -> bool:
    """A move's only target is the end of a climb that is under way."""
    require_move(game, figure)
    return figure.climb is not None if can_step(game, figure) else bool(move(game, figure).targets)


def door(game: Game, figure: Figure) -> Aims:
    return Aims([f"@{cell}" for cell in adjacent_doors(game, figure) if not figure_at(game, cell)])


def declare(game: Game, figure: Figure) -> Aims:
    require_undeclared(game, figure)
    return Aims([*USUAL_ACTIONS])


def attack(game: Game, figure: Figure, *, melee: bool) -> Aims:
    """Offer the enemies that the figure can attack, the easiest to hit first, and then the nearest."""
    hardness = dict(_attacks(game, figure, melee, enemies(game, figure)))
    return Aims(sorted(hardness, key=hardness.__getitem__))


def can_attack(game: Game, figure: Figure, *, melee: bool) -> bool:
    near = nearest_first(game, figure, enemies(game, figure))
    return any(_attacks(game, figure, melee, near))


def _attacks(game: Game, figure: Figure, melee: bool, foes: Iterable[Figure]) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield each enemy that can be attacked, with the roll that a hit needs and his distance."""
    require_action(game, figure)
    ready = weapons_for(game, figure, melee)
    wielder = character(game, figure)
    farthest = max(each.range[-1] if each.range and not melee else 1 + reach_of(wielder, each) for each in ready)
    for enemy in foes:
        cells = distance_between(game, figure, enemy)
        if ready[0].blast and not melee:
            if sight_of(game, figure, enemy).visible:
                yield enemy.id, (0, cells)
        elif cells <= farthest and (melee or sight_of(game, figure, enemy).visible):
            with suppress(AgainstRules):
                yield enemy.id, (plan_attack(game, figure, enemy, melee=melee).hardness, cells)


def sight(game: Game, figure: Figure) -> Aims:
    return Aims([enemy.id for enemy in nearest_first(game, figure, enemies(game, figure))])
