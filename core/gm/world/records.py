"""Naming any record of the game, whatever its table, and making ids for new ones."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec import Struct

from core.check.fault import BadValue
from core.check.vocabulary import valid_id
from core.language.words import fold, named_exactly
from core.model.base import Named
from core.model.errors import Ambiguous, NotUnderstood, Refusal, hint
from core.model.game import TABLES, Game
from core.model.grid import Figure
from core.model.phrase import say
from core.model.preview import Preview
from core.model.war import Zone


def ids_in_use(game: Game) -> set[str]:
    """Return every id, case-folded. A soldier whose figure has gone is still counted by its id (G41)."""
    zoom = game.battle and game.battle.zoom
    keys = [key for table in TABLES for key in getattr(game, table)]
    return {fold(key) for key in (*keys, *(zoom.soldiers if zoom else ()))}


def require_free(key: str, taken: set[str]) -> str:
    try:
        key = valid_id(key)
    except BadValue as bad:
        raise Refusal(bad.phrase) from None
    if fold(key) in taken:
        raise NotUnderstood("world.id-taken", id=key)
    return key


def numbered(stem: str, taken: set[str], first: int = 1) -> Iterator[str]:
    return (key for n in count(first) if fold(key := f"{stem}{n}") not in taken)


class RecordRef(Struct, frozen=True, eq=False):
    table: str
    record: Named

    def __str__(self) -> str:
        return f"{self.table}.{self.record.id}"

    def shown(self) -> Preview:
        record = self.record
        if isinstance(record, Figure):
            return Preview(area=[record.cell])
        zone = record.id if isinstance(record, Zone) else getattr(record, "zone", "")
        return Preview(path=[zone] if zone else [])


def record_named(game: Game, word: str, tables: Sequence[str]) -> RecordRef:
    """Find a record by its whole id or name, or as `zones.gate`. A piece wins over a sheet with the same id."""
    table, _, key = word.partition(".")
    tables, wanted = ([table], key) if key and table in tables else (tables, word)
    found = [RecordRef(each, record) for each in tables for record in named_exactly(wanted, getattr(game, each))]
    found = [each for each in found if each.record.id == wanted] or found
    if any(each.table in ("figures", "squads") for each in found):
        found = [each for each in found if each.table not in ("troops", "heroes")]
    if not found:
        raise NotUnderstood("refused.unknown", what=say("noun.thing"), word=word, hint=hint(wanted, ids(game, tables)))
    if len(found) > 1:
        raise Ambiguous(word, [*map(str, found)])
    return found[0]


def ids(game: Game, tables: Sequence[str]) -> list[str]:
    return [*dict.fromkeys(key for table in tables for key in getattr(game, table))]
