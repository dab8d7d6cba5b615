"""The zone map as a side can use it, and the ways across it (W1, W26)."""

from collections import defaultdict, deque
from collections.abc import Container, Iterable

from core.model.game import Game, allied
from core.model.war import IN_PLAY, Passage, Squad
from core.rules.war.knowledge.visibility import known_passages, knows_zone

Exits = dict[str, dict[str, Passage]]
"""This maps each zone to its neighbours and the passage to each, in the order of the game's passages."""


def exits(game: Game, side: str, marcher: Squad | None = None) -> Exits:
    """Return the passages that a side knows and may use, for marches, attacks, retreats and supply alike.

    A marcher takes its operators with it, so it can work only a lift that starts in the zone that works it.
    """
    unknown = {zone for zone in game.sides[side].unknown if not knows_zone(game, side, zone)}
    usable = [each for each in known_passages(game, side) if not each.broken and unknown.isdisjoint(each.between)]
    crews = crews_of(game, side, but=marcher) if any(each.worked_from for each in usable) else {}
    found: Exits = {zone: {} for zone in game.zones}
    for passage in usable:
        one, other = passage.between
        if not (lift := passage.worked_from) or is_worked(game, passage, crews):
            found[one].setdefault(other, passage)
            found[other].setdefault(one, passage)
        elif marcher and lift in passage.between and _can_work(game, marcher, passage):
            found[lift].setdefault(other if lift == one else one, passage)
    return found


def crews_of(game: Game, side: str | None, but: Squad | None = None) -> dict[str, list[Squad]]:
    """Group by zone the squads that would work a lift for the side or, with no side, for anyone."""
    friends = {other for other in game.sides if side is None or allied(game, side, other)}
    crews = defaultdict[str, list[Squad]](list)
    for squad in game.squads.values():
        if squad.side in friends and squad.status in IN_PLAY and squad is not but:
            crews[squad.zone].append(squad)
    return crews


def is_worked(game: Game, passage: Passage, crews: dict[str, list[Squad]]) -> bool:
    """Tell whether the passage has its crew, or needs none."""
    return not passage.worked_from or any(_can_work(game, crew, passage) for crew in crews.get(passage.worked_from, ()))


def _can_work(game: Game, squad: Squad, passage: Passage) -> bool:
    troops = [game.troops[kind] for kind, count in squad.troops.items() if count]
    heroes = [game.heroes[hero] for hero in squad.heroes if game.heroes[hero].status == "ok"]
    return any(not passage.operator or passage.operator in sheet.tags for sheet in (*troops, *heroes))


def passages_between(game: Game, here: str, there: str) -> list[Passage]:
    ends = (here, there), (there, here)
    return [passage for passage in game.passages if passage.between in ends]


def passage_between(game: Game, side: str, here: str, there: str) -> Passage | None:
    """Return the passage that a border fight goes through, even if the side can no longer use it."""
    joining = passages_between(game, here, there)
    usable = exits(game, side)[here].get(there) if len(joining) > 1 else None
    return usable or next(iter(joining), None)


def distances(exits: Exits, goals: Iterable[str], barred: Container[str] = ()) -> dict[str, int]:
    """Map each zone to its distance from the nearest goal, nearest first.

    A way may start in a barred zone, but crosses none.
    """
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
    """List the zones after the start, up to the nearest goal. A tie goes to the passage listed first."""
    wanted, came_from, queue = set(goals), {start: start}, deque([start])
    while queue:
        zone = queue.popleft()
        if zone in wanted:
            way = []
            while zone != start:
                way.append(zone)
                zone = came_from[zone]
            return way[::-1]
        for neighbour in exits[zone]:
            if neighbour not in came_from and neighbour not in barred:
                came_from[neighbour] = zone
                queue.append(neighbour)
    return None
