"""The commands of the war."""

from core.commands.grammar import MOD, Command, Form, Param, actor
from core.commands.kinds import SQUAD, ZONE, number
from core.model.war import Squad
from core.step import Step
from core.war import previews
from core.war.battle import play_round
from core.war.ending import retreat
from core.war.engage import breach, engage
from core.war.march import march
from core.war.sleep import sleep, wake
from core.war.turn import end_turns

MOST_TURNS = 1000


def one_round(step: Step, squad: Squad, mod: int = 0) -> None:
    """A list that names both squads of a skirmish plays one round of it."""
    if not any(event.type == "round" and squad.id in event.facts["squads"] for event in step.events):
        play_round(step, squad, mod)


ACTOR = actor("squad", SQUAD)

COMMANDS = (
    Command(
        "march",
        march,
        (ACTOR, Param("zones", ZONE, Form.MANY)),
        aims=previews.march_aims,
        preview=previews.march_preview,
    ),
    Command(
        "engage",
        engage,
        (ACTOR, Param("enemy", SQUAD, label="ENEMY")),
        aims=previews.engage_aims,
        preview=previews.engage_preview,
    ),
    Command("round", one_round, (ACTOR, MOD), aims=previews.round_aims, preview=previews.round_preview),
    Command("breach", breach, (ACTOR,), aims=previews.breach_aims, preview=previews.breach_preview),
    Command(
        "retreat",
        retreat,
        (ACTOR, Param("zone", ZONE, Form.OPTIONAL), MOD),
        aims=previews.retreat_aims,
        preview=previews.retreat_preview,
    ),
    Command("sleep", sleep, (ACTOR,), aims=previews.sleep_aims, preview=previews.sleep_preview),
    Command("wake", wake, (ACTOR,), aims=previews.wake_aims, preview=previews.wake_preview),
    Command("turn", end_turns, (Param("turns", number(1, MOST_TURNS), Form.OPTIONAL),)),
)
