"""The war's commands of the map, the turn and scouting."""

from core.commands.grammar import (
    ACTING_SQUAD,
    MOD,
    Arguments,
    Command,
    Form,
    InEditor,
    OnBoard,
    Param,
    Right,
    option,
    owned,
)
from core.commands.kinds import SIDE, SQUAD, TROOP, ZONE, Kind, listed, number, record
from core.forecast.war import campaign
from core.forecast.war.campaign import hide_aims, hide_preview, scout_aims, scout_preview
from core.model.errors import NotUnderstood
from core.model.game import Game
from core.model.preview import Preview
from core.model.war import Side, Squad, Troops, Zone
from core.rules.step import Step
from core.rules.war.campaign.craft import craft
from core.rules.war.campaign.end_of_turn import end_turns, require_turn_end
from core.rules.war.campaign.objectives import open_tasks, tick
from core.rules.war.campaign.reinforcements import muster, reinforce
from core.rules.war.campaign.sleep import sleep, wake
from core.rules.war.knowledge.scouting import hide, scout
from core.rules.war.marching.march import march

MOST_TURNS = 1000


def recruit(step: Step, squad: Squad | str, troops: Troops, side: Side | None = None, at: Zone | None = None) -> None:
    if side:
        muster(step, side, troops, at, squad.id if isinstance(squad, Squad) else squad)
        return
    for each in _old_squads(step.game, squad, at):
        reinforce(step, each, troops)


def recruit_preview(
    game: Game, squad: Squad | str, troops: Troops, side: Side | None = None, at: Zone | None = None
) -> Preview:
    if side:
        return campaign.muster_preview(game, side, troops, at)
    return campaign.reinforce_preview(game, _old_squads(game, squad, at)[0], troops)


def _old_squads(game: Game, squad: Squad | str, at: Zone | None) -> list[Squad]:
    if at:
        raise NotUnderstood("reserve.at-without-side")
    return [squad] if isinstance(squad, Squad) else listed(SQUAD).read(game, squad)


def _with_old_squads(game: Game, given: Arguments) -> Arguments:
    if "side" in given or not isinstance(given["squad"], str):
        return given
    return given | {"squad": listed(SQUAD).read(game, given["squad"])}


def _entries(game: Game, buyer: Squad | Side) -> list[str]:
    return (buyer if isinstance(buyer, Side) else game.sides[buyer.side]).entry


# Only `side=` tells a new id from the beginning of an old one, so any word but an id waits for the rule.
OLD_OR_NEW = Kind(
    "SQUAD",
    lambda game, word: game.squads.get(word, word),
    SQUAD.words,
    called=lambda game, word: game.squads.get(word),
)
RECIPE = record("RECIPE", lambda game: game.recipes)
RECRUITS = Param("troops", TROOP, Form.COUNTS, offers=campaign.recruit_offers)
AT = option("at", ZONE, _entries)
TASK = Param("number", number(1, 10_000), Form.OPTIONAL, offers=lambda game, side: [*map(str, open_tasks(side))])

COMMANDS = (
    Command(
        "march",
        march,
        (ACTING_SQUAD, Param("zones", ZONE, Form.MANY), MOD),
        aims=campaign.march_aims,
        preview=campaign.march_preview,
        right=Right.ORDER,
        in_editor=InEditor.PLACES,
        board=OnBoard("m", "move", footer=True),
    ),
    Command(
        "sleep",
        sleep,
        (ACTING_SQUAD,),
        aims=campaign.sleep_aims,
        preview=campaign.sleep_preview,
        right=Right.ORDER,
        board=OnBoard("s", "ready"),
    ),
    Command(
        "wake",
        wake,
        (ACTING_SQUAD,),
        aims=campaign.wake_aims,
        preview=campaign.wake_preview,
        right=Right.ORDER,
        board=OnBoard("s", "ready"),
    ),
    Command(
        "craft",
        craft,
        (ACTING_SQUAD, Param("recipe", RECIPE, offers=campaign.craft_offers), MOD),
        aims=campaign.craft_aims,
        preview=campaign.craft_preview,
        right=Right.ORDER,
        board=OnBoard("c", "ready"),
    ),
    Command(
        "recruit",
        recruit,
        (Param("squad", OLD_OR_NEW), RECRUITS, owned(option("side", SIDE)), AT),
        aims=campaign.recruit_aims,
        preview=recruit_preview,
        right=Right.ORDER,
        pin=_with_old_squads,
        board=OnBoard("e", "forces"),
    ),
    Command(
        "muster",
        muster,
        (Param("side", SIDE), RECRUITS, AT),
        preview=campaign.muster_preview,
        right=Right.ORDER,
        board=OnBoard(group="forces", only_searched=True),
    ),
    Command(
        "tick", tick, (Param("side", SIDE), TASK), preview=campaign.tick_preview, board=OnBoard(only_searched=True)
    ),
    Command(
        "turn",
        end_turns,
        (Param("turns", number(1, MOST_TURNS), Form.OPTIONAL),),
        requires=require_turn_end,
        preview=campaign.turn_preview,
        board=OnBoard("n", footer=True),
        ends_war_turn=True,
    ),
    Command(
        "scout",
        scout,
        (ACTING_SQUAD, Param("zone", ZONE), MOD),
        aims=scout_aims,
        preview=scout_preview,
        right=Right.ORDER,
        board=OnBoard("v", "move"),
    ),
    Command(
        "hide",
        hide,
        (ACTING_SQUAD,),
        aims=hide_aims,
        preview=hide_preview,
        right=Right.ORDER,
        board=OnBoard("H", "ready"),
    ),
)
