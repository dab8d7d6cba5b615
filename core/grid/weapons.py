"""A figure's weapons: which it would use, what they deal, and their ammunition (G18)."""

from core.character import Character, character
from core.dice.die import damage_named
from core.errors import AgainstRules
from core.grid.actions import require_action, take_action
from core.model.base import put
from core.model.events import Modifier, modifier
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.model.sheets import Weapon
from core.step import Step

BARE_HANDS = put({}, "", Weapon())
"""No id of a game's own is empty."""


def weapons_of(game: Game, figure: Figure) -> list[Weapon]:
    return [game.weapons[key] for key in character(game, figure).sheet.weapons]


def weapon_name(weapon: Weapon) -> Weapon | Phrase:
    return say("attack.bare-hands") if weapon is BARE_HANDS else weapon


def shots_left(figure: Figure, weapon: Weapon) -> int | None:
    """None if it never runs out."""
    return figure.shots.get(weapon.id, weapon.shots)


def weapons_for(game: Game, figure: Figure, melee: bool, named: Weapon | None = None) -> list[Weapon]:
    """Those that are ready for such an attack, in the sheet's order. It refuses if there are none."""
    if named:
        _require_carried(game, figure, named)
        if not (_strikes(named) if melee else named.range):
            raise AgainstRules("attack.not-melee" if melee else "attack.not-ranged", "G18", weapon=named)
    suited = [named] if named else _usual(weapons_of(game, figure), melee)
    if not suited:
        raise AgainstRules("attack.no-ranged", "G18", who=figure)
    if ready := [each for each in suited if each.id not in figure.turn.used and shots_left(figure, each) != 0]:
        return ready
    if suited[0].id in figure.turn.used:
        raise AgainstRules("attack.used", "G2", who=figure, weapon=weapon_name(suited[0]))
    raise AgainstRules("attack.empty", "G18", who=figure, weapon=suited[0])


def damage_of(wielder: Character, weapon: Weapon) -> tuple[list[int], list[Modifier]]:
    """The sides of its dice, and what is added to them. With Strength, no die is larger than that one (G19)."""
    damage, strength = damage_named(weapon.damage), wielder.die("strength")
    dice = list(damage.dice)
    modifiers = [modifier(damage.plus, "attack.why-weapon", "G18", weapon=weapon_name(weapon))]
    if damage.strength:
        dice = [strength.sides, *(min(sides, strength.sides) for sides in dice)]
        modifiers.append(modifier(strength.plus, "why.die", "C1", die=str(strength)))
    return dice, modifiers + wielder.bonuses("damage")


def use(step: Step, figure: Figure, weapon: Weapon) -> None:
    figure.turn.used.append(weapon.id)
    if (left := shots_left(figure, weapon)) is not None:
        figure.shots[weapon.id] = left - 1
        if left == 1:
            step.tell("attack.last-shot", "G18", who=figure, weapon=weapon)


def weapon_to_reload(game: Game, figure: Figure, named: Weapon | None = None) -> Weapon:
    """The one that is named, or else the first that is empty, or else the first that is not full."""
    require_action(game, figure)
    if named:
        _require_carried(game, figure, named)
    low = [each for each in ([named] if named else weapons_of(game, figure)) if shots_left(figure, each) != each.shots]
    if not low:
        raise AgainstRules("attack.nothing-to-reload", "G18", what=named or figure)
    return min(low, key=lambda each: shots_left(figure, each) != 0)


def reload(step: Step, figure: Figure, weapon: Weapon | None = None) -> None:
    weapon = weapon_to_reload(step.game, figure, weapon)
    take_action(figure)
    del figure.shots[weapon.id]
    step.tell("attack.reloaded", "G18", who=figure, weapon=weapon, n=weapon.shots or 0)


def _usual(carried: list[Weapon], melee: bool) -> list[Weapon]:
    """Nobody reaches for a grenade unasked while he has a gun, even an empty one."""
    if melee:
        return [each for each in carried if not each.range] or [*filter(_strikes, carried)] or [BARE_HANDS]
    ranged = [each for each in carried if each.range]
    return [each for each in ranged if not each.blast] or ranged


def _strikes(weapon: Weapon) -> bool:
    """A spear or a knife that can be thrown serves in the hand as well."""
    return not weapon.range or (weapon.skill == "throwing" and damage_named(weapon.damage).strength)


def _require_carried(game: Game, figure: Figure, weapon: Weapon) -> None:
    if weapon.id not in character(game, figure).sheet.weapons:
        raise AgainstRules("attack.not-carried", "G18", who=figure, weapon=weapon)
