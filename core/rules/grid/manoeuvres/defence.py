"""A figure's Parry as it is now, and defending (G28)."""

from core.model.errors import forbid
from core.model.events import Modifier, modifier, total_of
from core.model.game import Game
from core.model.grid import Figure
from core.model.sheets import Weapon
from core.rules.abilities.situation import Situation
from core.rules.characters.character import character
from core.rules.characters.conditions import lay_condition
from core.rules.characters.secrets import masked_number
from core.rules.dice.checks import Check, check
from core.rules.dice.rolls import opposed_total, roll
from core.rules.grid.actions import action_modifiers, require_action, take_action
from core.rules.grid.attacking.weapons import IMPROVISED, in_hand, trademark_of
from core.rules.grid.moving.postures import prone_penalty
from core.rules.step import Step

WILD = TRICKED = -2


def parry_modifiers(game: Game, figure: Figure) -> list[Modifier]:
    turn, wielded = figure.turn, in_hand(game, figure)
    clumsy = bool(wielded and wielded.improvised) and not character(game, figure).ignores("improvised")
    changes = (
        (prone_penalty(figure), "attack.why-prone", "G9"),
        (WILD * turn.wild, "parry.wild", "G19"),
        (IMPROVISED * clumsy, "tactics.why-improvised", "G19"),
        (game.options.defend_bonus * (turn.guard == "defend"), "parry.defending", "G28"),
        (TRICKED * bool(figure.tricked), "parry.tricked", "G32"),
    )
    return [*(modifier(value, why, rule) for value, why, rule in changes if value), *_with_trademark(game, figure)]


def _with_trademark(game: Game, figure: Figure) -> list[Modifier]:
    """He is taken to hold his trademark weapon until he drops it or uses another."""
    wielder = character(game, figure)
    own = wielder.has("parry") and trademark_of(wielder)
    if not own or own in figure.dropped or figure.last_weapon not in (None, own):
        return []
    return Situation(wielder, {"trademark"}).ask("parry").take("trademark")


def parry_of(game: Game, figure: Figure) -> int:
    return max(character(game, figure).parry, figure.turn.full_parry) + total_of(parry_modifiers(game, figure))


def parry_against_shot(game: Game, figure: Figure, weapon: Weapon) -> int:
    return parry_of(game, figure) * (1 if weapon.pistol else 2)


def tell_shot_in_melee(step: Step, shooter: Figure, weapon: Weapon) -> None:
    step.tell("attack.pistol-in-melee" if weapon.pistol else "attack.long-gun-in-melee", "G24", who=shooter)


def expose(step: Step, figure: Figure, rule: str) -> None:
    """Leave an attacker Vulnerable for what he has dared (S9, S11)."""
    if (attacker := character(step.game, figure)).able:
        lay_condition(step, attacker, "vulnerable", rule)


def require_defence(game: Game, figure: Figure, full: bool = False) -> None:
    require_action(game, figure)
    if full and not game.options.full_defence:
        forbid("fray.no-full-defence", "S9", n=game.options.defend_bonus)
    if figure.turn.actions or figure.turn.declared > 1:
        forbid("guard.not-alone", "G28", who=figure)
    if full and figure.turn.spent:
        forbid("guard.has-moved", "G28", who=figure)


def defence_check(game: Game, figure: Figure, mod: int = 0) -> Check:
    """Build the full defence roll. Lying prone comes off the Parry that it gives, and so not off the roll as well."""
    modifiers = action_modifiers(game, figure, mod)
    return check(character(game, figure), "fighting", "defence", modifiers, target=None)


def defend(step: Step, figure: Figure, full: bool = False, mod: int = 0) -> None:
    require_defence(step.game, figure, full)
    take_action(figure)
    figure.turn.guard = "full" if full else "defend"
    if full:
        figure.turn.full_parry = max(0, opposed_total(roll(step, defence_check(step.game, figure, mod), "G28")))
    step.tell(
        "guard.defends-fully" if full else "guard.defends",
        "G28" if step.game.options.full_defence else "S9",
        who=figure,
        n=masked_number(step.game, figure, parry_of),
    )
