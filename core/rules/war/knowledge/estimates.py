"""What a glance tells of a squad, and what a side takes an enemy for until it has weighed it (W33)."""

from functools import lru_cache

from core.model.base import Words
from core.model.game import Game
from core.model.knowledge import Glance
from core.model.phrase import Name, Phrase, say
from core.model.sheets import DEAD_OR_CAPTURED, Troop
from core.model.war import Squad, Troops

CROWD = 100
SOLDIER = 2
STRANGER_BATTLE_DIE = 6


class Unweighed(Troop, kw_only=True):
    """In a side's own game, this marks a kind whose worth the side does not know. A copy of the game loses the mark."""


def guessed_worth(heads: int) -> int:
    """Guess the worth of each unknown fighter: a crowd is taken for goblins, and a smaller band for soldiers."""
    return SOLDIER if heads < CROWD else 1


def unweighed(game: Game, squad: Squad) -> list[str]:
    return [kind for kind in squad.troops if isinstance(game.troops[kind], Unweighed)]


def apply_estimates(known: Game, rehearsed: Game, zone: str) -> None:
    """In a copy of a side's game, give the unknown troops in the zone their guessed worth and Battle die."""
    for squad in known.squads.values():
        for key in unweighed(known, squad) if squad.zone == zone else ():
            kind = rehearsed.troops[key]
            kind.goblins = max(kind.goblins, guessed_worth(sum(squad.troops.values())))
            kind.skills = {"battle": f"d{STRANGER_BATTLE_DIE}"}


ROUND_NUMBERS = (3, 5, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700, 1000)
"""Each of these numbers has its own words in the catalogue."""


def glance_at(game: Game, squad: Squad) -> Glance:
    """Describe a squad as seen from afar: a hero is one head among the rest, and the commonest sort stands for all."""
    heads = [(game.troops[kind].sort, count) for kind, count in squad.troops.items() if count]
    heads += [(game.heroes[hero].sort, 1) for hero in heroes_seen(game, squad)] if squad.heroes else []
    sorts: list[Words] = [sort for sort, _ in heads]
    counts = [0] * len(sorts)
    for sort, count in heads:
        counts[sorts.index(sort)] += count
    commonest = sorts[counts.index(max(counts))] if sorts else ""
    return Glance(side=squad.side, zone=squad.zone, about=rough_count(sum(counts)), sort=commonest)


def heroes_seen(game: Game, squad: Squad) -> dict[str, Words]:
    """Map the squad's heroes to their names. They are sorted, since the squad's own order tells who commands."""
    present = (game.heroes[key] for key in sorted(squad.heroes))
    return {hero.id: hero.called for hero in present if hero.status not in DEAD_OR_CAPTURED}


@lru_cache(maxsize=256)
def rough_count(heads: int) -> int:
    if heads > ROUND_NUMBERS[-1]:
        return round(heads, 1 - len(str(heads)))
    return min(reversed(ROUND_NUMBERS), key=lambda number: abs(number - heads))


def rough_phrase(glance: Glance) -> Phrase:
    many = say(f"about.{glance.about}") if glance.about in ROUND_NUMBERS else say("about.many", n=glance.about)
    return say("fog.rough", many=many, sort=Name("", glance.sort) if glance.sort else say("fog.fighters"))


def troop_counts(game: Game, troops: Troops) -> list[Phrase]:
    counts = [say("war.count", kind=game.troops[kind], n=count) for kind, count in troops.items()]
    return counts or [say("scout.no-troops")]
