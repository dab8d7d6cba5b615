"""A figure's Parry as it is now."""

from core.characters.character import character
from core.grid.attacking.weapons import IMPROVISED, in_hand
from core.grid.moving.postures import prone_penalty
from core.model.events import Modifier, modifier, total_of
from core.model.game import Game
from core.model.grid import Figure

DEFENDING = 2
WILD = TRICKED = -2


def parry_modifiers(game: Game, figure: Figure) -> list[Modifier]:
    turn, wielded = figure.turn, in_hand(game, figure)
    clumsy = bool(wielded and wielded.improvised) and not character(game, figure).ignores("improvised")
    changes = (
        (prone_penalty(figure), "attack.why-prone", "G9"),
        (WILD * turn.wild, "parry.wild", "G19"),
        (IMPROVISED * clumsy, "tactics.why-improvised", "G19"),
        (DEFENDING * (turn.guard == "defend"), "parry.defending", "G28"),
        (TRICKED * bool(figure.tricked), "parry.tricked", "G32"),
    )
    return [modifier(value, why, rule) for value, why, rule in changes if value]


def parry_of(game: Game, figure: Figure) -> int:
    return max(character(game, figure).parry, figure.turn.full_parry) + total_of(parry_modifiers(game, figure))
