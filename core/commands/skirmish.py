"""The war's commands of a skirmish."""

from core.commands.grammar import MOD, Command, Form, Param, actor
from core.commands.kinds import SQUAD, ZONE
from core.model.war import Squad
from core.step import Step
from core.war import previews
from core.war.battle import play_round
from core.war.ending import retreat
from core.war.engage import breach, engage


def one_round(step: Step, squad: Squad, mod: int = 0) -> None:
    """A list that names both squads of a skirmish plays one round of it."""
    if not any(event.type == "round" and squad.id in event.facts["squads"] for event in step.events):
        play_round(step, squad, mod)


ACTOR = actor("squad", SQUAD)

COMMANDS = (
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
)
