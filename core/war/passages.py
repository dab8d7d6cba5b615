"""The zone map as a side can use it, and the ways across it (W1)."""

from collections import deque
from collections.abc import Container, Iterable

from core.model.game import Game
from core.model.war import Passage

Exits = dict[str, dict[str, Passage]]
"""For each zone, its neighbours and the passage to each, in the order in which the passages are listed."""


def exits(game: Game, side: str) -> Exits:
    """The passages that a side may use. Marches, attacks, retreats and supply all go by these."""
    found: Exits = {zone: {} for zone in game.zones}
    for passage in game.passages:
        here, there = passage.between
        found[here].setdefault(there, passage)
        found[there].setdefault(here, passage)
    return found


def distances(exits: Exits, goals: Iterable[str], barred: Container[str] = ()) -> dict[str, int]:
    """How far each zone is from the nearest goal, nearest first. A way may start in a barred zone, but crosses none."""
    far = dict.fromkeys(goals, 0)
    queue = deque(far)
    while queue:
        zone = queue.popleft()
        if zone in barred:
            continue
        for neighbour in exits[zone]:
            if neighbour not in far:
                far[neighbour] = far[zone] + 1
                queue.append(neighbour)
    return far


def shortest_way(exits: Exits, start: str, goals: Iterable[str], barred: Container[str] = ()) -> list[str] | None:
    """The zones after the start, up to the nearest goal. At each fork a tie goes to the passage listed first."""
    far = distances(exits, goals, barred)
    if start not in far:
        return None
    way = [start]
    for left in reversed(range(far[start])):
        way.append(next(zone for zone in exits[way[-1]] if far.get(zone) == left and zone not in barred))
    return way[1:]
