"""The GM's commands that change the world in play."""

from contextlib import suppress

from core.commands.grammar import (
    Command,
    Form,
    InEditor,
    OnBoard,
    Param,
    flag,
    option,
)
from core.commands.kinds import AREA, MAP, PLACE, SIDE, WORD, ZONE, Kind, choice, listed, number
from core.gm.world import link, remove, reveal, spawn, terrain
from core.gm.world.records import RecordRef, ids, record_named
from core.language.words import find, named_exactly
from core.model.cell import Cell, cell_named
from core.model.errors import NotUnderstood
from core.model.game import TABLES, Game
from core.model.sheets import Sheet
from core.model.war import MOST
from core.rules.characters.bestiary import all_sheets, own_sheets


def _sheet(game: Game, word: str) -> Sheet:
    """The game's own sheets come before the bundled ones, but a whole name comes before the beginning of one."""
    own, every = own_sheets(game), all_sheets(game)
    if named_exactly(word, own) or not named_exactly(word, every):
        with suppress(NotUnderstood):
            return find(word, own, "sheet")
    return find(word, every, "sheet")


def _things(game: Game, word: str) -> list[RecordRef]:
    """Read a list such as `g1-g8,zones.gate`, unless it is one name with a comma in it."""
    with suppress(NotUnderstood):
        return [record_named(game, word, TABLES)]
    each = Kind("ID", lambda game, word: record_named(game, word, TABLES), lambda game: ids(game, TABLES))
    found: list[RecordRef] = listed(each).read(game, word)
    return found


def _secret(game: Game, word: str) -> RecordRef | Cell | str:
    if ":" in word or "," in word:
        with suppress(NotUnderstood):
            return str(AREA.read(game, word))
    try:
        return record_named(game, word, reveal.SECRETS)
    except NotUnderstood:
        with suppress(ValueError):
            if not named_exactly(word, own_sheets(game)):  # a kind may be called `mk2`
                return cell_named(word)
        return record_named(game, word, reveal.SECRETS + reveal.SHEETS)


SHEET = Kind("KIND", _sheet, lambda game: [*all_sheets(game)])
THINGS = Kind("ID", _things, lambda game: ids(game, TABLES))
SECRET = Kind("ID", _secret, reveal.secrets)

ANY_ZONE = Kind("ZONE", lambda game, word: word, ZONE.words)
"""Any word will do, since the rule makes a zone that does not exist yet."""
_WAR = OnBoard(needs_war=True)
_ENDS = (Param("here", ZONE), Param("there", ZONE))

COMMANDS: tuple[Command, ...] = (
    Command(
        "spawn",
        spawn.spawn,
        (
            Param("kind", SHEET),
            Param("count", number(1, MOST), Form.OPTIONAL),
            option("at", PLACE),
            option("side", SIDE),
            option("id_", WORD),
            flag("hidden"),
        ),
        preview=spawn.spawn_preview,
        in_editor=InEditor.BUILDS,
    ),
    Command(
        "remove", remove.remove, (Param("things", THINGS),), preview=remove.remove_preview, in_editor=InEditor.BUILDS
    ),
    Command(
        "reveal",
        reveal.reveal,
        (Param("secret", SECRET), Param("there", ZONE, Form.OPTIONAL), option("to", listed(SIDE))),
        preview=reveal.reveal_preview,
        in_editor=InEditor.INFORMS,
    ),
    Command("unlink", remove.unlink, _ENDS, preview=link.close_preview, in_editor=InEditor.BUILDS, board=_WAR),
    Command(
        "link",
        link.link,
        (Param("zones", ANY_ZONE, Form.MANY), flag("hidden")),
        preview=link.link_preview,
        in_editor=InEditor.BUILDS,
        board=_WAR,
    ),
    Command("open", link.open_passage, _ENDS, preview=link.open_preview, in_editor=InEditor.BUILDS, board=_WAR),
    Command("close", link.close_passage, _ENDS, preview=link.close_preview, in_editor=InEditor.BUILDS, board=_WAR),
    Command(
        "terrain",
        terrain.terrain,
        (
            Param("area", AREA),
            Param("ground", choice(*terrain.BRUSHES, label="GROUND"), Form.ANY),
            option("height", number(0, 9)),
            option("cover", number(0, 2)),
            option("light", choice("day", "dim", "dark")),
            option("map_", MAP),
        ),
        preview=terrain.terrain_preview,
        in_editor=InEditor.BUILDS,
        board=OnBoard(needs_grid=True),
    ),
)
