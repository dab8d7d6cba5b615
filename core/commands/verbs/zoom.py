"""The commands that take a skirmish to the grid, and set it out there."""

from msgspec.structs import replace

from core.commands.grammar import ACTING_SQUAD, Command, Form, Param, actor, option
from core.commands.kinds import CELL, HERO, PLACE, SIDE, TROOP, listed, pieces, record
from core.hand.place import place, place_preview, zones_for
from core.war.previews.regrouping import standing_kinds
from core.zoom import previews
from core.zoom.opening import zoom_in
from core.zoom.reserves import enter

MOVABLE = record("WHO", lambda game: {**game.traps, **pieces(game)}, "piece")
WAITING = replace(TROOP, words=previews.waiting_kinds)

IN_THE_WAR = (
    Command(
        "zoom",
        zoom_in,
        (ACTING_SQUAD, Param("troops", TROOP, Form.COUNTS, offers=standing_kinds, optional=True)),
        aims=previews.zoom_aims,
        preview=previews.zoom_preview,
    ),
)
ON_THE_GRID = (
    Command(
        "enter",
        enter,
        (
            Param("troops", WAITING, Form.COUNTS, optional=True),
            Param("cell", CELL),
            option("heroes", replace(listed(HERO), words=previews.heroes_behind)),
            option("side", SIDE),
        ),
        preview=previews.enter_preview,
    ),
    Command(
        "place",
        place,
        (actor("piece", MOVABLE), Param("where", PLACE, label="PLACE", offers=zones_for)),
        preview=place_preview,
    ),
)
