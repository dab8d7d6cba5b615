"""The yardstick for the autopilot: go for the nearest enemy, and attack."""

from collections.abc import Callable, Iterable, Iterator

from core.autopilot.grid.distances import distances_to
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure
from core.rules.characters.character import character
from core.rules.grid.actions import require_action, require_move
from core.rules.grid.attacking.weapons import reloads, shots_left, weapons_of
from core.rules.grid.field import distance, field_of
from core.rules.grid.figures import enemies
from core.rules.grid.moving.routes import reachable_cells
from core.rules.grid.reactions.reacting import plan_reaction


def orders(game: Callable[[], Game], side: str, figures: Iterable[str]) -> Iterator[str]:
    """It walks until its enemy is at short range, shoots or strikes, and reloads an empty gun."""
    for key in figures:
        for decide in (_advance, _attack):
            now = game()
            figure = now.figures[key]
            if character(now, figure).able and (foes := enemies(now, figure)):
                foes.sort(key=lambda foe: distance(figure.cell, foe.cell))
                try:
                    line = decide(now, figure, foes)
                except AgainstRules:
                    continue
                if line:
                    yield line


def _advance(game: Game, figure: Figure, foes: list[Figure]) -> str | None:
    require_move(game, figure)
    shot = plan_reaction(game, figure, foes[0], melee=False)
    if shot and shot.weapon.range and shot.sight.distance <= shot.weapon.range[0]:
        return None
    to_goal = distances_to(field_of(game), foes[0].cell)
    cell = min([figure.cell, *reachable_cells(game, figure)], key=lambda cell: to_goal[cell])
    if cell == figure.cell or plan_reaction(game, figure, foes[0], melee=True):
        return None
    return f"move {figure.id} @{cell}"


def _attack(game: Game, figure: Figure, foes: list[Figure]) -> str | None:
    require_action(game, figure)
    for foe in foes:
        for verb in ("strike", "shoot"):
            if plan_reaction(game, figure, foe, melee=verb == "strike"):
                return f"{verb} {figure.id} {foe.id}"
    empty = any(shots_left(figure, weapon) == 0 and reloads(weapon) for weapon in weapons_of(game, figure))
    return f"reload {figure.id}" if empty else None
