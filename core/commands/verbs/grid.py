"""The grid's commands of the turn, of moving and of watching."""

from functools import partial

from core.commands.grammar import (
    AT,
    FIG,
    MOD,
    Command,
    Effect,
    Form,
    InEditor,
    OnBoard,
    Param,
    Right,
    flag,
)
from core.commands.kinds import CELL, SIDE, number
from core.commands.verbs.crowds import advancing, in_turn
from core.forecast.grid import aims
from core.forecast.grid.moving import declare_preview, door_preview, move_preview, posture_preview
from core.forecast.grid.seeing import lean_preview, sight_preview
from core.forecast.grid.watch import watch_aims, watch_preview
from core.model.game import Game
from core.model.grid import Posture
from core.rules.grid import actions
from core.rules.grid.care import shaken
from core.rules.grid.field import map_of
from core.rules.grid.initiative import order
from core.rules.grid.moving import movement, postures
from core.rules.grid.reactions import watch
from core.rules.grid.seeing import ambush, leaning, looking

MOST_ACTIONS = 10

RUN = flag("run")


def _first_side_is_moot(game: Game) -> bool:
    return game.options.deals_cards or bool(game.battle and map_of(game).fog)


def _posture(name: str, posture: Posture, keys: str) -> Command:
    return Command(
        name,
        partial(movement.change_posture, posture=posture),
        (FIG,),
        aims=aims.untargeted(partial(postures.require_posture, posture=posture)),
        preview=partial(posture_preview, posture=posture),
        crowd=in_turn,
        right=Right.ORDER,
        free=True,
        harmless=True,
        board=OnBoard(keys, "move"),
    )


COMMANDS = (
    Command(
        "start",
        order.start,
        (Param("side", SIDE, Form.OPTIONAL),),
        requires=order.require_start,
        board=OnBoard("n", footer=True, form=True, skips_form=_first_side_is_moot),
    ),
    Command(
        "next", order.next_turn, right=Right.TURN, requires=actions.battle_under_way, board=OnBoard("n", footer=True)
    ),
    Command(
        "move",
        movement.move,
        (FIG, Param("cells", CELL, Form.MANY), RUN, MOD),
        aims=aims.move,
        has_target=aims.has_climb,
        preview=move_preview,
        crowd=advancing,
        right=Right.ORDER,
        free=True,
        meets_secret_doors=True,
        harmless=True,
        in_editor=InEditor.PLACES,
        board=OnBoard("m", "move", footer=True, follows="action"),
    ),
    _posture("stand", "standing", "c p"),
    _posture("crouch", "crouching", "c"),
    _posture("prone", "prone", "p"),
    Command(
        "lean",
        watch.lean,
        (FIG,),
        aims=aims.untargeted(leaning.ways_to_lean),
        preview=lean_preview,
        right=Right.ORDER,
        board=OnBoard("l", "move"),
    ),
    Command(
        "door",
        movement.door,
        (FIG, Param("cell", CELL)),
        aims=aims.door,
        preview=door_preview,
        right=Right.ORDER,
        free=True,
        meets_secret_doors=True,
        board=OnBoard("o", "move"),
    ),
    Command(
        "declare",
        actions.declare,
        (FIG, Param("actions", number(1, MOST_ACTIONS), offers=lambda game, figure: aims.USUAL_ACTIONS), RUN),
        aims=aims.declare,
        preview=declare_preview,
        right=Right.ORDER,
        board=OnBoard(group="ready", only_searched=True),
    ),
    Command(
        "unshake",
        shaken.unshake,
        (FIG,),
        aims=aims.untargeted(shaken.require_benny_to_unshake),
        right=Right.ORDER,
        board=OnBoard(group="care"),
    ),
    Command(
        "flee",
        movement.flee,
        (FIG,),
        aims=aims.untargeted(movement.require_way_out),
        right=Right.ORDER,
        board=OnBoard(group="move"),
    ),
    Command(
        "sight",
        looking.sight,
        (FIG, AT),
        Effect.LOOK,
        aims=aims.sight,
        preview=sight_preview,
        right=Right.TALK,
        private=True,
        board=OnBoard("v", "attack", line_of_fire=True, only_searched=True),
    ),
    Command(
        "watch",
        watch.watch,
        (FIG, Param("cell", CELL), Param("end", CELL, Form.OPTIONAL)),
        aims=watch_aims,
        preview=watch_preview,
        right=Right.ORDER,
        board=OnBoard("w", "ready"),
    ),
    Command(
        "ambush",
        ambush.set_ambush,
        (FIG, flag("lurk"), flag("show")),
        right=Right.ORDER,
        needs_leave=lambda given: not given.get("show"),
        board=OnBoard("H", "ready", form=True),
    ),
)
