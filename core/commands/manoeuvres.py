"""The grid's commands of suppressive fire and manoeuvres."""

from functools import partial
from typing import get_args

from core.commands.grammar import MOD, Command, Param, actor, flag, option
from core.commands.kinds import FIGURE, TARGET, WEAPON, choice
from core.grid.attacking import suppression
from core.grid.attacking.weapons import weapons_of
from core.grid.manoeuvres import grapples, pushes
from core.grid.manoeuvres import moves as manoeuvres
from core.grid.previews import areas as area_previews
from core.grid.previews import manoeuvres as previews
from core.grid.previews.aims import provided
from core.grid.previews.manoeuvres import at_enemies, suppression_aims

FIG = actor("figure", FIGURE)
ON = Param("target", FIGURE, label="TARGET")
AUTOMATIC = option(
    "weapon", WEAPON, lambda game, figure: [each.id for each in weapons_of(game, figure) if "auto" in each.modes]
)


def _one_of(name: str, literal: object) -> Param:
    """It offers its words, so that the form opens on the first with a preview."""
    words = get_args(literal)
    return Param(name, choice(*words), offers=lambda game, figure: list(words))


COMMANDS = (
    Command(
        "suppress",
        suppression.suppress,
        (FIG, Param("target", TARGET, label="CELL"), AUTOMATIC, MOD),
        aims=suppression_aims,
        preview=area_previews.suppress,
    ),
    Command(
        "defend",
        manoeuvres.defend,
        (FIG, flag("full"), MOD),
        aims=provided(manoeuvres.require_defence),
        preview=previews.defend,
    ),
    Command(
        "grapple", grapples.grapple, (FIG, ON, MOD), aims=at_enemies(grapples.plan_grapple), preview=previews.grapple
    ),
    Command("escape", grapples.escape, (FIG, MOD), aims=provided(grapples.plan_escape), preview=previews.escape),
    Command("crush", grapples.crush, (FIG, MOD), aims=provided(grapples.plan_crush), preview=previews.crush),
    Command("release", grapples.release, (FIG,), aims=provided(grapples.captive_of), preview=previews.release),
    Command(
        "push",
        pushes.push,
        (FIG, ON, _one_of("way", pushes.Way), MOD),
        aims=at_enemies(pushes.plan_push),
        preview=previews.push,
    ),
    Command(
        "trick",
        manoeuvres.trick,
        (FIG, ON, _one_of("trait", manoeuvres.Wile), MOD),
        aims=at_enemies(partial(manoeuvres.plan_trick, trait="smarts")),
        preview=previews.trick,
    ),
    Command(
        "execute", manoeuvres.execute, (FIG, ON), aims=at_enemies(manoeuvres.require_helpless), preview=previews.execute
    ),
)
