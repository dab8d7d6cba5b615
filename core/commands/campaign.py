"""The war's commands of the map and the turn."""

from core.commands.grammar import Command, Form, Param, actor
from core.commands.kinds import SQUAD, ZONE, number
from core.war import previews
from core.war.march import march
from core.war.sleep import sleep, wake
from core.war.turn import end_turns

MOST_TURNS = 1000

ACTOR = actor("squad", SQUAD)

COMMANDS = (
    Command(
        "march",
        march,
        (ACTOR, Param("zones", ZONE, Form.MANY)),
        aims=previews.march_aims,
        preview=previews.march_preview,
    ),
    Command("sleep", sleep, (ACTOR,), aims=previews.sleep_aims, preview=previews.sleep_preview),
    Command("wake", wake, (ACTOR,), aims=previews.wake_aims, preview=previews.wake_preview),
    Command("turn", end_turns, (Param("turns", number(1, MOST_TURNS), Form.OPTIONAL),)),
)
