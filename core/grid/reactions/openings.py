"""The attack that a figure could make this instant, as a reaction."""

from core.characters.character import character
from core.errors import AgainstRules
from core.grid.attacking.plans import Attack, plan_attack
from core.grid.seeing.light import can_make_out
from core.model.game import Game
from core.model.grid import Figure


def is_steady(game: Game, figure: Figure) -> bool:
    return not figure.shaken and character(game, figure).able


def opening(game: Game, figure: Figure, target: Figure, *, melee: bool) -> Attack | None:
    """None if it cannot. A reaction is no time for a grenade, or for a shot at what cannot be made out."""
    if not is_steady(game, figure) or not character(game, target).able:
        return None
    if not melee and not can_make_out(game, figure, target.cell):
        return None
    try:
        planned = plan_attack(game, figure, target, melee=melee)
    except AgainstRules:
        return None
    return planned if melee or not planned.weapon.blast else None
