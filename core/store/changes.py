"""A game as plain data, and the changes that turn one such state into another, with its keys in the same order."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import UNSET, Struct
from msgspec.json import decode, encode

from core.model.game import Game
from core.rules.grid.labels import give_labels

State = dict[str, Any]


class Change(Struct, omit_defaults=True):
    path: list[str]
    to: Any = UNSET  # with no value, the key is removed
    place: int | None = None  # where a new key goes in its table


def state_of(game: Game) -> State:
    state: State = decode(encode(game))
    return state


def game_of(state: State) -> Game:
    """Build a game from a state, and label its figures if it was saved before figures had labels."""
    return give_labels(msgspec.convert(state, Game), opening=True)


def digest(state: State) -> str:
    return blake2b(encode(state), digest_size=10).hexdigest()


def changes(old: State, new: State) -> list[Change]:
    return list(_changes(old, new, [])) if encode(old) != encode(new) else []


def apply_changes(state: State, by: Iterable[Change]) -> State:
    """Apply changes to a state. The result shares with the original all that stays the same."""
    for change in by:
        state = _with(state, change.path, change)
    return state


def _changes(old: Any, new: Any, path: list[str]) -> Iterator[Change]:
    if not (isinstance(old, dict) and isinstance(new, dict) and _same_order(old, new)):
        yield Change(path, new)
        return
    yield from (Change([*path, key]) for key in old if key not in new)
    for place, (key, value) in enumerate(new.items()):
        if key not in old:
            yield Change([*path, key], value, place)
        elif encode(old[key]) != encode(value):  # Tables that are equal may still differ in order.
            yield from _changes(old[key], value, [*path, key])


def _same_order(old: State, new: State) -> bool:
    return [*old] == [*new] or [key for key in old if key in new] == [key for key in new if key in old]


def _with(table: Any, path: list[str], change: Change) -> Any:
    if not path:
        return change.to
    key, *deeper = path
    if not deeper and change.to is UNSET:
        return {other: value for other, value in table.items() if other != key}
    if not deeper and change.place is not None:
        items = list(table.items())
        items.insert(change.place, (key, change.to))
        return dict(items)
    return table | {key: _with(table[key], deeper, change)}
