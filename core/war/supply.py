"""Supply and hunger (W30, W31)."""

from core.model.game import Game
from core.model.war import Squad, plus
from core.step import Step
from core.war.passages import distances, exits
from core.war.squads import enemy_zones, in_play
from core.war.strength import tokens_to_hunger


def supplied_zones(game: Game, side: str) -> set[str]:
    """Where a squad of the side would be in supply. An enemy in that very zone does not count."""
    return set(distances(exits(game, side), game.sides[side].entry, enemy_zones(game, side)))


def supplied_squads(game: Game) -> set[str]:
    """One search for each side, outward from its entries."""
    squads = [squad for squad in game.squads.values() if in_play(squad)]
    zones = {side: supplied_zones(game, side) for side in {squad.side for squad in squads}}
    return {squad.id for squad in squads if squad.zone in zones[squad.side]}


def eat_or_starve(step: Step, squad: Squad, *, supplied: bool) -> None:
    """At the end of a turn."""
    if supplied:
        if squad.hunger:
            step.tell("war.fed", "W31", squad=squad)
        squad.hunger = 0
        return
    squad.hunger = plus(squad.hunger, 1)
    lost = tokens_to_hunger(step.game, squad)
    step.tell("war.starving" if lost else "war.cut-off", "W31", squad=squad, hunger=squad.hunger, n=lost)
