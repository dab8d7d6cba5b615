"""The commands that take a skirmish to the grid, and set it out there."""

from msgspec.structs import replace

from core.commands.grammar import (
    ACTING_SQUAD,
    Command,
    Form,
    InEditor,
    OnBoard,
    Param,
    actor,
    option,
)
from core.commands.kinds import CELL, HERO, PLACE, SIDE, TROOP, listed, pieces, record
from core.forecast import zoom
from core.forecast.war.regrouping import standing_kinds
from core.gm.world.place import place, place_preview, zones_for
from core.rules.zoom.reserves import enter
from core.rules.zoom.setup import zoom_in

MOVABLE = record("WHO", lambda game: {**game.traps, **pieces(game)}, "piece")
WAITING = replace(TROOP, words=zoom.waiting_kinds)

IN_THE_WAR = (
    Command(
        "zoom",
        zoom_in,
        (ACTING_SQUAD, Param("troops", TROOP, Form.COUNTS, offers=standing_kinds, optional=True, automatic=True)),
        aims=zoom.zoom_aims,
        preview=zoom.zoom_preview,
        board=OnBoard("Z", "attack", form=True, zooms=True),
    ),
)
ON_THE_GRID = (
    Command(
        "enter",
        enter,
        (
            Param("troops", WAITING, Form.COUNTS, optional=True),
            Param("cell", CELL),
            option("heroes", replace(listed(HERO), words=zoom.waiting_hero_ids)),
            option("side", SIDE),
        ),
        preview=zoom.enter_preview,
        board=OnBoard("E", form=True, cell_last=True, needs_war=True),
    ),
    Command(
        "place",
        place,
        (actor("piece", MOVABLE), Param("where", PLACE, label="PLACE", offers=zones_for)),
        preview=place_preview,
        in_editor=InEditor.BUILDS,
        board=OnBoard("P", every_menu=True, both_scales=True, only_searched=True),
    ),
)
