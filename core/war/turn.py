"""The end of a turn (W28), and who then controls each zone (W32)."""

from collections import defaultdict

from core.errors import AgainstRules
from core.model.game import Game
from core.model.war import MOST
from core.sides import allied
from core.step import Step
from core.war.sleep import rest_or_tire
from core.war.squads import in_play
from core.war.supply import eat_or_starve, supplied_squads


def day_of(game: Game) -> int:
    return (game.turn - 1) // game.rules.turns_in_day + 1


def end_turns(step: Step, turns: int = 1) -> None:
    if step.game.turn + turns > MOST:
        raise AgainstRules("cannot.last-turn", "W28", most=MOST)
    for _ in range(turns):
        _end_turn(step)


def _end_turn(step: Step) -> None:
    game = step.game
    squads = [squad for squad in game.squads.values() if in_play(squad)]
    for squad in squads:
        rest_or_tire(step, squad)
    supplied = supplied_squads(game)
    for squad in squads:
        eat_or_starve(step, squad, supplied=squad.id in supplied)
    _take_control(step)

    for squad in game.squads.values():
        squad.marched = 0
        squad.engaged = squad.fought = squad.withdrew = False
    game.turn += 1
    step.tell("war.turn", "W28", turn=game.turn, day=day_of(game))


def _take_control(step: Step) -> None:
    """Among allies in one zone, the side that has it keeps it; failing that, it goes to the squad listed first."""
    game = step.game
    present = defaultdict[str, list[str]](list)
    for squad in game.squads.values():
        if in_play(squad) and squad.side not in present[squad.zone]:
            present[squad.zone].append(squad.side)
    for key, sides in present.items():
        zone = game.zones[key]
        unopposed = [side for side in sides if all(allied(game, side, other) for other in sides)]
        if unopposed and zone.control not in unopposed:
            zone.control = unopposed[0]
            step.tell("war.control", "W32", side=game.sides[zone.control], zone=zone)
