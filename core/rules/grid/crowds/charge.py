"""Choosing a figure's way to a target, and a move and a blow as one order (G3, G6)."""

from collections.abc import Callable
from typing import Any, NamedTuple

from core.model.cell import Cell, square
from core.model.errors import AgainstRules, forbid, is_allowed
from core.model.game import Game
from core.model.grid import Figure
from core.model.preview import Aims
from core.rules.grid.actions import require_action, require_move
from core.rules.grid.attacking.attacks import attack, plan_action
from core.rules.grid.attacking.plans import Attack
from core.rules.grid.field import distance, field_of
from core.rules.grid.figures import enemies, put_at, reaches
from core.rules.grid.footprints import (
    cells_around,
    footprint,
    has_room,
    nearest_first,
    span_of,
    spots_over,
)
from core.rules.grid.moving.movement import move
from core.rules.grid.moving.pace import gaits_of, pace_at_best, pace_left
from core.rules.grid.moving.paths import Walker, ways
from core.rules.grid.moving.routes import LOOK_FURTHER, may_run, reachable_cells, ways_within_pace
from core.rules.grid.seeing.ambush import known_occupied_cells
from core.rules.rehearsal import Arguments, recast
from core.rules.step import Step

DistanceToGoal = Callable[[Cell], tuple[int, int]]


class Destination(NamedTuple):
    cell: Cell
    run: bool


def known_enemy_figures(game: Game, figure: Figure) -> list[Figure]:
    """List the figure's enemies that are not hidden, the nearest first."""
    shown = [enemy for enemy in enemies(game, figure) if not enemy.hidden]
    return nearest_first(game, figure, shown)


def next_to_target(game: Game, figure: Figure, target: Figure) -> Destination | None:
    """Find the cheapest cell to strike from, at a walk if one will do. A way with a climb leaves no action (G8)."""
    field = field_of(game)
    held = known_occupied_cells(game, figure)
    span, theirs = span_of(game, figure), footprint(game, target)
    around = dict.fromkeys(spot for cell in cells_around(field, theirs) for spot in spots_over(cell, span))
    free = (spot for spot in around if spot not in held and has_room(field, spot, span))
    spots = [spot for spot in free if reaches(field, square(spot, span), theirs)]
    if figure.cell in spots:
        return Destination(figure.cell, run=False)
    for run in (False, True) if may_run(game, figure) else (False,):
        fastest = next(iter(gaits_of(game, figure)))
        pace = pace_at_best(game, figure, gait=fastest) if run else pace_left(game, figure, gait=fastest)
        if all(distance(figure.cell, cell) > pace for cell in spots):  # The search is spared when no spot is near.
            continue
        reached = ways_within_pace(game, figure, run)
        if level := [cell for cell in spots if cell in reached and not reached[cell].climbs]:
            best = min((reached[cell] for cell in level), key=lambda way: (way.cost, way.free_attacks, way.steps))
            return Destination(best.cell, run)
    return None


def distance_to_goal(game: Game, goal: Cell, crowd: list[Figure]) -> DistanceToGoal:
    """Make a measure of how far a cell is from the goal: round the walls or, where there is no way, straight."""
    most = 2 * max(distance(goal, figure.cell) for figure in crowd) + LOOK_FURTHER
    # Only a crowd that can all pass over heights is led straight across them.
    gaits = [next(iter(gaits_of(game, figure))) for figure in crowd]
    from_goal = ways(field_of(game), Walker(goal, gait=min(gaits, key=lambda gait: gait[1:])), most)
    return lambda cell: (from_goal[cell].cost if cell in from_goal else most + 1, distance(cell, goal))


def nearer(game: Game, figure: Figure, remote: DistanceToGoal, run: bool) -> Destination | None:
    """Find the reachable cell nearest to the goal. The figure runs only if that gets it nearer than a walk."""
    best = Destination(figure.cell, run=False)
    for running in (False, True) if run and may_run(game, figure) else (False,):
        cells = reachable_cells(game, figure, running)
        cell = min(cells, key=lambda cell: (remote(cell), distance(figure.cell, cell)), default=best.cell)
        if remote(cell) < remote(best.cell):
            best = Destination(cell, running)
    return best if best.cell != figure.cell else None


class Charge(NamedTuple):
    way: Destination
    stage: Game  # the game as it would be on arrival
    blow: Attack  # planned on that stage


def charge(step: Step, figure: Figure, target: Figure, run: bool = False, **options: Any) -> None:
    """A charge ends in a strike, and so has every option of one."""
    blow: Arguments = {"figure": figure, "target": target, **options}
    way = plan_charge(step.game, run=run, **blow).way
    if way.cell != figure.cell:
        move(step, figure, [way.cell], run=way.run, charging=True)
    try:
        plan_action(step.game, melee=True, **blow)
    except AgainstRules as stopped:
        step.tell("crowd.charge-ends", stopped.rule, who=figure, why=stopped.phrase)
    else:
        attack(step, melee=True, **blow)


def plan_charge(game: Game, run: bool = False, **blow: Any) -> Charge:
    """Choose where to strike from, refusing before the first step if the blow could not be struck on arrival."""
    figure, target = blow["figure"], blow["target"]
    require_action(game, figure)
    way = next_to_target(game, figure, target)
    if (way is None or way.run) and can_strike(game, blow):  # a long weapon reaches from where it stands
        way = Destination(figure.cell, run=False)
    if way is None:
        raise AgainstRules("crowd.no-way", "G6", who=figure, target=target)
    if way.run and not run:
        forbid("crowd.needs-run", "G6", who=figure, target=target)
        way = Destination(way.cell, run=False)
    if way.cell != figure.cell:
        require_move(game, figure)
    stage = _arrived(game, figure, way)
    return Charge(way, stage, plan_action(stage, melee=True, **recast(stage, blow)))


def can_strike(game: Game, blow: Arguments) -> bool:
    return is_allowed(plan_action, game, melee=True, **blow)


def aims(game: Game, figure: Figure) -> Aims:
    """Offer the enemies that a charge can reach, the nearest first, and those that take a run last."""
    require_action(game, figure)
    found = [
        (enemy, way) for enemy in known_enemy_figures(game, figure) if (way := next_to_target(game, figure, enemy))
    ]
    found.sort(key=lambda pair: pair[1].run)
    return Aims([enemy.id for enemy, _ in found], stretch=[enemy.cell for enemy, way in found if way.run])


def _arrived(game: Game, figure: Figure, way: Destination) -> Game:
    stage = game.copy()
    double = stage.figures[figure.id]
    if way.cell != figure.cell:
        put_at(double, way.cell)
        double.turn.running |= way.run
    return stage
