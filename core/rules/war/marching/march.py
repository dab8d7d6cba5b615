"""Marching (W25), by the passages that work (W26) and through the traps on the way (W27)."""

from itertools import pairwise

from core.model.errors import AgainstRules, forbid
from core.model.game import Game
from core.model.phrase import masked
from core.model.war import Passage, Squad, Zone
from core.rules.abilities.wording import tag_name
from core.rules.characters.secrets import bears_a_secret, forget_secret_effects
from core.rules.step import Step
from core.rules.war.knowledge.discovery import run_into
from core.rules.war.knowledge.visibility import known_enemy_squads, knows_passage, knows_zone
from core.rules.war.marching.passages import Exits, distances, exits, shortest_way
from core.rules.war.marching.traps import TrapOutcome, hostile_traps, meet_traps, spring_slipped
from core.rules.war.skirmish.fight import require_free
from core.rules.war.squads import enemy_zones, enter_zone, in_play, members, pace, stop_work, wake_if_asleep


def pace_left(game: Game, squad: Squad) -> int:
    if squad.engaged or squad.withdrew or not in_play(squad):
        return 0
    return max(0, pace(game, squad) - squad.marched)


def require_fit_to_march(game: Game, squad: Squad) -> None:
    require_free(game, squad, "W25")
    if squad.withdrew:
        forbid("cannot.withdrew", "W18", squad=squad)
    if squad.engaged:
        forbid("cannot.engaged", "W5", squad=squad)
    if not pace_left(game, squad):
        forbid("cannot.no-pace", "W25", squad=squad, n=pace(game, squad))


def barred_zones(game: Game, side: str) -> set[str]:
    """Return the zones where the side knows of an enemy."""
    return {enemy.zone for enemy in known_enemy_squads(game, side)}


def reachable_zones(game: Game, squad: Squad) -> list[str]:
    """List the zones that the squad may be ordered to, the nearest first."""
    barred, left = barred_zones(game, squad.side), pace_left(game, squad)
    far = distances(exits(game, squad.side, squad), [squad.zone], barred - {squad.zone})
    return [zone for zone in far if 0 < far[zone] <= left and zone not in barred]


def route(game: Game, squad: Squad, zones: list[Zone]) -> list[str]:
    """Find the shortest way to each zone in turn, going round the enemies that the squad's side knows of."""
    require_fit_to_march(game, squad)
    ways, barred = exits(game, squad.side, squad), barred_zones(game, squad.side)
    way = [squad.zone]
    for zone in zones:
        leg = shortest_way(ways, way[-1], [zone.id], barred)
        if leg is None:
            if zone.id in barred:
                raise AgainstRules("cannot.enemy-there", "W25", zone=zone)
            refusal = _no_way(game, squad, ways, way[-1], zone)
            # A march that the GM forces takes broken, shut and unknown passages too.
            leg = shortest_way(_ways_by(game, game.passages), way[-1], [zone.id], barred)
            if leg is None:
                raise refusal
            forbid(refusal.phrase.key, refusal.rule, **refusal.phrase.args)
        way += leg
    cost, left = len(way) - 1, pace_left(game, squad)
    if not cost:
        raise AgainstRules("cannot.already-there", "W25", squad=squad, zone=zones[-1])
    if cost > left:
        forbid("cannot.too-far", "W25", squad=squad, zone=zones[-1], n=cost, left=left)
    return way[1:]


def _ways_by(game: Game, passages: list[Passage]) -> Exits:
    """Build the exits of the zone map as if every one of these passages could be used."""
    ways: Exits = {zone: {} for zone in game.zones}
    for passage in passages:
        here, there = passage.between
        ways[here][there] = ways[there][here] = passage
    return ways


def _no_way(game: Game, squad: Squad, ways: Exits, start: str, goal: Zone) -> AgainstRules:
    """Return a refusal that says what stands in the way, as far as the side knows."""
    side = squad.side
    if not knows_zone(game, side, goal.id):
        return AgainstRules("march.unknown-zone", "W26", squad=squad)
    if shortest_way(ways, start, [goal.id]) is not None:
        return AgainstRules("cannot.barred", "W25", squad=squad, zone=goal)
    known = [each for each in game.passages if knows_passage(game, side, each)]
    charted = _ways_by(game, [each for each in known if all(knows_zone(game, side, end) for end in each.between)])
    for here, there in pairwise([start, *(shortest_way(charted, start, [goal.id]) or [])]):
        if there in ways[here]:
            continue
        passage, ends = charted[here][there], [game.zones[here], game.zones[there]]
        if passage.broken or not passage.worked_from:
            return AgainstRules("march.broken", "W26", ends=ends)
        if not knows_zone(game, side, passage.worked_from):
            return AgainstRules("march.worked-elsewhere", "W26", ends=ends)
        key = "march.no-operator" if passage.operator else "march.no-crew"
        tag = tag_name(game, passage.operator or "")
        return AgainstRules(key, "W26", ends=ends, zone=game.zones[passage.worked_from], tag=tag)
    return AgainstRules("cannot.no-way", "W25", squad=squad, zone=goal)


def march(step: Step, squad: Squad, zones: list[Zone], mod: int = 0) -> None:
    game = step.game
    way, hostile = route(game, squad, zones), enemy_zones(game, squad.side)
    lifts = [] if step.headless else _working_lifts(game, squad.side)
    wake_if_asleep(step, squad)
    stop_work(step, squad)
    squad.hiding = False
    path = [squad.zone]
    crossed = [squad.zone]  # These zones are not yet in the log.
    came_from, outcome = squad.zone, TrapOutcome.CLEAR
    for zone in way:
        if zone in hostile:
            _tell_way(step, squad, crossed)
            step.tell("war.stops-short", "W25", squad=squad, zone=game.zones[zone])
            run_into(step, squad, zone)
            break
        came_from, outcome = squad.zone, TrapOutcome.CLEAR
        squad.marched += 1
        enter_zone(step, squad, zone)
        path.append(zone)
        crossed.append(zone)
        if hostile_traps(game, squad.side, zone):
            _tell_way(step, squad, crossed)
            crossed = [zone]
            outcome = meet_traps(step, squad, mod)
            if outcome in (TrapOutcome.TURNED_BACK, TrapOutcome.SPRUNG):
                break
    else:
        _tell_way(step, squad, crossed)
    if outcome in (TrapOutcome.SLIPPED, TrapOutcome.TURNED_BACK):
        _step_back(step, squad, came_from)
    if lifts:
        _tell_lifts(step, squad, lifts, path)


def _working_lifts(game: Game, side: str) -> list[Passage]:
    lifts = [passage for passage in game.passages if passage.worked_from]
    ways = exits(game, side) if lifts else {}
    return [lift for lift in lifts if ways[lift.between[0]].get(lift.between[1]) is lift]


def _tell_lifts(step: Step, squad: Squad, lifts: list[Passage], path: list[str]) -> None:
    """Log which lifts the squad rode, and which have lost their crew by its leaving."""
    game = step.game
    legs, working = [set(leg) for leg in pairwise(path)], _working_lifts(game, squad.side)
    for lift in lifts:
        ends = [game.zones[end] for end in lift.between]
        if set(lift.between) in legs:
            step.tell("march.took-lift", "W26", to=squad.side, squad=squad, ends=ends)
        if lift not in working:
            step.tell("march.lift-stopped", "W26", to=squad.side, ends=ends)


def _step_back(step: Step, squad: Squad, zone: str) -> None:
    """A squad that has slipped past a trap may not stay beside it."""
    step.tell("trap.steps-back", "W27", squad=squad, zone=step.game.zones[zone])
    enter_zone(step, squad, zone)
    spring_slipped(step, squad)


def _tell_way(step: Step, squad: Squad, crossed: list[str]) -> None:
    game = step.game
    if len(crossed) > 1:
        way = [game.zones[zone] for zone in crossed]
        known = forget_secret_effects(game.copy()) if any(map(bears_a_secret, members(game, squad))) else game
        left, full = (masked(each(game, squad), each(known, known.squads[squad.id])) for each in (pace_left, pace))
        step.tell("war.marches", "W25", squad=squad, way=way, left=left, pace=full)
