"""The war's commands of a skirmish."""

from core.commands.grammar import MOD, Command, Form, Param, actor, flag, option
from core.commands.kinds import HERO, SQUAD, TROOP, WORD, ZONE, listed
from core.model.war import Squad
from core.step import Step
from core.war.merge import merge
from core.war.previews import joining
from core.war.previews import skirmish as previews
from core.war.skirmish.battle import play_round
from core.war.skirmish.breach import breach
from core.war.skirmish.detachment import split
from core.war.skirmish.ending import retreat
from core.war.skirmish.exchange import exchange
from core.zoom.opening import engage_or_zoom


def one_round(step: Step, squad: Squad, mod: int = 0) -> None:
    """A list that names both squads of a skirmish plays one round of it."""
    if not any(event.type == "round" and squad.id in event.facts["squads"] for event in step.events[step.line_began :]):
        play_round(step, squad, mod)


ACTOR = actor("squad", SQUAD)

COMMANDS = (
    Command(
        "engage",
        engage_or_zoom,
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
    Command(
        "split",
        split,
        (
            ACTOR,
            Param("new", WORD, label="NEW", offers=joining.new_ids),
            Param("troops", TROOP, Form.COUNTS, offers=joining.standing_kinds, optional=True),
            option("heroes", listed(HERO), joining.own_heroes),
            option("to", ZONE, joining.destinations),
            flag("leave_fallen"),
            MOD,
        ),
        aims=joining.split_aims,
        preview=joining.split_preview,
    ),
    Command(
        "merge",
        merge,
        (ACTOR, Param("other", SQUAD, label="OTHER", offers=joining.partners)),
        aims=joining.merge_aims,
        preview=joining.merge_preview,
    ),
    Command(
        "exchange",
        exchange,
        (
            ACTOR,
            Param("troops", TROOP, Form.COUNTS, offers=joining.fallen_kinds),
            option("for_", listed(TROOP), joining.standing_kinds),
        ),
        aims=joining.exchange_aims,
        preview=joining.exchange_preview,
    ),
)
