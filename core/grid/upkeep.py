"""What follows from any step, whatever its command: the GM's `set` and `damage` as much as a rule's blow."""

from core.character import character
from core.step import Step


def keep_up(step: Step) -> None:
    game = step.game
    for figure in game.figures.values() if game.battle else ():
        if character(game, figure).status == "down" and figure.care.fell_in is None:
            figure.care.fell_in = game.battle.round if game.battle else 0
