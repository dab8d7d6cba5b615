"""Sleep and fatigue (W29)."""

from core.errors import AgainstRules
from core.model.game import Game
from core.model.war import Squad, plus
from core.step import Step
from core.war.fight import require_free
from core.war.squads import require_in_play
from core.war.strength import tokens_to_fatigue


def require_fit_to_sleep(game: Game, squad: Squad) -> None:
    if squad.status == "asleep":
        raise AgainstRules("cannot.already-asleep", "W29", squad=squad)
    require_free(game, squad, "W29")
    if squad.marched or squad.engaged or squad.fought:
        raise AgainstRules("cannot.restless", "W29", squad=squad)


def require_asleep(squad: Squad) -> None:
    require_in_play(squad)
    if squad.status != "asleep":
        raise AgainstRules("cannot.awake", "W29", squad=squad)


def sleep(step: Step, squad: Squad) -> None:
    require_fit_to_sleep(step.game, squad)
    squad.status, squad.slept = "asleep", 0
    step.tell("war.sleeps", "W29", squad=squad, n=step.game.rules.sleep_turns)


def wake(step: Step, squad: Squad) -> None:
    require_asleep(squad)
    squad.status, squad.slept = "ready", 0
    step.tell("war.woken", "W29", squad=squad, fatigue=squad.fatigue)


def rest_or_tire(step: Step, squad: Squad) -> None:
    """At the end of a turn."""
    rules = step.game.rules
    if squad.status == "asleep":
        squad.slept = plus(squad.slept, 1)
        if squad.slept >= rules.sleep_turns:
            squad.status, squad.slept, squad.fatigue = "ready", 0, 0
            step.tell("war.rested", "W29", squad=squad)
        return
    squad.fatigue = plus(squad.fatigue, 1)
    if lost := tokens_to_fatigue(step.game, squad):
        step.tell("war.tired", "W29", squad=squad, fatigue=squad.fatigue, n=lost)
    elif squad.fatigue == rules.fatigue_limit:
        step.tell("war.drowsy", "W29", squad=squad, fatigue=squad.fatigue)
