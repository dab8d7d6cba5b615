"""Marching (W25)."""

from itertools import takewhile

from core.errors import AgainstRules
from core.model.game import Game
from core.model.war import Squad, Zone
from core.step import Step
from core.war.fight import require_free
from core.war.passages import distances, exits, shortest_way
from core.war.squads import enemy_zones, enter, in_play, known_enemies, pace


def pace_left(game: Game, squad: Squad) -> int:
    if squad.engaged or squad.withdrew or not in_play(squad):
        return 0
    return max(0, pace(game, squad) - squad.marched)


def require_fit_to_march(game: Game, squad: Squad) -> None:
    require_free(game, squad, "W25")
    if squad.withdrew:
        raise AgainstRules("cannot.withdrew", "W18", squad=squad)
    if squad.engaged:
        raise AgainstRules("cannot.engaged", "W5", squad=squad)
    if not pace_left(game, squad):
        raise AgainstRules("cannot.no-pace", "W25", squad=squad, n=pace(game, squad))


def reach(game: Game, squad: Squad) -> list[str]:
    """The zones that it may be ordered to, the nearest first."""
    barred, left = _barred(game, squad), pace_left(game, squad)
    far = distances(exits(game, squad.side), [squad.zone], barred - {squad.zone})
    return [zone for zone in far if 0 < far[zone] <= left and zone not in barred]


def route(game: Game, squad: Squad, zones: list[Zone]) -> list[str]:
    """The shortest way to each zone in turn, round the enemies that its side knows of."""
    require_fit_to_march(game, squad)
    ways, barred = exits(game, squad.side), _barred(game, squad)
    way = [squad.zone]
    for zone in zones:
        leg = shortest_way(ways, way[-1], [zone.id], barred)
        if leg is None:
            if zone.id in barred:
                raise AgainstRules("cannot.enemy-there", "W25", zone=zone)
            joined = way[-1] in distances(ways, [zone.id])
            raise AgainstRules("cannot.barred" if joined else "cannot.no-way", "W25", squad=squad, zone=zone)
        way += leg
    cost, left = len(way) - 1, pace_left(game, squad)
    if not cost:
        raise AgainstRules("cannot.already-there", "W25", squad=squad, zone=zones[-1])
    if cost > left:
        raise AgainstRules("cannot.too-far", "W25", squad=squad, zone=zones[-1], n=cost, left=left)
    return way[1:]


def clear_part(game: Game, squad: Squad, way: list[str]) -> list[str]:
    """As far as the first enemy on it."""
    hostile = enemy_zones(game, squad.side)
    return list(takewhile(lambda zone: zone not in hostile, way))


def march(step: Step, squad: Squad, zones: list[Zone]) -> None:
    game = step.game
    way = route(game, squad, zones)
    clear = clear_part(game, squad, way)
    crossed = [game.zones[zone] for zone in (squad.zone, *clear)]
    for zone in clear:
        squad.marched += 1
        enter(step, squad, zone)
    step.tell("war.marches", "W25", squad=squad, way=crossed, left=pace_left(game, squad), pace=pace(game, squad))
    if clear != way:
        step.tell("war.stops-short", "W25", squad=squad, zone=game.zones[way[len(clear)]])


def _barred(game: Game, squad: Squad) -> set[str]:
    return {enemy.zone for enemy in known_enemies(game, squad.side)}
