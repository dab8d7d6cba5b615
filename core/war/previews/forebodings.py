"""What the end of this turn will do to one squad, if nothing changes before it."""

from core.model.game import Game
from core.model.war import Squad
from core.war.campaign.craft import turns_left, work_of
from core.war.squads import in_play


def forebodings(game: Game, squad: Squad, *, supplied: bool) -> list[str]:
    """By the names of the warnings, the gravest first."""
    if not in_play(squad):
        return []
    rules, work = game.rules, work_of(squad)
    overdue = squad.hunger + 1 - rules.hunger_limit
    coming = {
        "tires": squad.status == "ready" and squad.fatigue >= rules.fatigue_limit,
        "starves": not supplied and overdue > 0 and overdue % rules.hunger_per_token == 0,
        "wakes": squad.status == "asleep" and squad.slept + 1 >= rules.sleep_turns,
        "work": work is not None and turns_left(game, work) == 1,
    }
    return [name for name, comes in coming.items() if comes]
