"""Edges, hindrances and injuries as data (C6, C11): those that ship, and a scenario's own."""

from collections.abc import Iterable
from functools import cache

import msgspec

from core.model.base import put
from core.model.game import Game
from core.model.sheets import Edge
from core.resources import shipped


@cache
def _shipped(table: str) -> dict[str, Edge]:
    edges: dict[str, Edge] = {}
    for key, fields in shipped("edges")[table].items():
        put(edges, key, msgspec.convert(fields, Edge))
    return edges


def shipped_edges() -> dict[str, Edge]:
    return _shipped("edges")


def injury_named(key: str) -> Edge:
    return _shipped("injuries")[key]


def edge_named(game: Game, key: str) -> Edge:
    """The scenario's keys go over those of the edge that ships. One that neither knows has no effect."""
    own = next((edge for edge in game.edges.values() if edge.id.casefold() == key), None)
    usual = shipped_edges().get(key)
    if own and usual:
        return put({}, key, msgspec.structs.replace(usual, **msgspec.to_builtins(own)))
    return own or usual or put({}, key, Edge())


def edges_in_effect(game: Game, keys: Iterable[str]) -> list[Edge]:
    """Each edge once, and an improved one in place of the plain."""
    edges = [edge_named(game, key) for key in dict.fromkeys(keys)]
    replaced = {edge.improves for edge in edges}
    return [edge for edge in edges if edge.id not in replaced]
