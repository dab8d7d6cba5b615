"""A figure's weapons: which it would use, what they deal, and their ammunition (G18)."""

from msgspec.structs import replace

from core.model.base import put
from core.model.die import TRAIT_SIDES, Die, damage_named
from core.model.errors import AgainstRules, forbid
from core.model.events import Modifier, modifier
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.model.sheets import Size, Weapon
from core.rules.characters.character import Character, character, sheet_of
from core.rules.characters.sizing_up import learn_weapon
from core.rules.dice.checks import die_modifier
from core.rules.grid.actions import require_action, require_not_barred, take_action
from core.rules.grid.attacking.templates import CONE_LENGTH
from core.rules.grid.seeing.strangers import counting_sides
from core.rules.grid.whose_turn import has_turn
from core.rules.step import Step

BARE_HANDS = put({}, "", Weapon(blunt=True))
"""No id of a game's own is empty."""
RAISE_DIE = 6
IMPROVISED = -1
GRENADE_RANGE = (5, 10, 20)
_IMPROVISED: dict[Size, tuple[str, tuple[int, int, int]]] = {
    "small": ("str+d4", (3, 6, 12)),
    "medium": ("str+d6", (2, 4, 8)),
    "large": ("str+d8", (1, 2, 4)),
}
THROWING = ("throwing", "athletics")
"""A thrown weapon takes the better of these (S13)."""


def weapons_of(game: Game, figure: Figure) -> list[Weapon]:
    """A weapon that it has dropped is left out."""
    keys = list(sheet_of(game, figure).weapons)
    for key in figure.dropped:
        if key in keys:
            keys.remove(key)
    carried = map(game.weapons.__getitem__, keys)
    return [_as_wielded(each) if each.blast or each.improvised else each for each in carried]


def weapon_name(weapon: Weapon) -> Weapon | Phrase:
    return say("attack.bare-hands") if weapon is BARE_HANDS else weapon


def shots_left(figure: Figure, weapon: Weapon) -> int | None:
    """The answer is None for a weapon that never runs out."""
    return figure.shots.get(weapon.id, weapon.shots)


def is_thrown(weapon: Weapon) -> bool:
    """A thrown weapon's `shots` are how many are carried."""
    return _as_wielded(weapon).skill in THROWING


def reloads(weapon: Weapon) -> bool:
    return bool(weapon.shots) and not is_thrown(weapon)


def weapons_for(game: Game, figure: Figure, melee: bool, named: Weapon | None = None) -> list[Weapon]:
    """List the weapons that are ready for such an attack, in the sheet's order. It refuses if there are none."""
    require_not_barred(game, figure, "attack")
    carried = weapons_of(game, figure)
    if named and named is not BARE_HANDS:
        _require_carried(game, figure, named)
        named = _as_wielded(named)
        if not (strikes(named) if melee else named.range):
            raise AgainstRules("attack.not-melee" if melee else "attack.not-ranged", "G18", weapon=named)
    suited = [named] if named else _usual(_at_hand(figure, carried) if melee else carried, melee)
    if not suited:
        raise AgainstRules("attack.no-ranged", "G18", who=figure)
    # A pair of pistols is one weapon listed twice.
    ids = [each.id for each in carried]
    may_reuse = game.options.weapon_reuse and len(figure.turn.hands) != 1
    used = figure.turn.used if has_turn(game, figure) and not may_reuse else []
    fresh = [each for each in suited if used.count(each.id) < max(1, ids.count(each.id))]
    if ready := [each for each in fresh if shots_left(figure, each) != 0]:
        return ready
    if not fresh:
        forbid("attack.used", "G2", who=figure, weapon=weapon_name(suited[0]))
    else:
        forbid("attack.used-up" if is_thrown(fresh[0]) else "attack.empty", "G18", who=figure, weapon=fresh[0])
    return fresh or suited


def melee_weapons(game: Game, figure: Figure) -> list[Weapon]:
    return [*filter(strikes, _at_hand(figure, weapons_of(game, figure)))]


def reach_of(wielder: Character, weapon: Weapon = BARE_HANDS) -> int:
    """Count the cells that a blow reaches beyond the next one."""
    return weapon.reach + wielder.bulk


def longest_range(game: Game, figure: Figure) -> int:
    return max((weapon.range[-1] for weapon in weapons_of(game, figure) if weapon.range), default=0)


def in_hand(game: Game, figure: Figure) -> Weapon | None:
    """A figure holds the weapon that it used last, or else its first (G29). A natural one is not held."""
    carried = [each for each in _at_hand(figure, weapons_of(game, figure)) if not each.natural]
    return next((each for each in carried if each.id == figure.last_weapon), carried[0] if carried else None)


def trademark_of(wielder: Character) -> str | None:
    """With none named, it is his first weapon."""
    return wielder.sheet.trademark or next(iter(wielder.sheet.weapons), None)


def as_it_hits(game: Game, weapon: Weapon) -> Weapon:
    """A shotgun does what the options say at each band of range, unless it has a damage of its own for each (S6)."""
    if not (weapon.shotgun and isinstance(weapon.damage, str) and (usual := game.options.shotgun_damage)):
        return weapon
    short, medium, long, *_ = *usual, usual[-1], usual[-1]
    return put({}, weapon.id, replace(weapon, damage=(short, medium, long)))


def weapon_damage(wielder: Character, weapon: Weapon, band: int = 0) -> tuple[list[int], list[Modifier]]:
    """The sides of its dice, and what is added to them. With Strength, no die of a made weapon is larger (G19)."""
    damage = damage_named(as_it_hits(wielder.game, weapon).damage_at(band))
    dice = list(damage.dice)
    modifiers = [modifier(damage.plus, "attack.why-weapon", "G18", weapon=weapon_name(weapon))] if damage.plus else []
    if damage.strength:
        strength = wielder.die("strength")
        dice = [strength.sides, *(sides if weapon.natural else min(sides, strength.sides) for sides in dice)]
        modifiers.append(die_modifier(strength))
    if weapon is BARE_HANDS and (sides := wielder.bonus("unarmed-die")) > 1:
        dice.append(sides)
    if weapon is BARE_HANDS and (steps := wielder.own_bonus("unarmed-steps")) > 0:
        dice.append(Die(TRAIT_SIDES[0]).stepped(steps - 1).sides)
    return dice, modifiers


def with_raise(dice: list[int], raised: bool, sides: int = RAISE_DIE) -> list[int]:
    return [*dice, sides] if raised else dice


def own_rate_of_fire(weapon: Weapon) -> int:
    return weapon.rof if "auto" in weapon.modes else 1


def at_full_rate(game: Game, figure: Figure, weapons: list[Weapon]) -> list[Weapon]:
    """While he has rapid fire left in this turn, whatever he shoots with fires one more die (C6)."""
    if figure.turn.feats.count("rapid-fire") >= character(game, figure).own_bonus("rapid-fire"):
        return weapons
    return [
        put({}, each.id, replace(each, rof=own_rate_of_fire(each) + 1, modes=[*each.modes, "auto"]))
        if each.range and not (each.blast or is_thrown(each))
        else each
        for each in weapons
    ]


def has_rounds(figure: Figure, weapon: Weapon, rounds: int) -> bool:
    left = shots_left(figure, weapon)
    return left is None or left >= rounds


def require_rounds(figure: Figure, weapon: Weapon, rounds: int, rule: str) -> None:
    if (left := shots_left(figure, weapon)) is not None and left < rounds:
        forbid("attack.too-few-rounds", rule, weapon=weapon, n=rounds, left=left)


def use(step: Step, figure: Figure, weapon: Weapon, rounds: int = 1) -> None:
    figure.turn.used.append(weapon.id)
    if weapon is not BARE_HANDS:
        figure.last_weapon = weapon.id
        learn_weapon(step, figure, weapon)
    if rounds and (left := shots_left(figure, weapon)) is not None:
        figure.shots[weapon.id] = max(0, left - rounds)
        if left <= rounds:
            step.tell("attack.last-shot", "G18", to=counting_sides(step.game, figure), who=figure, weapon=weapon)


def weapon_to_reload(game: Game, figure: Figure, named: Weapon | None = None) -> Weapon:
    """Choose the named weapon, or else the first that is empty, or else the first that is not full."""
    require_action(game, figure)
    if named:
        _require_carried(game, figure, named)
    low = [each for each in ([named] if named else weapons_of(game, figure)) if shots_left(figure, each) != each.shots]
    if not low:
        raise AgainstRules("attack.nothing-to-reload", "G18", what=named or figure)
    weapon = min(low, key=lambda each: (is_thrown(each), shots_left(figure, each) != 0))
    if is_thrown(weapon):
        forbid("attack.thrown", "G18", weapon=weapon)
    return weapon


def reload(step: Step, figure: Figure, weapon: Weapon | None = None) -> None:
    weapon = weapon_to_reload(step.game, figure, weapon)
    take_action(figure)
    del figure.shots[weapon.id]
    step.tell("attack.reloaded", "G18", who=figure, weapon=weapon, n=weapon.shots or 0)
    learn_weapon(step, figure, weapon)


def _at_hand(figure: Figure, carried: list[Weapon]) -> list[Weapon]:
    """A weapon is not at hand once the last of it has been thrown."""
    return [each for each in carried if figure.shots.get(each.id) != 0 or not is_thrown(each)]


def _usual(carried: list[Weapon], melee: bool) -> list[Weapon]:
    """Nobody reaches for a grenade unasked while he has a gun, even an empty one."""
    if melee:
        return (
            [each for each in carried if not each.range or each.improvised]
            or [*filter(strikes, carried)]
            or [BARE_HANDS]
        )
    ranged = [each for each in carried if each.range]
    return [each for each in ranged if not each.blast] or ranged


def strikes(weapon: Weapon) -> bool:
    """A spear or a knife that can be thrown serves in the hand as well."""
    return (
        not weapon.range
        or bool(weapon.improvised)
        or (weapon.skill in THROWING and damage_named(weapon.damage_at(0)).strength)
    )


def _as_wielded(weapon: Weapon) -> Weapon:
    """Fill in the numbers that it does not state, if it is improvised (G19), a cone (G27) or a grenade (G26)."""
    if weapon.blast == "cone" and not weapon.range:
        weapon = put({}, weapon.id, replace(weapon, range=(CONE_LENGTH, CONE_LENGTH, CONE_LENGTH)))
    elif weapon.blast and not weapon.range and not weapon.improvised:
        weapon = put({}, weapon.id, replace(weapon, range=GRENADE_RANGE, skill=weapon.skill or "throwing"))
    if not weapon.improvised:
        return weapon
    damage, reach = _IMPROVISED[weapon.improvised]
    deals = damage if weapon.damage == BARE_HANDS.damage else weapon.damage
    filled = replace(weapon, damage=deals, range=weapon.range or reach, skill=weapon.skill or "throwing")
    return put({}, weapon.id, filled)


def _require_carried(game: Game, figure: Figure, weapon: Weapon) -> None:
    if weapon.id not in sheet_of(game, figure).weapons:
        forbid("attack.not-carried", "G18", who=figure, weapon=weapon)
    elif figure.dropped and all(each.id != weapon.id for each in weapons_of(game, figure)):
        forbid("disarm.lies-at", "G29", weapon=weapon, cell=figure.dropped[weapon.id])
