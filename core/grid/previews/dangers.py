"""What a way is known to run into, for the preview of a move (G16, G34)."""

from collections.abc import Sequence
from itertools import pairwise

from core.grid.reactions.watch import watchers_of
from core.grid.reactions.withdrawing import left_behind
from core.grid.seeing.ambush import is_hidden_from
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, say
from core.model.preview import Place


def dangers(game: Game, figure: Figure, path: Sequence[Place]) -> list[Phrase]:
    strikers, watchers = dict[str, Figure](), dict[str, Phrase]()
    for here, there in pairwise([figure.cell, *(cell for cell in path if isinstance(cell, Cell))]):
        for enemy in left_behind(game, figure, here, there):
            if not is_hidden_from(game, enemy, figure):
                strikers[enemy.id] = enemy
        for enemy in watchers_of(game, figure, there):
            if not is_hidden_from(game, enemy, figure):
                watchers.setdefault(enemy.id, say("watch.would-cross", who=enemy, cell=there))
    struck = [say("react.would-withdraw", figures=[*strikers.values()])] if strikers else []
    return [*struck, *watchers.values()]
