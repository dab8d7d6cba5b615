"""All that is added to an attack's roll and to its damage (G13, G14, G18-G21)."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from core.model.die import Die
from core.model.events import Modifier, modifier, total_of
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.options import Options
from core.model.sheets import Weapon
from core.rules.abilities.situation import Answer, Situation
from core.rules.abilities.sources import SIZE_RULE, bonus_of
from core.rules.characters.character import Character, character, sheet_of
from core.rules.dice.checks import by_the_gm, counted
from core.rules.grid.actions import EXTRA_ACTION, action_penalties
from core.rules.grid.attacking.tactics import Called, Tactics
from core.rules.grid.attacking.weapons import (
    BARE_HANDS,
    IMPROVISED,
    RAISE_DIE,
    THROWING,
    melee_weapons,
    trademark_of,
    weapon_damage,
)
from core.rules.grid.figures import adjacent_figures, enemies_in_melee, within_reach
from core.rules.grid.moving.postures import prone_penalty
from core.rules.grid.seeing.sight import Sight, cover_penalty
from core.rules.grid.seeing.strangers import is_guess
from core.rules.grid.whose_turn import has_turn

AIM = 2
DROP = 4
RECOIL = -2
UNSTABLE = -2
UNARMED_TARGET = 2
HEAD_DAMAGE = 4
MOST_GANGING = 4
NEAR_SIGHT = 5
HINDERED = 2
GIANT = 3
CALLED: dict[Called, int] = {"joint": -2, "head": -4, "small": -4, "tiny": -6}
NOTHING = modifier(0, "", "")
"""This stands for a modifier that does not apply, and is left out of the roll as any other 0 is."""
RANGE_BANDS = ((0, "attack.why-short"), (-2, "attack.why-medium"), (-4, "attack.why-long"))

Choice = tuple[str, int, int, str]
"""The option, what it adds to the roll and to the damage, and its rule. An edge may ignore it by this word."""

_CHOICES: tuple[Choice, ...] = (
    ("double-tap", 1, 1, "G19"),
    ("burst", 2, 2, "G19"),
    ("wild", 2, 2, "G19"),
    ("touch", 2, 0, "G19"),
    ("nonlethal", -1, 0, "G19"),
    ("off-hand", -2, 0, "G19"),
    ("rapid", -4, 0, "G21"),
    ("disarm", -2, 0, "G29"),
    ("frenzy", -2, 0, "C6"),
    ("sweep", -2, 0, "C6"),
)


class Melee(NamedTuple):
    """How a Fighting roll's attacker and target stand to each other."""

    gang: int = 0  # the attacker's allies who are at the target too
    unarmed_target: bool = False
    facts: tuple[str, ...] = ()
    cancelled: int = 0  # those whom the target's own allies have taken out of the gang (S9)
    stood_off: int = 0  # what the target's edges take off the bonus


def attack_situation(
    attacker: Character, weapon: Weapon, tactics: Tactics, *, melee: bool, drop: bool = False
) -> Situation:
    """Describe what is known of an attack wherever it is made from, and at whomever."""
    facts = _true(
        {
            "melee": melee,
            "ranged": not melee,
            "drop": drop,
            "single": tactics.single,
            "unarmed": weapon is BARE_HANDS,
            "counter": tactics.counter,
            "two-handed": weapon.two_handed,
            "trademark": weapon.id == trademark_of(attacker),
        }
    )
    return Situation(attacker, frozenset(facts), weapon=weapon)


def shot_facts(game: Game, figure: Figure, tactics: Tactics, cells: int) -> list[str]:
    turn = figure.turn
    return _true(
        {
            "far": cells > NEAR_SIGHT,
            "still": not (turn.spent or turn.running or tactics.then_move),
            "first-action": not turn.actions and has_turn(game, figure),
            "one-die": not (tactics.auto or tactics.rapid),
            "aimed": turn.aimed and not turn.spent and not turn.used and has_turn(game, figure),
        }
    )


def placing_facts(tactics: Tactics, placing: list[Modifier], cover: Modifier) -> list[str]:
    return _true({"covered": cover.value < 0, "hindered": _hindrance(tactics, placing) >= HINDERED})


def _hindrance(tactics: Tactics, placing: list[Modifier]) -> int:
    return -sum([each.value for each in placing if each.value < 0]) - (CALLED[tactics.called] if tactics.called else 0)


def melee_between(game: Game, figure: Figure, victim: Figure, weapon: Weapon) -> Melee:
    arms = len(melee_weapons(game, victim))
    if is_guess(game, victim, "dice"):
        arms = max(arms, 1)  # a stranger is taken to be armed (X5)
    allies = (each for each in enemies_in_melee(game, victim) if allied(game, figure.side, each.side))
    gang = sum(each is not figure and not character(game, each).barred_from("act") for each in allies)
    outarmed = arms == 1 and not sheet_of(game, victim).shield and len(melee_weapons(game, figure)) > 1
    covered = min(gang, _guards(game, figure, victim)) if gang and game.options.allies_cancel_gang else 0
    gang -= covered
    facts = _true({"gang": gang > 0, "two-to-parry": arms > 1, "two-on-one": outarmed})
    stood_off = character(game, victim).own_bonus("stands-off") if gang else 0
    return Melee(gang, not arms and weapon is not BARE_HANDS, (*facts,), covered, stood_off)


def _guards(game: Game, figure: Figure, victim: Figure) -> int:
    """Count the victim's allies who can act, and are next to both him and the attacker (S9)."""
    near = (each for each in adjacent_figures(game, victim) if each is not figure and not each.hidden)
    guards = (each for each in near if allied(game, victim.side, each.side) and within_reach(game, each, figure))
    return sum(not character(game, each).barred_from("act") for each in guards)


def attacker_modifiers(game: Game, figure: Figure, weapon: Weapon, tactics: Tactics, own: Answer) -> list[Modifier]:
    """These hold for a shot or a blow, whoever it is aimed at."""
    turn = [*action_penalties(game, figure), *_two_weapon_modifiers(figure, tactics, own)]
    return [*handling_modifiers(weapon, tactics, own), *turn, by_the_gm(tactics.mod)]


def handling_modifiers(weapon: Weapon, tactics: Tactics, own: Answer) -> list[Modifier]:
    """These come from the weapon, and from what he chooses to do with it."""
    options = own.situation.actor.game.options
    found = [
        modifier(value, f"option.{word}", rule)
        for word, value, _, rule in _chosen(tactics, options.burst_bonus)
        if not own.waiver(word)
    ]
    if weapon.shotgun and options.shotgun_bonus and own.situation.holds("ranged"):
        found.append(modifier(options.shotgun_bonus, "gunfire.why-shotgun", "S6"))
    if tactics.unstable and weapon.skill not in THROWING and not own.waiver("unstable"):
        found.append(modifier(UNSTABLE, "option.unstable", "G19"))
    if tactics.called:
        found.append(modifier(CALLED[tactics.called], f"tactics.why-{tactics.called}", "G19"))
    if weapon.improvised and not own.waiver("improvised"):
        found.append(modifier(IMPROVISED, "tactics.why-improvised", "G19"))
    return found + own.take("trademark")


def shooter_modifiers(weapon: Weapon, tactics: Tactics, own: Answer, placing: list[Modifier]) -> list[Modifier]:
    """These come from the shooter's eyes, his aim and his footing. `placing` has the range, cover and scale."""
    options, is_aimed = own.situation.actor.game.options, "aimed" in own.situation.facts
    recoils = tactics.auto and weapon.recoil and not own.waiver("recoil")
    return [
        *own.take("far"),
        aim_modifier(options, _hindrance(tactics, placing)) if is_aimed else NOTHING,
        modifier(RECOIL, "tactics.why-recoil", "G20") if recoils else NOTHING,
        *own.take("still"),
    ]


def aim_modifier(options: Options, hindrance: int) -> Modifier:
    """Aim cancels the penalties for range, cover, a called shot and scale, if that is better than its bonus (S5)."""
    if (cancelled := min(options.aim_cancels, hindrance)) > AIM:
        return modifier(cancelled, "gunfire.why-aim-cancels", "S5")
    return modifier(AIM, "tactics.why-aim", "G19")


def scale_modifier(situation: Situation) -> Modifier:
    own, theirs = situation.actor.scale, situation.target.scale if situation.target else 0
    return (
        modifier(theirs - own, "scale.why", "S12", own=own, theirs=theirs)
        if situation.target and own != theirs
        else NOTHING
    )


def defence_modifiers(defence: Answer) -> list[Modifier]:
    """List what the target's own rules add. Scale takes the place of the abilities of size (M11)."""
    by_scale = defence.situation.actor.game.options.scale
    return [each for each in defence.rest() if not (by_scale and each.rule == SIZE_RULE)]


def range_modifier(weapon: Weapon, cells: int) -> Modifier:
    """A shot that the GM forces past long range is at long range."""
    penalty, why = RANGE_BANDS[bisect_left(weapon.range, cells, hi=2) if weapon.range else -1]
    return modifier(penalty, why, "G18")


def cover_modifier(seen: Sight, declared: int) -> Modifier:
    """The cover that the GM declares counts only if it is the best (G13)."""
    if (penalty := cover_penalty(seen.options, declared)) > (cover := seen.cover):
        return modifier(-penalty, "tactics.why-cover", "G13")
    return seen.cover_modifier if cover else NOTHING


def melee_modifiers(figure: Figure, melee: Melee, own: Answer, defence: Answer) -> list[Modifier]:
    """These count for Fighting alone."""
    defenceless = melee.unarmed_target and not defence.waiver("unarmed-target")
    return [
        modifier(prone_penalty(figure), "attack.why-prone", "G9"),
        _gang_modifier(melee),
        *defence_modifiers(defence),
        modifier(UNARMED_TARGET * defenceless, "tactics.why-unarmed", "G19"),
        *own.take("two-on-one"),
    ]


def _gang_modifier(melee: Melee) -> Modifier:
    bonus = min(melee.gang, MOST_GANGING)
    if melee.stood_off:
        return modifier(max(0, bonus - melee.stood_off), "feat.why-gang", "C6", n=bonus, off=melee.stood_off)
    if melee.cancelled:
        return modifier(bonus, "fray.why-gang", "S9", n=melee.gang + melee.cancelled, guards=melee.cancelled)
    return modifier(bonus, "tactics.why-gang", "G19", n=melee.gang)


def prone_in_blast(victim: Character) -> Modifier:
    lies = victim.figure and victim.figure.posture == "prone"
    return modifier(-victim.game.options.prone_in_blast if lies else 0, "gunfire.why-flat", "S4")


def drop_modifier(situation: Situation) -> Modifier:
    return modifier(DROP, "option.drop", "G19") if "drop" in situation.facts else NOTHING


def damage_of(situation: Situation, tactics: Tactics, cells: int = 0) -> tuple[list[int], list[Modifier]]:
    """The sides of an attack's damage dice at this distance, and all that is added to them."""
    assert situation.weapon
    band = 0 if "melee" in situation.facts else bisect_left(situation.weapon.range or (), cells)
    dice, added = weapon_damage(situation.actor, situation.weapon, band)
    if not (dice or total_of(added)):  # Nothing adds to a weapon that does no damage, such as a net.
        return [], []
    actor, target, weapon = situation.actor, situation.target, situation.weapon
    if target and actor.sources and target.size - actor.size >= GIANT:
        situation = situation.given("giant")
    if more := situation.ask("damage-die").rest():
        dice += [each.value for each in more if each.value > 1]
    own = situation.ask("damage")
    chosen = _chosen(tactics, situation.actor.game.options.burst_bonus)
    unarmed, last = own.take("unarmed"), own.take("drop", "melee")
    to_the_head = tactics.called == "head" and not (target and target.ignores("called-shot"))
    return dice, counted(
        [
            *added,
            *unarmed,
            *own.rest(),
            *[modifier(value, f"option.{word}", rule) for word, _, value, rule in chosen],
            modifier(HEAD_DAMAGE, "tactics.why-head", "G19") if to_the_head else NOTHING,
            drop_modifier(situation),
            *last,
            prone_in_blast(target) if target and weapon.blast else NOTHING,
        ]
    )


def raise_die(situation: Situation) -> int:
    steps = situation.ask("raise-die").rest()
    return Die(RAISE_DIE).stepped(total_of(steps)).sides if steps else RAISE_DIE


def _true(facts: dict[str, bool]) -> list[str]:
    return [*filter(facts.get, facts)]


@lru_cache(maxsize=256)
def _chosen(tactics: Tactics, burst: int) -> list[Choice]:
    words = tactics.among(tuple(word for word, *_ in _CHOICES))
    chosen = (each for each in _CHOICES if each[0] in words)
    return [("burst", burst, burst, "S6") if each[0] == "burst" and each[1] != burst else each for each in chosen]


def _two_weapon_modifiers(figure: Figure, tactics: Tactics, own: Answer) -> list[Modifier]:
    """The −2 of two weapons is that of the second action, which they declare if nobody has."""
    if not tactics.two_weapons:
        return []
    undeclared = modifier(EXTRA_ACTION * (figure.turn.declared == 1), "option.two-weapons", "G19")
    deft = own.waiver("two-weapons")
    return [undeclared, bonus_of(deft.ability, -EXTRA_ACTION, deft.cited)] if deft else [undeclared]
