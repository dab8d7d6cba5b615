"""`make` and `change`: a record's keys in one step, checked as a file's are."""

import re
from typing import Any

import msgspec
from msgspec import inspect as shapes

from core.check import Fault, Faulty, checked
from core.check.battle import AREAS, LONGEST_SIDE
from core.check.fault import BadValue, KeyPath, dotted, hint_as_written
from core.check.like import add_bundled_weapons, inherited_keys
from core.check.pairs import pairs_in
from core.check.paths import READ_ONLY_KEYS, Key, key_named, value_at
from core.check.schema import Tables, bare, choices_of, fields_of, game_shape, spelling, tables_of
from core.gm.override import adopt, refusal_of, value_read, write
from core.language.catalogue import sentences
from core.language.ids import id_from
from core.language.words import fold, quotable, unquoted
from core.model.base import Named
from core.model.cell import Cell, corners_named
from core.model.game import TABLES, Game
from core.model.grid import Map
from core.model.phrase import Phrase, say
from core.model.players import GM_SEAT, PUBLIC_SEAT
from core.model.sheets import Sheet
from core.rules.grid.field import rows_of
from core.rules.step import GM, Step

TOP = "game"
"""This path names the keys that are in no table, such as the title."""
_ONE = {"heroes": "hero"}
DEFAULT_MAP_SIZE = {"width": 20, "height": 12}


def make(step: Step, path: str, keys: str = "") -> None:
    _fill(step, path, keys, new=True)


def change(step: Step, path: str, keys: str) -> None:
    _fill(step, path, keys, new=False)


def _fill(step: Step, path: str, keys: str, *, new: bool) -> None:
    try:
        home, changed = filled(step.game, path, keys, new=new)
    except Faulty as faulty:
        raise refusal_of(faulty) from None
    record, table = value_at(changed, home), _label(str(home[0]) if home else TOP, "game")
    if not new:
        labels = [_label(key.partition(".")[0], type(record).__name__) for key in pairs_in(keys)]
        step.tell("make.changed", "GM", to=GM, key=record if isinstance(record, Named) else table, keys=labels)
    elif len(home) == 1:
        step.tell("make.made-one", "GM", to=GM, key=table)
    else:
        what = record if isinstance(record, Named) else dotted(home)
        step.tell("make.made", "GM", to=GM, what=what, key=table)
    adopt(step, changed)


def label_key(key: str, owner: str = "") -> str | None:
    """Return the catalogue key that labels a key of the file. A label specific to the record comes first."""
    labels = sentences("en", "field")
    return next((f"field.{each}" for each in (f"{owner.lower()}-{key}", key) if each in labels), None)


def _label(key: str, owner: str) -> Phrase | str:
    return say(known) if (known := label_key(key, owner)) else key


def filled(game: Game, path: str, keys: str, *, new: bool) -> tuple[KeyPath, Game]:
    """Return the path of a record, and the game with these keys set in it. Raises Faulty."""
    pairs = pairs_in(keys)
    home, shape = _locate(game, path, unquoted(pairs.get("name") or pairs.get("like", "")), new=new)
    tables = tables_of(msgspec.structs.replace(game, save=None))
    record = {} if new else _keys_now(game, home, tables)
    size = {key: pairs.pop(key) for key in DEFAULT_MAP_SIZE if key in pairs and shape.cls is Map}
    key = "like"
    try:
        if model := pairs.pop(key, None):
            record |= inherited_keys(game, home, shape, unquoted(model))
        for key, text in pairs.items():
            _set_key(game, record, shape, key, text)
        if size or (new and shape.cls is Map and "heights" not in record):
            lengths = {}
            for key, text in size.items():
                lengths[key] = _length(text)
            _resize(game, home, record, **lengths)
    except BadValue as bad:
        raise Faulty([Fault((*home, key), bad.phrase)]) from None
    if issubclass(shape.cls, Sheet):
        add_bundled_weapons(game, record, tables)
    if home:
        write(tables, home, record)
    return home, checked(tables)


def _keys_now(game: Game, home: KeyPath, tables: Tables) -> Tables:
    return msgspec.json.decode(msgspec.json.encode(value_at(game, home)), type=Tables) if home else tables


def id_for(game: Game, name: str, table: str) -> str:
    """Make an id from a name. It differs from every other id, so that any command can tell it apart."""
    taken = {GM_SEAT, PUBLIC_SEAT, *(fold(key) for each in TABLES for key in getattr(game, each))}
    return id_from(name, taken, fallback=_ONE.get(table, table.removesuffix("s")))


def _locate(game: Game, path: str, name: str, *, new: bool) -> tuple[KeyPath, shapes.StructType]:
    key = Key((), game_shape()) if fold(path) == TOP else key_named(game, path.split("."))
    match bare(key.shape):
        case shapes.DictType(value_type=item) if new:
            key = Key((*key.path, id_for(game, name, str(key.path[-1]))), item)
        case shapes.ListType(item_type=item) if new:
            key = Key((*key.path, len(value_at(game, key.path) or ())), item)
    shape, there = bare(choices_of(key.shape)[0]), value_at(game, key.path) is not None
    has_no_table = any(value_at(game, key.path[:n]) is None for n in range(len(key.path)))
    if has_no_table or not isinstance(shape, shapes.StructType):
        raise Faulty([Fault(key.path, say("make.no-record"))])
    if there == new:
        raise Faulty([Fault(key.path, say("make.taken" if new else "make.absent"))])
    return key.path, shape


def _set_key(game: Game, record: Tables, shape: shapes.StructType, word: str, text: str) -> None:
    """Set one key of a record. `skills.fighting=d8` sets one entry of a table, and leaves the others."""
    fields, (first, _, entry) = fields_of(shape), word.partition(".")
    if (key := spelling(first, fields)) is None:
        raise BadValue("check.key", hint=hint_as_written(quotable(first), fields))
    if shape.cls is Game and key in READ_ONLY_KEYS:
        raise BadValue("set.closed")
    held = fields[key].type
    if not entry:
        write(record, (key,), value_read(game, held, text))
    elif table := next((each for each in choices_of(held) if isinstance(each, shapes.DictType)), None):
        if not isinstance(record.get(key, {}), dict | str):
            raise BadValue("check.twice", word=key)
        write(record, (key, entry), value_read(game, table.value_type, text))
    else:
        raise BadValue("check.key", hint="")


def _length(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,3}", text) or not 1 <= int(text) <= LONGEST_SIDE:
        raise BadValue("check.range", least=1, most=LONGEST_SIDE)
    return int(text)


def size_of(ground: Tables) -> dict[str, int]:
    rows = rows_of(str(ground.get("heights", "")))
    return {"width": len(rows[0]), "height": len(rows)} if rows else dict(DEFAULT_MAP_SIZE)


def _resize(game: Game, home: KeyPath, ground: Tables, **lengths: int) -> None:
    """The map grows or shrinks at its right and its foot, and its areas are cut to fit."""
    width, height = (size_of(ground) | lengths).values()
    rows = [*rows_of(str(ground.get("heights", ""))), *[""] * height][:height]
    ground["heights"] = "".join(row[:width].ljust(width, ".") + "\n" for row in rows)
    for key in AREAS:
        areas: Any = value_at(game, (*home, key))
        if areas and areas == ground.get(key):
            ground[key] = [
                f"{first}:{Cell(min(last.x, width - 1), min(last.y, height - 1))}"
                for first, last in map(corners_named, areas)
                if first.x < width and first.y < height
            ]
