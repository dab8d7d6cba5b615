"""What follows from any step, whatever its command: the GM's `set` and `damage` as much as a rule's blow."""

from core.character import character
from core.grid.ambush import stumble_on
from core.grid.watch import drop_watches
from core.step import Step


def keep_up(step: Step) -> None:
    game = step.game
    for figure in game.figures.values() if game.battle else ():
        care, status = figure.care, character(game, figure).status
        if status == "down" and care.fell_in is None:
            care.fell_in = game.battle.round if game.battle else 0
        elif status == "ok":
            care.fell_in, care.aided, care.treated, care.out_for = None, False, False, 0
    if game.battle:
        stumble_on(step)
        drop_watches(step)
