"""The rolls by which a character throws off a condition (M14)."""

from collections.abc import Iterable
from contextlib import nullcontext

from msgspec.structs import replace

from core.model.events import Modifier, modifier
from core.model.sheets import Condition, TimedEffect
from core.rules.abilities.edges import condition_named
from core.rules.characters.character import Character
from core.rules.characters.conditions import borne, lay_condition, lift, wear_away
from core.rules.dice.checks import Check, check, highest
from core.rules.dice.rolls import roll
from core.rules.step import GM, Step

KIND_OF_ROLL = {"start-roll": "unstun", "end-roll": "resist", "escape": "contest"}


def ending_by(victim: Character, ending: str) -> list[Condition]:
    """List his conditions that end in this way, the one that forbids the most first."""
    found = [each for each, _ in borne(victim) if ending in each.ends and each.roll]
    return sorted(found, key=lambda each: -len(each.forbids))


def recovery_check(victim: Character, condition: Condition, ending: str, modifiers: Iterable[Modifier] = ()) -> Check:
    grip = sum(each.grip for each in victim.effects if each.condition == condition.id.casefold())
    modifiers = [*modifiers, modifier(grip, "powers.why-grip", "P7")]
    return highest(
        check(victim, trait, KIND_OF_ROLL[ending], [*modifiers, modifier(n, "why.edge", "M14", edge=condition)])
        for trait, n in condition.roll.items()
    )


def throw_off(step: Step, victim: Character, condition: Condition, planned: Check) -> None:
    """What a success leaves behind, a raise spares him, or cuts short to this turn if it is counted in turns."""
    if not (degree := roll(step, planned, "M14").degree):
        step.tell("afflicted.stays", "M14", who=victim.piece, condition=condition)
        return
    lift(step, victim, condition.id.casefold())
    if not condition.leaves:
        return
    if degree > 1 and "next-turn" not in condition_named(step.game, condition.leaves).ends:
        lift(step, victim, condition.leaves)
    elif (left := lay_condition(step, victim, condition.leaves)) and degree > 1:
        left.own_turns = 1


def roll_to_recover(step: Step, victim: Character, ending: str) -> None:
    """Make the rolls that are due as his turn begins or ends. That for a secret condition is the GM's alone."""
    if not (victim.effects and victim.able):
        return
    for condition in ending_by(victim, ending):
        secret = any(effect.secret for each, effect in borne(victim) if each.id == condition.id)
        with step.only_for(GM) if secret else nullcontext():
            throw_off(step, victim, condition, recovery_check(victim, condition, ending))
    if ending == "end-roll" and victim.able:
        for effect in [each for each in victim.effects if each.wears_off]:
            _wear_down(step, victim, effect)


def _wear_down(step: Step, victim: Character, effect: TimedEffect) -> None:
    """A success undoes one step of a power that wears off, and a raise all of it (P7)."""
    planned = check(victim, effect.wears_off or "", "resist", [modifier(effect.grip, "powers.why-grip", "P7")])
    if not (degree := roll(step, planned, "P7").degree):
        step.tell("powers.clings", "P7", who=victim.piece, power=effect.title)
    elif degree > 1 or not effect.wears_to:
        wear_away(step, victim, effect)
    else:
        weaker = replace(effect, bonus={}, rules=effect.wears_to, wears_to=[])
        victim.bear([weaker if each is effect else each for each in victim.effects])
        step.tell("powers.weakens", "P7", who=victim.piece, power=effect.title)
