"""Shots and blows (G18), and how far a blow reaches (G13)."""

from dataclasses import dataclass

from core.character import character
from core.dice.rolls import Check, by_the_gm, check, roll, roll_sum
from core.errors import AgainstRules
from core.grid.actions import action_penalties, require_action, take_action
from core.grid.field import Field, distance, field_of
from core.grid.figures import figure_at
from core.grid.leaning import lean_out
from core.grid.parry import parry_of
from core.grid.postures import prone_penalty
from core.grid.sight import Sight, sight_of
from core.grid.turns import tell_if_decided
from core.grid.weapons import damage_of, use, weapon_name, weapons_for
from core.harm import armor_against, take_damage
from core.model.cell import Cell
from core.model.events import Modifier, modifier
from core.model.game import Game
from core.model.grid import Figure
from core.model.sheets import Weapon
from core.step import Step

RAISE_DIE = 6
MELEE_LEVELS = 2
RANGE_BANDS = ((0, "attack.why-short"), (-2, "attack.why-medium"), (-4, "attack.why-long"))


@dataclass
class Attack:
    """All that is known of an attack before the dice fall."""

    figure: Figure
    target: Figure
    weapon: Weapon
    melee: bool
    sight: Sight
    check: Check
    damage: list[int]  # the dice's sides, without a raise's
    damage_modifiers: list[Modifier]
    armor: int  # the target's, against this weapon


def plan_attack(
    game: Game, figure: Figure, target: Figure | Cell, *, melee: bool, weapon: Weapon | None = None, mod: int = 0
) -> Attack:
    """It refuses an attack that cannot be made. Whether the figure has an action for it is for the caller to ask."""
    ready = weapons_for(game, figure, melee, weapon)
    seen, victim = sight_of(game, figure, target), _victim(game, figure, target)
    attacker, modifiers = character(game, figure), [*action_penalties(figure), by_the_gm(mod)]
    if melee:
        weapon = _first_in_reach(field_of(game), figure, victim, ready)
        skill = "fighting" if weapon.range else weapon.skill or "fighting"
        prone = modifier(prone_penalty(figure) if skill == "fighting" else 0, "attack.why-prone", "G9")
        to_hit = check(attacker, skill, "attack", [prone, *modifiers], target=parry_of(game, victim), tags=["melee"])
    else:
        if not seen.visible:
            raise AgainstRules("attack.unseen", "G11", who=figure, target=victim, cells=seen.line.blocked_by)
        weapon, band = _first_in_range(victim, seen.distance, ready)
        modifiers = [band, seen.cover_modifier, *modifiers]
        to_hit = check(attacker, weapon.skill or "shooting", "attack", modifiers, tags=["ranged"])
    armor = armor_against(character(game, victim), weapon.ap)
    return Attack(figure, victim, weapon, melee, seen, to_hit, *damage_of(attacker, weapon), armor)


def attack(
    step: Step, figure: Figure, target: Figure | Cell, *, melee: bool, weapon: Weapon | None = None, mod: int = 0
) -> None:
    """As the figure's action."""
    require_action(step.game, figure)
    planned = plan_attack(step.game, figure, target, melee=melee, weapon=weapon, mod=mod)
    take_action(figure)
    resolve(step, planned)


def resolve(step: Step, planned: Attack) -> None:
    figure, seen = planned.figure, planned.sight
    if seen.needs_lean and not planned.melee:
        lean_out(step, figure, seen.line.lean_over, seen.lean_out_to)
    key = "attack.strikes" if planned.melee else "attack.shoots"
    step.tell(key, "G18", who=figure, target=planned.target, weapon=weapon_name(planned.weapon), n=seen.distance)
    made = roll(step, planned.check, "G18")
    use(step, figure, planned.weapon)
    if not made.succeeded:
        return
    dice = planned.damage + [RAISE_DIE] * bool(made.raises)
    damage = roll_sum(step, figure, "damage", dice, "G18", planned.damage_modifiers, aces=True)
    victim = character(step.game, planned.target)
    was_able = victim.able
    take_damage(step, victim, damage.total, planned.armor)
    if was_able and not victim.able:
        tell_if_decided(step)


def in_melee_reach(field: Field, a: Cell, b: Cell, reach: int = 0) -> bool:
    """G13: not across a wall, nor more than 2 levels of height."""
    low, top = sorted((field.level(a), field.level(b)))
    return distance(a, b) <= 1 + reach and top - low <= MELEE_LEVELS and not field.line(a, b, top + MELEE_LEVELS)


def _victim(game: Game, figure: Figure, target: Figure | Cell) -> Figure:
    victim = figure_at(game, target) if isinstance(target, Cell) else target
    if victim is None:
        raise AgainstRules("attack.nobody-there", "G18", cell=target)
    if victim is figure:
        raise AgainstRules("attack.itself", "G18", who=figure)
    if character(game, victim).status == "dead":
        raise AgainstRules("attack.dead", "G18", target=victim)
    return victim


def _first_in_reach(field: Field, figure: Figure, victim: Figure, weapons: list[Weapon]) -> Weapon:
    for weapon in weapons:
        if in_melee_reach(field, figure.cell, victim.cell, weapon.reach):
            return weapon
    away, most = distance(figure.cell, victim.cell), 1 + max(weapon.reach for weapon in weapons)
    key = "attack.out-of-reach" if away > most else "attack.across"
    raise AgainstRules(key, "G13", who=figure, target=victim, n=away, most=most)


def _first_in_range(victim: Figure, away: int, weapons: list[Weapon]) -> tuple[Weapon, Modifier]:
    for weapon in weapons:
        for most, (penalty, why) in zip(weapon.range or (), RANGE_BANDS, strict=False):
            if away <= most:
                return weapon, modifier(penalty, why, "G18")
    most = max(weapon.range[-1] for weapon in weapons if weapon.range)
    raise AgainstRules("attack.out-of-range", "G18", target=victim, n=away, most=most)
