"""The war's commands of scouting."""

from core.commands.grammar import MOD, Command, Param, actor
from core.commands.kinds import SQUAD, ZONE
from core.war.knowledge.scouting import hide, scout
from core.war.previews.scouting import hide_aims, hide_preview, scout_aims, scout_preview

ACTOR = actor("squad", SQUAD)

COMMANDS = (
    Command("scout", scout, (ACTOR, Param("zone", ZONE), MOD), aims=scout_aims, preview=scout_preview),
    Command("hide", hide, (ACTOR,), aims=hide_aims, preview=hide_preview),
)
