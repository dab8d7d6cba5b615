"""Traps: finding, disarming, slipping past and springing them (W27)."""

from enum import IntEnum

from core.dice.rolls import Check, by_the_gm, check, roll
from core.model.campaign import Trap
from core.model.game import Game
from core.model.phrase import say
from core.model.war import Squad
from core.sides import allied
from core.step import Step
from core.war.amounts import roll_amount
from core.war.knowledge.learning import learn_trap
from core.war.marching.hazards import strike_squad
from core.war.squads import able_members, best_member, in_play

DISARMING = ("mechanics", "smithing", "lockpicking")


class Outcome(IntEnum):
    """Of a zone with several traps, the last of these that befell."""

    CLEAR = 0
    SLIPPED = 1
    TURNED_BACK = 2
    SPRUNG = 3


def threats(game: Game, side: str, zone: str) -> list[Trap]:
    """The working traps of a zone that do not spare the side."""
    here = (trap for trap in game.traps.values() if trap.zone == zone and trap.armed)
    return [trap for trap in here if not (trap.owner and allied(game, side, trap.owner))]


def trap_check(game: Game, squad: Squad, trap: Trap, kind: str, mod: int = 0) -> Check:
    traits = {"detect": ["dungeons"], "disarm": DISARMING, "bypass": ["stealth" if trap.manned else "dungeons"]}
    member, trait = best_member(game, squad, *traits[kind])
    return check(member, trait, kind, [by_the_gm(mod)], target=trap.difficulty, who=squad)


def meet_traps(step: Step, squad: Squad, mod: int) -> Outcome:
    """Those of the zone that it has marched into."""
    traps = threats(step.game, squad.side, squad.zone)
    return max(_meet(step, squad, trap, mod) for trap in traps if in_play(squad))


def spring_slipped(step: Step, squad: Squad) -> None:
    """A step back meets no trap but those that the squad has slipped past."""
    for trap in threats(step.game, squad.side, squad.zone):
        if trap.id in squad.slipped and in_play(squad):
            _spring(step, squad, trap, "trap.comes-back")


def _meet(step: Step, squad: Squad, trap: Trap, mod: int) -> Outcome:
    game = step.game

    def succeeds(kind: str) -> bool:
        return roll(step, trap_check(game, squad, trap, kind, mod), "W27").succeeded

    if trap.id in squad.slipped:
        return _spring(step, squad, trap, "trap.comes-back")
    if not able_members(game, squad) or not succeeds("detect"):
        return _spring(step, squad, trap, "trap.unseen")
    learn_trap(step, squad.side, trap.id)
    step.tell("trap.found", "W27", squad=squad, trap=trap, zone=game.zones[trap.zone])

    choice = step.ask(squad, "trap", ("disarm", "bypass", "back"), say("ask.trap", squad=squad, trap=trap), "W27")
    if not succeeds("disarm" if choice == "disarm" else "bypass"):
        return _spring(step, squad, trap, "trap.bungled")
    if choice == "disarm":
        trap.armed = False
        step.tell("trap.disarmed", "W27", squad=squad, trap=trap)
        return Outcome.CLEAR
    squad.slipped.append(trap.id)
    step.tell("trap.slips-past", "W27", squad=squad, trap=trap)
    return Outcome.SLIPPED if choice == "bypass" else Outcome.TURNED_BACK


def _spring(step: Step, squad: Squad, trap: Trap, cause: str) -> Outcome:
    learn_trap(step, squad.side, trap.id)
    step.tell("trap.sprung", "W27", squad=squad, trap=trap, zone=step.game.zones[trap.zone], cause=say(cause))
    if trap.once:
        trap.armed = False
        step.tell("trap.spent", "W27", squad=squad, trap=trap)
    strike_squad(step, squad, roll_amount(step, squad, "trap", trap.damage, "W27", aces=True))
    return Outcome.SPRUNG
