"""Moving, running, climbing and leaving the field (G4, G6-G8)."""

from itertools import accumulate

from core.character import character
from core.dice.rolls import by_the_gm, roll_sum
from core.errors import AgainstRules
from core.grid.actions import require_turn, spend_pace
from core.grid.field import field_of
from core.grid.figures import put_at, taken
from core.grid.pace import pace_left
from core.grid.paths import PACE_A_LEVEL, Stride
from core.grid.routes import plan_move
from core.grid.turns import tell_if_decided
from core.model.cell import Cell, cell_named
from core.model.events import modifier
from core.model.game import Game
from core.model.grid import Climb, Figure
from core.step import Step


def move(step: Step, figure: Figure, cells: list[Cell], run: bool = False, mod: int = 0) -> None:
    route = plan_move(step.game, figure, cells, run, mod)
    if route.refusal:
        raise route.refusal
    if route.haul:
        _walk(step, figure, route.strides[:-1])
        _haul(step, figure, route.strides[-1], route.haul)
    elif run:
        _run(step, figure, route.strides, mod)
    else:
        _walk(step, figure, route.strides)


def _walk(step: Step, figure: Figure, strides: list[Stride]) -> None:
    if not strides:
        return
    start = figure.cell
    for stride in strides:
        _pay_for(figure, stride)
        put_at(figure, stride.cell)
    cost, left = sum(stride.cost for stride in strides), pace_left(step.game, figure)
    step.tell("move.moved", "G6", who=figure, start=start, cell=figure.cell, cost=cost, left=left)
    if levels := sum(stride.climb for stride in strides):
        step.tell("move.climbed", "G8", who=figure, n=levels, cost=PACE_A_LEVEL * levels)


def _run(step: Step, figure: Figure, strides: list[Stride], mod: int) -> None:
    """G7: as far as the turn's one roll takes it, and not onto a friend."""
    game, turn = step.game, figure.turn
    if turn.run is None:
        die = character(game, figure).running_die
        modifiers = [modifier(die.plus, "why.die", "C5", die=str(die)), by_the_gm(mod)]
        turn.run = max(0, roll_sum(step, figure, "run", [die.sides], "G7", modifiers, aces=False).total)
        turn.running = True
    left, others = pace_left(game, figure), taken(game, figure)
    costs = accumulate(stride.cost for stride in strides)
    ends = [n + 1 for n, cost in enumerate(costs) if cost <= left and strides[n].cell not in others]
    made = strides[: max(ends, default=0)]
    _walk(step, figure, made)
    if len(made) < len(strides):
        step.tell("move.fell-short", "G7", who=figure, cell=strides[-1].cell)


def _haul(step: Step, figure: Figure, stride: Stride, levels: int) -> None:
    """G8: a climb that takes the rest of the turn, and perhaps more turns."""
    _pay_for(figure, stride._replace(cost=PACE_A_LEVEL * levels))
    figure.turn.done = "moving"
    if levels == stride.climb:
        put_at(figure, stride.cell)
        step.tell("move.hauled", "G8", who=figure, cell=stride.cell, n=levels)
        return
    behind = figure.climb.levels if figure.climb and cell_named(figure.climb.to) == stride.cell else 0
    figure.lean, figure.climb = None, Climb(to=str(stride.cell), levels=behind + levels)
    step.tell("move.climbing", "G8", who=figure, cell=stride.cell, n=levels, more=stride.climb - levels)


def _pay_for(figure: Figure, stride: Stride) -> None:
    spend_pace(figure, stride.cost)
    figure.turn.diagonals += stride.diagonal
    figure.turn.stepped_up |= stride.up
    figure.turn.climbed |= stride.climb > 0


def require_way_out(game: Game, figure: Figure) -> None:
    require_turn(game, figure)
    if not field_of(game).is_edge(figure.cell):
        raise AgainstRules("move.not-at-edge", "G4", who=figure)


def flee(step: Step, figure: Figure) -> None:
    require_way_out(step.game, figure)
    character(step.game, figure).status = "fled"
    figure.lean = figure.climb = None
    step.tell("move.fled", "G4", who=figure, cell=figure.cell)
    tell_if_decided(step)
