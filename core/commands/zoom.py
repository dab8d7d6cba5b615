"""The commands that take a skirmish to the grid, and set it out there."""

from contextlib import suppress
from dataclasses import replace

from core.commands.grammar import Command, Form, Param, actor, option
from core.commands.kinds import CELL, HERO, SIDE, SQUAD, TROOP, ZONE, Kind, listed, pieces, record
from core.hand.place import place, place_preview, zones_for
from core.model.cell import Cell, cell_named
from core.model.game import Game
from core.model.war import Zone
from core.war.previews.regrouping import standing_kinds
from core.words import named_exactly
from core.zoom import previews
from core.zoom.opening import zoom_in
from core.zoom.reserves import enter


def _cell_or_zone(game: Game, word: str) -> Cell | Zone:
    if not named_exactly(word, game.zones):
        with suppress(ValueError):
            return cell_named(word)
    found: Cell | Zone = (ZONE if game.zones else CELL).read(game, word)
    return found


PLACE = Kind("CELL|ZONE", _cell_or_zone, ZONE.words)
MOVABLE = record("WHO", lambda game: {**game.traps, **pieces(game)}, "piece")
WAITING = replace(TROOP, words=previews.waiting_kinds)

IN_THE_WAR = (
    Command(
        "zoom",
        zoom_in,
        (actor("squad", SQUAD), Param("troops", TROOP, Form.COUNTS, offers=standing_kinds, optional=True)),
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
