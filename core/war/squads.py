"""Who is in a squad, who rolls for it, and where it and its enemies stand."""

from core.character import Character
from core.errors import AgainstRules
from core.model.game import Game
from core.model.phrase import say
from core.model.sheets import Troop
from core.model.war import Squad
from core.sides import allied
from core.step import Step
from core.war.passages import exits


def in_play(squad: Squad) -> bool:
    """Captured and destroyed squads block nothing (W19)."""
    return squad.status in ("ready", "asleep")


def require_in_play(squad: Squad) -> None:
    if not in_play(squad):
        raise AgainstRules("cannot.out-of-play", "W19", squad=squad, status=say(f"status.{squad.status}"))


def standing(game: Game, squad: Squad) -> list[Troop]:
    """The kinds of which anyone stands, as the squad lists them."""
    return [game.troops[kind] for kind, count in squad.troops.items() if count]


def heroes(game: Game, squad: Squad) -> list[Character]:
    """Those who go where it goes, able or not."""
    listed = (Character(game, game.heroes[hero]) for hero in squad.heroes)
    return [hero for hero in listed if hero.status not in ("dead", "captured")]


def members(game: Game, squad: Squad) -> list[Character]:
    return heroes(game, squad) + [Character(game, kind) for kind in standing(game, squad)]


def commander(game: Game, squad: Squad) -> Character | None:
    """Who rolls Battle (W8): the best trained of those who stand, if any is."""
    troops = (Character(game, kind) for kind in standing(game, squad))
    return max((each for each in troops if each.knows("battle")), key=lambda each: each.die("battle"), default=None)


def backbone(game: Game, squad: Squad) -> Character:
    """Who rolls morale (W17): the most numerous kind that stands."""
    return Character(game, max(standing(game, squad), key=lambda kind: squad.troops[kind.id]))


def pace(game: Game, squad: Squad) -> int:
    """That of its slowest member (W25)."""
    return min((member.marching_pace for member in members(game, squad)), default=0)


def enter(step: Step, squad: Squad, zone: str) -> None:
    """Every move of a squad comes through here, a zone at a time."""
    squad.zone = zone


def enemies(game: Game, side: str) -> list[Squad]:
    hostile = {other for other in game.sides if not allied(game, side, other)}
    return [squad for squad in game.squads.values() if squad.side in hostile and in_play(squad)]


def enemy_zones(game: Game, side: str) -> set[str]:
    return {enemy.zone for enemy in enemies(game, side)}


def known_enemies(game: Game, side: str) -> list[Squad]:
    """Those in or next to a zone where the side or an ally stands. Sleepers see only their own zone (W33)."""
    ways, seen = exits(game, side), set[str]()
    for squad in game.squads.values():
        if in_play(squad) and allied(game, side, squad.side):
            seen.add(squad.zone)
            if squad.status != "asleep":
                seen.update(ways[squad.zone])
    return [enemy for enemy in enemies(game, side) if enemy.zone in seen]
