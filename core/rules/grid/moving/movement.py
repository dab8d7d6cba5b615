"""Moving, running, climbing, working doors and leaving the field (G4, G6-G8)."""

from msgspec.structs import replace

from core.model.cell import Cell, cell_named
from core.model.errors import AgainstRules, enforce, forbid
from core.model.game import Game
from core.model.grid import Climb, Figure, Posture
from core.rules.characters.character import character
from core.rules.characters.secrets import masked_number
from core.rules.dice.checks import by_the_gm, die_modifier
from core.rules.dice.rolls import roll_sum
from core.rules.grid.actions import require_free_to_move, require_move, require_turn, spend_pace
from core.rules.grid.field import OPEN, SHUT, field_of, map_of, reveal_door, with_doors_toggled
from core.rules.grid.figures import figure_at, put_at
from core.rules.grid.footprints import cells_around, footprint
from core.rules.grid.manoeuvres.holds import let_go
from core.rules.grid.moving.pace import pace_left, require_pace
from core.rules.grid.moving.postures import take_posture
from core.rules.grid.moving.roaming import roam
from core.rules.grid.moving.routes import plan_move
from core.rules.grid.moving.strides import PACE_A_LEVEL, Stride
from core.rules.grid.moving.walk import MoveInProgress, pay_for
from core.rules.grid.reactions.free_attacks import free_attacks
from core.rules.grid.reactions.prepared import SightTracker, prepared_fire
from core.rules.grid.reactions.watch import appear, overwatch
from core.rules.grid.seeing.awareness import Lookout
from core.rules.grid.seeing.cover import HIDING_RISE
from core.rules.grid.seeing.leaning import duck
from core.rules.grid.seeing.memory import look_around
from core.rules.grid.turns import tell_if_decided
from core.rules.grid.whose_turn import is_free_time
from core.rules.step import Step

DOOR_COST = 1


def adjacent_doors(game: Game, figure: Figure) -> list[Cell]:
    """List the doors next to the figure, refusing if there are none or it could not open or shut one."""
    require_move(game, figure)
    field = field_of(game)
    doors = [cell for cell in cells_around(field, footprint(game, figure)) if field.glyph(cell) in (OPEN, SHUT)]
    if not doors:
        raise AgainstRules("move.no-door", "G6", who=figure)
    require_pace(game, figure, DOOR_COST, "G6")
    return doors


def require_door(game: Game, figure: Figure, cell: Cell) -> None:
    if cell not in (doors := adjacent_doors(game, figure)):
        raise AgainstRules("move.other-door", "G6", who=figure, cell=cell, doors=doors)
    if other := figure_at(game, cell):
        raise AgainstRules("move.in-doorway", "G6", cell=cell, other=other)


def door(step: Step, figure: Figure, cell: Cell) -> None:
    game = step.game
    require_door(game, figure, cell)
    field, ground = field_of(game), map_of(game)
    opens, lookout = field.glyph(cell) == SHUT, Lookout(step, figure)
    ground.heights = with_doors_toggled(field, [cell])
    reveal_door(ground, cell)
    look_around(game)  # One who opens a door into the party's sight is told of by his new label.
    if is_free_time(game):
        step.tell("roam.door-opened" if opens else "roam.door-shut", "X1", who=figure, cell=cell)
        lookout.sees_more(figure)
        lookout.report()
        return
    figure.turn.alert.doors.append(str(cell))
    spend_pace(step, figure, DOOR_COST)
    key = "move.door-opened" if opens else "move.door-shut"
    step.tell(key, "G6", who=figure, cell=cell, cost=DOOR_COST, left=masked_number(game, figure, pace_left))
    if opens:
        overwatch(step, figure, [cell], "watch.opens")
    prepared_fire(step, figure, SightTracker(game, figure))


def move(
    step: Step, figure: Figure, cells: list[Cell], run: bool = False, mod: int = 0, *, charging: bool = False
) -> None:
    """One who is `charging` keeps his action for the blow, and takes no prepared shot (G17)."""
    if is_free_time(step.game):
        roam(step, figure, cells)
        return
    route = plan_move(step.game, figure, cells, run, mod)
    walk = MoveInProgress(step, figure, route, tireless=bool(route.refusal), charging=charging)
    if route.refusal:
        enforce(route.refusal)
        walk.along(route.strides)
    elif route.haul:
        if walk.along(route.strides[:-1]) and walk.break_away(route.strides[-1]):
            _long_climb(step, figure, route.strides[-1], route.haul)
            if not figure.climb:
                walk.arrive()
    elif run:
        _run(step, figure, walk, route.strides, mod)
    else:
        walk.along(route.strides)


def change_posture(step: Step, figure: Figure, posture: Posture) -> None:
    """Rising may set off a watch (G16), and any change may bring enemies into sight (G17)."""
    before = figure.posture
    take_posture(step, figure, posture)
    if is_free_time(step.game):
        return
    if rises(before, posture):
        appear(step, figure)
    else:
        duck(step, figure, before)
    prepared_fire(step, figure, SightTracker(step.game, figure, holds_fire=figure.id in step.holding_fire))


def rises(before: Posture, after: Posture) -> bool:
    return HIDING_RISE[after] > HIDING_RISE[before]


def _run(step: Step, figure: Figure, walk: MoveInProgress, strides: list[Stride], mod: int) -> None:
    """Run as far as the turn's one running die allows, without stopping on a friend (G7)."""
    game, turn = step.game, figure.turn
    if turn.run is None:
        die = character(game, figure).running_die
        modifiers = [die_modifier(die, "C5"), by_the_gm(mod)]
        rolled = max(0, roll_sum(step, figure, "run", [die.sides], "G7", modifiers, aces=False).total)
        turn.run = character(game, figure).run_of(rolled)
        if turn.run != rolled:
            step.tell("powers.sprints", "P7", who=figure, n=turn.run)
        turn.running = True
    made = walk.within_pace(strides)
    if walk.along(made) and len(made) < len(strides):
        step.tell("move.fell-short", "G7", who=figure, cell=strides[-1].cell)


def _long_climb(step: Step, figure: Figure, stride: Stride, levels: int) -> None:
    """Make a climb that takes the rest of the turn, and perhaps more turns (G8)."""
    pay_for(step, figure, replace(stride, cost=PACE_A_LEVEL * levels))
    figure.turn.done = "moving"
    if levels == stride.climb:
        start = figure.cell
        put_at(figure, stride.cell)
        step.tell("move.hauled", "G8", who=figure, start=start, cell=stride.cell, n=levels)
        return
    behind = figure.climb.levels if figure.climb and cell_named(figure.climb.to) == stride.cell else 0
    figure.lean, figure.climb = None, Climb(to=str(stride.cell), levels=behind + levels)
    step.tell("move.climbing", "G8", who=figure, cell=stride.cell, n=levels, more=stride.climb - levels)


def require_way_out(game: Game, figure: Figure) -> None:
    require_turn(game, figure)
    require_free_to_move(game, figure)
    if not any(map(field_of(game).is_edge, footprint(game, figure))):
        forbid("move.not-at-edge", "G4", who=figure)


def flee(step: Step, figure: Figure) -> None:
    require_way_out(step.game, figure)
    let_go(step, figure)
    free_attacks(step, figure, None, lambda: None)
    if not character(step.game, figure).able:
        return
    character(step.game, figure).status = "fled"
    figure.lean = figure.climb = None
    step.tell("move.fled", "G4", who=figure, cell=figure.cell)
    tell_if_decided(step)
