"""What `shoot` does with the weapon in hand: a shot at a figure, or a blast at a cell (G18, G26)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.character import character
from core.errors import AgainstRules
from core.grid import blasts
from core.grid.actions import require_action
from core.grid.attacks import attack
from core.grid.modifiers import of_handling
from core.grid.plans import Target
from core.grid.tactics import Tactics
from core.grid.weapons import weapons_for
from core.model.game import Game
from core.model.grid import Figure
from core.model.sheets import Weapon
from core.step import Step


def shoot(step: Step, figure: Figure, target: Target, **options: Any) -> None:
    require_action(step.game, figure)
    if thrown := as_a_blast(step.game, figure, **options):
        blasts.blast(step, figure, target, **thrown)
    else:
        attack(step, figure, target, melee=False, **options)


def as_a_blast(
    game: Game, figure: Figure, *, weapon: Weapon | None = None, others: Sequence[Target] = (), **options: Any
) -> dict[str, Any] | None:
    """The same order in the words of `blast`, if its weapon has one."""
    weapon, tactics = weapons_for(game, figure, False, weapon)[0], Tactics(**options)
    if not weapon.blast:
        return None
    if others or replace(tactics, mod=0, drop=False, off_hand=False, unstable=False) != Tactics():
        raise AgainstRules("tactics.blast", "G26", weapon=weapon)
    handling = of_handling(character(game, figure), weapon, tactics)
    return {"weapon": weapon, "mod": tactics.mod, "drop": tactics.drop, "modifiers": handling}
