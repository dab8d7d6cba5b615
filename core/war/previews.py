"""Where a squad can point each command, and what would come of it. Nothing here rolls or changes anything."""

from contextlib import suppress

from msgspec.structs import replace

from core.errors import AgainstRules
from core.model.events import total_of
from core.model.game import Game
from core.model.phrase import Phrase, say
from core.model.preview import Aims, Preview
from core.model.war import Squad, Zone
from core.war.battle import battle_check, damage_dealt
from core.war.ending import way_of_retreat
from core.war.engage import opening, require_border, require_fit_to_engage, require_target
from core.war.fight import Fight, fight_of, require_fight
from core.war.march import clear_part, pace_left, reach, require_fit_to_march, route
from core.war.passages import exits
from core.war.refuge import refuges
from core.war.sleep import require_asleep, require_fit_to_sleep
from core.war.squads import known_enemies, standing
from core.war.supply import supplied_zones


def march_aims(game: Game, squad: Squad) -> Aims:
    require_fit_to_march(game, squad)
    zones = reach(game, squad)
    if not zones:
        raise AgainstRules("cannot.hemmed-in", "W25", squad=squad)
    return Aims(targets=zones, reach=[*zones])


def march_preview(game: Game, squad: Squad, zones: list[Zone]) -> Preview:
    way = route(game, squad, zones)
    clear = clear_part(game, squad, way)
    path = [squad.zone, *clear]
    says = [say("foresee.march", way=[game.zones[zone] for zone in path], n=len(clear), left=pace_left(game, squad))]
    if clear != way:
        says.append(say("foresee.stops-short", zone=game.zones[way[len(clear)]]))
    if path[-1] not in supplied_zones(game, squad.side):
        says.append(say("foresee.cut-off"))
    return Preview(says=says, path=[*path])


def engage_aims(game: Game, squad: Squad) -> Aims:
    require_fit_to_engage(game, squad)
    near = {squad.zone, *exits(game, squad.side)[squad.zone]}
    close = [enemy for enemy in known_enemies(game, squad.side) if enemy.zone in near]
    if not close:
        raise AgainstRules("cannot.nobody-near", "W5", squad=squad)
    targets = []
    for enemy in sorted(close, key=lambda enemy: enemy.zone != squad.zone):
        with suppress(AgainstRules):
            require_target(game, squad, enemy)
            targets.append(enemy)
    if not targets:
        require_target(game, squad, close[0])  # for its reason
    return Aims(targets=[enemy.id for enemy in targets], reach=[*dict.fromkeys(enemy.zone for enemy in targets)])


def engage_preview(game: Game, squad: Squad, enemy: Squad) -> Preview:
    require_fit_to_engage(game, squad)
    require_target(game, squad, enemy)
    preview = _next_round(opening(game, squad, enemy), squad)
    if enemy.status == "asleep":
        preview.says.insert(0, say("foresee.surprise"))
    elif fight_of(game, enemy):
        preview.says.insert(0, say("foresee.breaks-off", squad=enemy))
    return preview


def breach_aims(game: Game, squad: Squad) -> Aims:
    return Aims(reach=[require_border(game, squad).zone.id])


def breach_preview(game: Game, squad: Squad) -> Preview:
    fight = require_border(game, squad)
    return _next_round(Fight(game, replace(fight.skirmish, inside=True)), squad)


def round_aims(game: Game, squad: Squad) -> Aims:
    return Aims(reach=[require_fight(game, squad).zone.id])


def round_preview(game: Game, squad: Squad, mod: int = 0) -> Preview:
    return _next_round(require_fight(game, squad), squad, mod)


def retreat_aims(game: Game, squad: Squad) -> Aims:
    zones = refuges(game, squad) if way_of_retreat(require_fight(game, squad), squad) else []
    return Aims(targets=zones, reach=[*zones])


def retreat_preview(game: Game, squad: Squad, zone: Zone | None = None, mod: int = 0) -> Preview:
    way = way_of_retreat(require_fight(game, squad), squad, zone)
    says = say("foresee.retreat", zone=game.zones[way[0]]) if way else say("foresee.breaks-off", squad=squad)
    return Preview(says=[says], path=[squad.zone, *way])


def sleep_aims(game: Game, squad: Squad) -> Aims:
    require_fit_to_sleep(game, squad)
    return Aims()


def sleep_preview(game: Game, squad: Squad) -> Preview:
    require_fit_to_sleep(game, squad)
    return Preview(says=[say("foresee.sleep", fatigue=squad.fatigue, n=game.rules.sleep_turns)])


def wake_aims(game: Game, squad: Squad) -> Aims:
    require_asleep(squad)
    return Aims()


def wake_preview(game: Game, squad: Squad) -> Preview:
    require_asleep(squad)
    return Preview(says=[say("foresee.wake", fatigue=squad.fatigue)])


def _next_round(fight: Fight, squad: Squad, mod: int = 0) -> Preview:
    """The modifiers are those of the named squad."""
    says = [_prospects(fight, squad, mod), _prospects(fight, fight.opponent(squad))]
    path = dict.fromkeys(each.zone for each in fight.squads)
    return Preview(says=says, modifiers=battle_check(fight, squad, mod).modifiers, path=[*path])


def _prospects(fight: Fight, squad: Squad, mod: int = 0) -> Phrase:
    if not standing(fight.game, squad):
        return say("foresee.beaten", squad=squad)
    check = battle_check(fight, squad, mod)
    return say(
        "foresee.battle",
        squad=squad,
        die=f"d{check.sides}",
        bonus=total_of(check.modifiers),
        win=damage_dealt(fight, squad, "win")[0],
        raised=damage_dealt(fight, squad, "raise")[0],
        loss=damage_dealt(fight, squad, "no-win")[0],
    )
