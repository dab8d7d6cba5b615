"""Finding edges, hindrances, injuries and abilities by id, among those that ship and a game's own (C6, C11)."""

from collections.abc import Iterable
from typing import TypeVar

import msgspec

from core.model.base import put
from core.model.game import Game
from core.model.options import RuleOptions
from core.model.sheets import Ability, Condition, Edge
from core.rules.abilities.arguments import filled_in
from core.rules.abilities.lists import ShippedList

A = TypeVar("A", bound=Ability)


shipped_edges = ShippedList("rules/abilities/edges", "edges", Edge)
shipped_injuries = ShippedList("rules/abilities/edges", "injuries", Ability)
shipped_abilities = ShippedList("rules/abilities/abilities", "abilities", Ability)
shipped_conditions = ShippedList("rules/abilities/conditions", "conditions", Condition)


def injury_named(key: str) -> Ability:
    return shipped_injuries()[key]


def edge_named(game: Game, key: str) -> Edge:
    """One that only another edition has keeps its name, and has no effect."""
    edge = _named(key, game.edges, shipped_edges.of(game.options.edge_list), Edge)
    if edge.name or not (elsewhere := shipped_edges().get(key)):
        return edge
    return put({}, key, msgspec.structs.replace(edge, name=elsewhere.name))


def ability_named(game: Game, key: str) -> Ability:
    """The key is as a sheet writes it. With arguments that the ability does not take, it is an unknown word."""
    name, *arguments = key.split() or [key]
    that_ship = shipped_abilities.of(game.options.ability_list)
    filled = filled_in(_named(name, game.abilities, that_ship, Ability), arguments)
    return filled or put({}, key, Ability())


def condition_named(game: Game, key: str) -> Condition:
    return _named(key, game.conditions, shipped_conditions.of(game.options.ability_list), Condition)


def condition_ids(game: Game) -> list[str]:
    return list(dict.fromkeys([*shipped_conditions.of(game.options.ability_list), *map(str.casefold, game.conditions)]))


def edges_in_effect(game: Game, keys: Iterable[str]) -> list[Edge]:
    """Each edge counts once, and an improved one takes the place of the plain."""
    edges = [edge_named(game, key) for key in dict.fromkeys(keys)]
    replaced = {edge.improves for edge in edges}
    return [edge for edge in edges if edge.id not in replaced]


def definitions_of(game: Game) -> bytes:
    """All that says what an edge or ability does, as a key under which work is kept for every copy of the game."""
    if game.edges or game.abilities:
        return msgspec.msgpack.encode((msgspec.Raw(game.rules.written), game.edges, game.abilities))
    return game.rules.written


def game_defining(definitions: bytes) -> Game:
    """Build a game that has those options, edges and abilities, and nothing else."""
    shape = RuleOptions | tuple[RuleOptions, dict[str, Edge], dict[str, Ability]]
    found = msgspec.msgpack.decode(definitions, type=shape)
    rules, edges, abilities = found if isinstance(found, tuple) else (found, {}, {})
    return Game(rules=rules, edges=edges, abilities=abilities)


def _named(key: str, of_the_game: dict[str, A], that_ship: dict[str, A], kind: type[A]) -> A:
    """The game's keys go over those of the one that ships. An id that neither knows has no effect."""
    own = next((each for each in of_the_game.values() if each.id.casefold() == key), None)
    usual = that_ship.get(key)
    if not (own and usual):
        return own or usual or put({}, key, kind())
    # A short form replaces the rules that it could have been written for.
    kept = [rule for rule in usual.rules if not (own.ignores if rule.ignore else own.bonus)]
    given = {field: getattr(own, field) for field in msgspec.to_builtins(own)}
    return put({}, key, msgspec.structs.replace(usual, **{"rules": kept} | given))
