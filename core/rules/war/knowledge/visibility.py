"""What a side knows at this moment, of the map and of each squad (W33)."""

from enum import IntEnum
from itertools import filterfalse

from core.model.game import Game, allied
from core.model.war import IN_PLAY, Passage, Side, Squad


class Detail(IntEnum):
    """This says how well a squad is known. The first three are the degrees of a Notice roll."""

    ROUGH = 0
    COUNTED = 1
    WEIGHED = 2
    FULL = 3


def friends(game: Game, side: str) -> dict[str, Side]:
    """Return the side and its allies, by id."""
    return {key: other for key, other in game.sides.items() if allied(game, side, key)}


def knows_zone(game: Game, side: str, zone: str) -> bool:
    if zone not in game.sides[side].unknown:
        return True
    return any(zone not in friend.unknown for friend in friends(game, side).values())


def knows_passage(game: Game, side: str, passage: Passage) -> bool:
    return not passage.secret or any(allied(game, side, other) for other in passage.known_to)


def known_passages(game: Game, side: str) -> list[Passage]:
    return [each for each in game.passages if not each.secret or knows_passage(game, side, each)]


def knows_trap(game: Game, side: str, trap_id: str) -> bool:
    owner = game.traps[trap_id].owner
    return any(key == owner or trap_id in friend.knowledge.traps for key, friend in friends(game, side).items())


def zones_in_sight(game: Game, side: str, squads: list[Squad]) -> set[str]:
    """Return the zones that these squads see. They see through any passage that they know, usable or not."""
    awake = {squad.zone for squad in squads if squad.status == "ready"}
    ways = [passage.between for passage in known_passages(game, side)]
    beyond = filterfalse(awake.isdisjoint, ways)
    return awake.union([squad.zone for squad in squads if squad.status == "asleep"], *beyond)


def watched_zones(game: Game, side: str) -> set[str]:
    ours = friends(game, side)
    return zones_in_sight(game, side, [squad for squad in game.squads.values() if squad.side in ours])


def opponents(game: Game, side: str) -> set[str]:
    """Return the ids of the squads in every skirmish that the side or an ally fights."""
    ours, met = friends(game, side), set[str]()
    for skirmish in game.skirmishes:
        pair = skirmish.attacker, skirmish.defender
        if any(key in game.squads and game.squads[key].side in ours for key in pair):
            met.update(pair)
    return met


def known_squads(game: Game, side: str, watched: set[str]) -> dict[str, Detail]:
    """Map every squad that the side knows of, its own too, to how well it knows it."""
    ours, met = friends(game, side), opponents(game, side)
    learned = [friend.knowledge for friend in ours.values()]
    beaten = {key for knowledge in learned for key in knowledge.beaten}
    found = {key for knowledge in learned for key in knowledge.found}
    known = {}
    for key, squad in game.squads.items():
        in_play = squad.status in IN_PLAY
        if squad.side in ours or key in (met if in_play else beaten):
            known[key] = Detail.FULL
        elif in_play and (squad.zone in watched or key in found):
            finds = [knowledge.found[key] for knowledge in learned if key in knowledge.found]
            degrees = [find.degree for find in finds if squad.zone == find.zone or squad.zone in watched]
            if degrees or (squad.zone in watched and not squad.hiding):
                known[key] = Detail(max(degrees, default=0))
    return known


def known_enemy_squads(game: Game, side: str) -> list[Squad]:
    """List the enemy squads in play that the side has in sight, or has found this turn."""
    ours = friends(game, side)
    squads = (game.squads[key] for key in known_squads(game, side, watched_zones(game, side)))
    return [squad for squad in squads if squad.side not in ours and squad.status in IN_PLAY]


def secret_zones(game: Game) -> list[str]:
    """List the zones of each shared map that only secret passages join to the first zone of that map."""
    found: list[str] = []
    for ground in game.maps:
        rooms = [zone.id for zone in game.zones.values() if zone.map == ground]
        passages = [passage for passage in game.passages if set(passage.between) <= set(rooms)]
        public = [passage for passage in passages if not passage.secret]
        hidden = _reached(rooms[:1], passages) - _reached(rooms[:1], public)
        found += [room for room in rooms if room in hidden]
    return found


def unknown_secret_zones(game: Game, side: Side) -> list[str]:
    """List the secret zones that the side cannot reach by known ways from its entry, its squads or outside."""
    if not any(passage.secret for passage in game.passages) or not (hidden := secret_zones(game)):
        return []
    starts = [*side.entry, *(squad.zone for squad in game.squads.values() if squad.side == side.id)]
    starts += [zone for zone in game.zones if zone not in hidden]
    known = _reached(starts, known_passages(game, side.id))
    return [zone for zone in hidden if zone not in known]


def _reached(starts: list[str], passages: list[Passage]) -> set[str]:
    reached = set(starts)
    while onward := [each.between for each in passages if len(reached.intersection(each.between)) == 1]:
        reached.update(*onward)
    return reached
