"""Traps (W27), and other damage to a squad that comes from no enemy's blow."""

from enum import IntEnum

from core.model.campaign import Trap
from core.model.game import Game, allied
from core.model.phrase import say
from core.model.war import Squad, plus
from core.rules.dice.checks import Check, by_the_gm, check
from core.rules.dice.rolls import roll, roll_amount
from core.rules.step import Step
from core.rules.war.knowledge.discovery import learn_trap
from core.rules.war.regrouping.merge import count_tokens
from core.rules.war.skirmish.ending import end_if_beaten
from core.rules.war.skirmish.fight import fight_of, require_off_the_grid
from core.rules.war.skirmish.losses import (
    apply_casualties,
    casualties_from,
    destroy_if_empty,
    drop_stray_damage,
    falling_order,
)
from core.rules.war.squads import able_members, best_member, in_play, require_in_play, strength


def strike_squad(step: Step, squad: Squad, damage: int) -> None:
    """Damage a squad outside a round. In a skirmish the loss counts against morale and the tokens are recounted."""
    game = step.game
    require_in_play(squad)
    require_off_the_grid(game, squad)
    step.tell("war.struck", "W27", squad=squad, n=damage)
    before = strength(game, squad)
    apply_casualties(step, squad, casualties_from(game, falling_order(game, squad, by_line=True), damage))
    drop_stray_damage(squad)
    if loss := before - strength(game, squad):
        step.tell("war.weakened", "W27", squad=squad, n=loss, before=before, after=before - loss)
    fight = fight_of(game, squad)
    if not fight:
        destroy_if_empty(step, squad)
    elif not end_if_beaten(step, fight) and loss:
        squad.lost = plus(squad.lost, loss)
        count_tokens(step, fight, "W23")


DISARMING = ("mechanics", "smithing", "lockpicking")


class TrapOutcome(IntEnum):
    """A squad that meets several traps in one zone ends with the highest of their outcomes."""

    CLEAR = 0
    SLIPPED = 1
    TURNED_BACK = 2
    SPRUNG = 3


def hostile_traps(game: Game, side: str, zone: str) -> list[Trap]:
    """List the armed traps of a zone that do not spare the side."""
    here = (trap for trap in game.traps.values() if trap.zone == zone and trap.armed)
    return [trap for trap in here if not (trap.owner and allied(game, side, trap.owner))]


def trap_check(game: Game, squad: Squad, trap: Trap, kind: str, mod: int = 0) -> Check:
    traits = {"detect": ["dungeons"], "disarm": DISARMING, "bypass": ["stealth" if trap.manned else "dungeons"]}
    member, trait = best_member(game, squad, *traits[kind])
    return check(member, trait, kind, [by_the_gm(mod)], target=trap.difficulty, who=squad)


def meet_traps(step: Step, squad: Squad, mod: int = 0, *, stays: bool = False) -> TrapOutcome:
    """Play the traps of the zone that the squad has entered, until one destroys it or drives it out."""
    traps = hostile_traps(step.game, squad.side, squad.zone)
    met = (_meet(step, squad, trap, mod, stays) for trap in traps if in_play(squad) and squad.zone == trap.zone)
    return max(met, default=TrapOutcome.CLEAR)


def trigger_arrival_traps(step: Step) -> None:
    """Play the traps for the squads that a fight has moved. One that slips past a trap stays beside it."""
    while step.arrivals:
        key = step.arrivals[0]
        step.arrivals = [each for each in step.arrivals if each != key]
        if squad := step.game.squads.get(key):
            meet_traps(step, squad, stays=True)


def spring_slipped(step: Step, squad: Squad) -> None:
    """A step back meets no trap but those that the squad has slipped past."""
    for trap in hostile_traps(step.game, squad.side, squad.zone):
        if trap.id in squad.slipped and in_play(squad):
            _spring(step, squad, trap, "trap.comes-back")


def _meet(step: Step, squad: Squad, trap: Trap, mod: int, stays: bool) -> TrapOutcome:
    game = step.game

    def succeeds(kind: str) -> bool:
        return roll(step, trap_check(game, squad, trap, kind, mod), "W27").succeeded

    if trap.id in squad.slipped:
        return _spring(step, squad, trap, "trap.comes-back")
    met_before = trap.id in squad.traps_met
    if not able_members(game, squad) or not (met_before or succeeds("detect")):
        return _spring(step, squad, trap, "trap.unseen")
    _remember(step, squad, trap)
    step.tell("trap.known" if met_before else "trap.found", "W27", squad=squad, trap=trap, zone=game.zones[trap.zone])

    prompt = say("ask.trap-stays" if stays else "ask.trap", squad=squad, trap=trap)
    choice = step.ask(squad, "trap", ("disarm", "bypass", "back"), prompt, "W27")
    if not succeeds("disarm" if choice == "disarm" else "bypass"):
        return _spring(step, squad, trap, "trap.bungled")
    if choice == "disarm":
        trap.armed = False
        step.tell("trap.disarmed", "W27", squad=squad, trap=trap)
        return TrapOutcome.CLEAR
    squad.slipped.append(trap.id)
    step.tell("trap.slips-past", "W27", squad=squad, trap=trap)
    return TrapOutcome.SLIPPED if choice == "bypass" else TrapOutcome.TURNED_BACK


def _remember(step: Step, squad: Squad, trap: Trap) -> None:
    learn_trap(step, squad.side, trap.id)
    if trap.id not in squad.traps_met:
        squad.traps_met.append(trap.id)


def _spring(step: Step, squad: Squad, trap: Trap, cause: str) -> TrapOutcome:
    _remember(step, squad, trap)
    step.tell("trap.sprung", "W27", squad=squad, trap=trap, zone=step.game.zones[trap.zone], cause=say(cause))
    if trap.once:
        trap.armed = False
        step.tell("trap.spent", "W27", squad=squad, trap=trap)
    strike_squad(step, squad, roll_amount(step, squad, "trap", trap.damage, "W27", aces=True))
    return TrapOutcome.SPRUNG
