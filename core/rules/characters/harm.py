"""Damage, soak, wounds and the rage that a wound may bring, at both scales (C6-C10)."""

from collections.abc import Sequence

from core.model.events import Modifier, total_of
from core.model.grid import Figure
from core.model.phrase import Atom, Masked, Phrase, masked, say
from core.rules.abilities.sources import sheet_sources
from core.rules.characters.character import Character, character
from core.rules.characters.conditions import lift_all
from core.rules.characters.defences import changes_to_damage, defences, regeneration_of
from core.rules.characters.incapacitation import incapacitate
from core.rules.characters.ladder import Ladder
from core.rules.characters.perils import fall_unconscious, rolls_when_felled
from core.rules.characters.secrets import as_known
from core.rules.characters.sizing_up import learn_toughness
from core.rules.dice.checks import check, throw_of
from core.rules.dice.odds import soak_odds_phrase
from core.rules.dice.rolls import roll, roll_sum, spend_benny
from core.rules.powers.running import jolt
from core.rules.step import Step


def roll_for_rage(step: Step, wounded: Character) -> None:
    hero = wounded.hero
    if not hero or hero.berserk or not wounded.able or not any(edge.rage for edge in wounded.edges):
        return
    hero.berserk = not roll(step, check(wounded, "smarts", "berserk"), "C6").succeeded
    rages = "care.berserk" if wounded.figure else "hero.berserk"
    step.tell(rages if hero.berserk else "hero.keeps-head", "C6", hero=wounded.piece)


def calm_down(step: Step, fighter: Character) -> None:
    """A rage ends when the fight does."""
    if fighter.hero and fighter.hero.berserk:
        fighter.hero.berserk = False
        step.tell("hero.calms", "C6", hero=fighter.piece)


def _rages_if_shaken(target: Character) -> bool:
    return bool(target.sheet.edges or target.sheet.hindrances) and any(
        "rages-if-shaken" in each.own for each in sheet_sources(target.game, target.sheet)
    )


def armor_against(target: Character, ap: int, shelter: int = 0) -> int:
    return max(0, target.armor + shelter - ap)


def ladder_of(target: Character, armor: int, types: Sequence[str] = ()) -> Ladder:
    """The armour is what is left of it against this blow, and the types are the blow's."""
    tie_shakes, own = target.game.options.shaken_on == "equal", defences(target, types)
    if not own.unused:
        return Ladder(target.toughness + armor, tie_shakes, target.shaken)
    can_shake = not own.waiver("all-harm")
    can_wound = can_shake and not own.waiver("wounding")
    twice, added = can_wound and not own.waiver("second-shaken"), total_of(changes_to_damage(own))
    return Ladder(target.toughness + armor, tie_shakes, target.shaken, twice, added, can_shake, can_wound)


def past_harm(target: Character) -> bool:
    return target.status in ("dead", "fled") or not (target.hero or target.able)


def take_damage(
    step: Step, target: Character, damage: int, armor: int, *, nonlethal: bool = False, types: Sequence[str] = ()
) -> bool:
    """Apply a damage roll (C7), and tell whether it has left him Shaken or wounded."""
    who = target.piece
    if past_harm(target):
        step.tell("harm.past-harm", "C9", who=who)
        return False
    ladder = ladder_of(target, armor, types)
    if not ladder.can_shake:
        step.tell("creature.immune", "M7", who=who)
        return False
    for led in target.led("toughness"):
        step.tell("care.steeled", "C6", who=who, why=led.why, n=led.value)
    wounds = ladder.wounds(damage)
    blow = "" if step.headless else _masked_blow(target, ladder, damage, armor, types)
    if wounds is None:
        step.tell("harm.unharmed", "C7", who=who, blow=blow)
    elif not wounds:
        target.shaken = True
        step.tell("harm.shaken", "M3" if ladder.shaken and ladder.can_wound else "C7", who=who, blow=blow)
    else:
        step.tell("harm.hit" if ladder.raises(damage) else "harm.shaken-again", "C7", who=who, blow=blow, n=wounds)
    if target.figure:
        learn_toughness(step, target.figure)
    if wounds is None:
        return False
    if not ladder.can_wound and ladder.raises(damage) > 0:
        step.tell("creature.only-shaken", "M7", who=who)
    if wounds:
        wounds = _soak(step, target, wounds)
        target.shaken = bool(wounds)
        if not wounds:
            return False
        had = target.wounds
        _wound(step, target, wounds, nonlethal)
        _sear(target, target.wounds - had, types)
    elif target.figure and _rages_if_shaken(target):
        roll_for_rage(step, target)
    lift_all(step, target, "harm")
    jolt(step, target, damage + ladder.added)
    return True


def deal_plain_damage(
    step: Step,
    dealer: Figure,
    victim: Figure,
    dice: Sequence[int],
    added: list[Modifier],
    rule: str,
    *,
    nonlethal: bool = False,
) -> None:
    """Roll and apply damage that has no weapon, and so no type and nothing that pierces armour."""
    damage, struck = roll_sum(step, dealer, "damage", dice, rule, added, aces=True), character(step.game, victim)
    take_damage(step, struck, damage.total, armor_against(struck, 0), nonlethal=nonlethal)


def _masked_blow(target: Character, ladder: Ladder, damage: int, armor: int, types: Sequence[str]) -> Atom | Masked:
    """The sides are shown the Toughness and armour that they know, unless the outcome would belie them."""
    blow = _blow(target, ladder, damage, armor, types)
    if (known := as_known(target)) is target:
        return blow
    armor = max(0, armor + known.armor - target.armor)
    expected = ladder_of(known, armor, types)
    is_believed = expected.wounds(damage) == ladder.wounds(damage)
    return masked(blow, _blow(known, expected, damage, armor, types)) if is_believed else blow


def _blow(target: Character, ladder: Ladder, damage: int, armor: int, types: Sequence[str]) -> Phrase:
    key = "harm.blow-on-armor" if armor else "harm.blow"
    blow = say(key, damage=damage, toughness=ladder.toughness - armor, armor=armor)
    for change in changes_to_damage(defences(target, types)):
        blow = say("creature.blow-changed", blow=blow, n=change.value, why=change.why)
    return blow


def _sear(target: Character, wounds: int, types: Sequence[str]) -> None:
    """Keep count of the wounds that his regeneration does not reach (M6)."""
    if target.record and regeneration_of(target) and not regeneration_of(target, types):
        target.record.seared += max(0, wounds)


def _soak(step: Step, target: Character, wounds: int) -> int:
    """Offer a soak (C8), and return the wounds that are left."""
    if not target.bennies:
        return wounds
    vigor = check(target, "vigor", "soak")
    expected = vigor if (known := as_known(target)) is target else check(known, "vigor", "soak")
    vigor.paid = expected.paid = True
    question = say("ask.soak", who=target.piece, wounds=wounds, n=target.bennies)
    odds = "" if step.headless else masked(*(soak_odds_phrase(throw_of(each), wounds) for each in (vigor, expected)))
    prompt = say("odds.asked", question=question, odds=odds)
    brief = say("ask.brief-soak", wounds=wounds, n=target.bennies, odds=odds)
    if step.ask(target.piece, "soak", ("no", "yes"), prompt, "C8", brief=brief) == "no":
        return wounds
    spend_benny(step, target, "harm.soaks", "C8")
    soaked = min(wounds, roll(step, vigor, "C8").degree)
    step.tell("harm.soaked-all" if soaked == wounds else "harm.soaked", "C8", who=target.piece, n=soaked, of=wounds)
    return wounds - soaked


def _wound(step: Step, target: Character, wounds: int, nonlethal: bool) -> None:
    hero = target.hero
    if not hero:
        if target.wounds + wounds <= target.most_wounds:
            target.wounds += wounds
            _tell_wounds(step, target, "M4")
        elif nonlethal:
            _knock_out(step, target)
        else:
            target.wounds, target.status = target.most_wounds + 1, "down"
            step.tell("harm.down", "C9", who=target.piece)
        return
    is_too_many = hero.wounds + wounds > target.most_wounds
    hero.wounds = target.most_wounds if is_too_many and rolls_when_felled(target) else hero.wounds + wounds
    hero.treated = 0
    _tell_wounds(step, target, "C10")
    if not is_too_many:
        if target.figure:  # in the war he rolls once the round's harm is done
            roll_for_rage(step, target)
    elif nonlethal:
        _knock_out(step, target)
    else:
        incapacitate(step, target, hero, wounds)


def _tell_wounds(step: Step, target: Character, rule: str) -> None:
    told = "harm.wounded" if target.wound_penalty else "creature.wounded-unhindered"
    step.tell(told, rule, who=target.piece, n=target.wounds, penalty=-target.wound_penalty)


def _knock_out(step: Step, target: Character) -> None:
    """A nonlethal blow does this in place of all that being put out would have done (G19)."""
    hours = max(1, roll_sum(step, target.piece, "knockout", [6], "G19", aces=False).total)
    fall_unconscious(target)
    if target.figure:
        target.figure.care.out_for = hours
    step.tell("care.knocked-senseless", "G19", who=target.piece, n=hours)
