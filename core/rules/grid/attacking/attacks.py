"""Making an attack: its roll, and what each die of it does (G18-G22)."""

from typing import Any

from msgspec import structs
from msgspec.structs import replace

from core.model.errors import AgainstRules
from core.model.events import Roll, total_of
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import masked, say
from core.rules.characters.character import character, status_of
from core.rules.characters.harm import armor_against, take_damage
from core.rules.characters.inflictions import carried_by, inflict_by_attack
from core.rules.characters.sizing_up import learn_parry
from core.rules.dice.checks import Check
from core.rules.dice.rolls import roll, roll_sum
from core.rules.grid.actions import require_action, take_action
from core.rules.grid.attacking.doubling import doubled
from core.rules.grid.attacking.modifiers import attack_situation, damage_of
from core.rules.grid.attacking.openings import apart_from_the_turn, may_counter, openings_of
from core.rules.grid.attacking.plans import Attack, Target, plan_attack
from core.rules.grid.attacking.strays import goes_astray
from core.rules.grid.attacking.tactics import Tactics
from core.rules.grid.attacking.weapons import own_rate_of_fire, use, weapon_name, with_raise
from core.rules.grid.footprints import distance_between
from core.rules.grid.manoeuvres.defence import expose, tell_shot_in_melee
from core.rules.grid.manoeuvres.disarming import disarm
from core.rules.grid.manoeuvres.holds import check_holds
from core.rules.grid.seeing.ambush import attack_from_ambush, reveal_target
from core.rules.grid.seeing.awareness import make_aware
from core.rules.grid.seeing.leaning import lean_for
from core.rules.grid.turns import tell_if_decided
from core.rules.grid.whose_turn import has_turn
from core.rules.step import Step


def plan_action(game: Game, figure: Figure, target: Target, *, melee: bool, **options: Any) -> Attack:
    """Plan an attack that takes the figure's action, raising any refusal that `attack` would."""
    require_action(game, figure)
    return plan_attack(game, figure, target, melee=melee, **options)


def attack(step: Step, figure: Figure, target: Target, *, melee: bool, **options: Any) -> None:
    """Attack as the figure's action. The options are those of `plan_attack`."""
    planned = plan_action(step.game, figure, target, melee=melee, **options)
    take_action(figure)
    turn = figure.turn
    if planned.tactics.frenzy and character(step.game, figure).has("frenzies"):
        turn.feats.append("frenzy")
    if planned.tactics.auto and planned.check.shots > own_rate_of_fire(step.game.weapons[planned.weapon.id]):
        turn.feats.append("rapid-fire")
    if planned.tactics.two_weapons:
        turn.declared = max(turn.declared, 2)
        turn.hands.append("off" if planned.tactics.off_hand else "main")
    resolve(step, planned)


def resolve(step: Step, planned: Attack) -> None:
    """It takes no action, and is made even if the attacker has fallen since it was planned."""
    _begin(step, planned)
    made = roll(step, _shared(planned), planned.rule)
    use(step, planned.figure, planned.weapon, planned.rounds)
    shots, felled = planned.shots, False
    hit: list[Target] = []
    with step.at_once():
        for die, shot in shots:
            own = shot.check.modifiers
            extra = [each for each in made.modifiers if each not in own] if made.reroll else []  # a benny's edge
            result = structs.replace(made, modifiers=own + extra, target=shot.check.target)
            result.known_target = shot.check.known_target
            hit += [shot.target] * bool(degree := result.degrees[die])
            felled |= _settle(step, shot, result, die, degree, one_of_many=len(shots) > 1)
    if any(each.exposes for each in (planned, *planned.others)):
        expose(step, planned.figure, "S9" if planned.melee else "S11")
    if felled:
        check_holds(step)
        tell_if_decided(step)
    for each in (planned, *planned.others) if planned.melee else ():
        if isinstance(each.target, Figure) and not any(each.target is other for other in hit):
            _counter(step, each.target, planned.figure)


def _counter(step: Step, defender: Figure, attacker: Figure) -> None:
    """Let one whom every die of a blow has missed strike back, if an edge gives him that (C6)."""
    if not may_counter(step.game, defender, attacker):
        return
    with apart_from_the_turn(defender):
        try:
            planned = plan_attack(step.game, defender, attacker, melee=True, counter=True)
        except AgainstRules:
            return
        defender.openings = openings_of(step.game, defender)
        defender.openings.answered.append(attacker.id)
        with step.acting(defender, "strike"):
            step.tell("feat.counterattack", "C6", who=defender, target=attacker)
            resolve(step, planned)


def _begin(step: Step, planned: Attack) -> None:
    figure, each = planned.figure, [planned, *planned.others]
    attack_from_ambush(step, figure)
    for one in each:
        if isinstance(one.target, Figure):
            reveal_target(step, one.target, figure)
            make_aware(step.game, one.target)
    for seen in planned.lines:
        lean_for(step, figure, seen)
    figure.turn.wild |= planned.tactics.wild and not planned.exposes
    if planned.steadied_by and has_turn(step.game, figure):
        figure.turn.done = "moving"
    key = "attack.strikes" if planned.melee else "attack.shoots"
    targets = [one.target for one in each] if planned.others else planned.target
    weapon, ranges = weapon_name(planned.weapon), [one.sight.distance for one in each]
    if planned.melee or min(ranges) == max(ranges):
        step.tell(key, "G18", who=figure, target=targets, weapon=weapon, n=planned.sight.distance)
    else:
        step.tell("tactics.shoots", "G18", who=figure, target=targets, weapon=weapon, near=min(ranges), n=max(ranges))
    for one in each:
        if isinstance(one.target, Figure) and one.against_parry:
            learn_parry(step, one.target)
    if any(one.shot_in_melee for one in each):
        tell_shot_in_melee(step, figure, planned.weapon)


def _shared(planned: Attack) -> Check:
    """The roll with what holds for all its targets; each die then takes its own target's."""
    if not planned.others:
        return planned.check
    checks = [each.check for each in planned.others]
    own = planned.check
    modifiers = [one for one in own.modifiers if all(one in each.modifiers for each in checks)]
    terms = own.modifiers, own.target, own.known_target
    alike = all((each.modifiers, each.target, each.known_target) == terms for each in checks)
    shared = replace(own, modifiers=modifiers)
    return shared if alike else replace(shared, target=None, known_target=None)


def _settle(step: Step, shot: Attack, made: Roll, die: int, degree: int, *, one_of_many: bool) -> bool:
    """Apply one die of the roll, and return whether it put somebody out."""
    standing = [each for each in shot.bystanders if status_of(step.game, each) == "ok"]
    may_stray = standing and (shot.hits_can_stray or not degree)
    if may_stray and goes_astray(made, die, shot.stray_face, bool(degree)):
        return _stray(step, shot, standing, sum(made.faces[die]))
    if one_of_many:
        outcome = say(("attack.die-misses", "attack.die-hits", "attack.die-raises")[min(degree, 2)])
        step.tell(
            "attack.die",
            shot.rule,
            target=shot.target,
            face=made.naturals[die],
            modifier=total_of(made.modifiers),
            needs=masked(made.target or 0, made.shown_target or 0),
            outcome=outcome,
        )
    return bool(degree) and _hit(step, shot, raised=degree > 1)


def _stray(step: Step, shot: Attack, standing: list[Figure], face: int) -> bool:
    """It hits as a roll of 4 would, with none of what was meant for the target."""
    figure, weapon = shot.figure, shot.weapon
    victim = standing[step.pick(figure.id, "stray", len(standing)) if len(standing) > 1 else 0]
    step.tell("attack.strays", "G22", face=face, target=victim)
    shooter, struck = character(step.game, figure), character(step.game, victim)
    plain = Tactics(burst=shot.tactics.burst, double_tap=shot.tactics.double_tap)
    situation = attack_situation(shooter, weapon, shot.tactics, melee=False).against(struck)
    dice, added = damage_of(situation, plain, distance_between(step.game, figure, victim))
    armor = armor_against(struck, weapon.ap)
    strayed = replace(shot, target=victim, tactics=plain, damage=dice, damage_modifiers=added, armor=armor)
    return _hit(step, replace(strayed, doubled_by=None), raised=False)


def _hit(step: Step, shot: Attack, *, raised: bool) -> bool:
    target, tactics = shot.target, shot.tactics
    if not isinstance(target, Figure):
        step.tell("attack.thin-air", "G14", to=step.onlookers(), cell=target)
        return False
    victim = character(step.game, target)
    carried = carried_by(character(step.game, shot.figure), shot.weapon, victim, melee=shot.melee)
    if shot.only_touches:
        step.tell("attack.touches", "G19", who=shot.figure, target=target)
        inflict_by_attack(step, victim, carried, hurt=False)
        return False
    if tactics.called in ("small", "tiny"):
        step.tell("attack.on-the-spot", "G19", target=target)
    dice = with_raise(shot.damage, raised, shot.raise_die)
    damage = roll_sum(step, shot.figure, "damage", dice, "G18", shot.damage_modifiers, aces=True).total
    damage = doubled(step, shot.figure, shot.doubled_by, damage)
    if tactics.disarm:
        disarm(step, target, damage)
        return False
    was_able = victim.able
    hurt = take_damage(step, victim, damage, shot.armor, nonlethal=tactics.nonlethal, types=shot.weapon.types)
    inflict_by_attack(step, victim, carried, hurt=hurt)
    return was_able and not victim.able
