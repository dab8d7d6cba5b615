"""What a charge would do, and the chance that it ends in a blow (G3, G6)."""

from typing import Any

from core.forecast.grid.attacks import attack_preview
from core.forecast.grid.moving import dangers
from core.forecast.grid.phrases import would_refuse
from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import say
from core.model.preview import Preview
from core.rules.characters.character import character
from core.rules.grid.crowds.charge import Charge, Destination, can_strike, plan_charge
from core.rules.grid.moving.movement import move
from core.rules.grid.moving.routes import plan_move
from core.rules.grid.moving.walk import MoveInProgress
from core.rules.grid.reactions.reacting import Gauntlet
from core.rules.rehearsal import Arguments, recast


def charge_preview(game: Game, figure: Figure, target: Figure, run: bool = False, **options: Any) -> Preview:
    blow = {"figure": figure, "target": target, **options}
    try:
        planned = plan_charge(game, run=run, **blow)
    except AgainstRules as refusal:
        return Preview(refusal=would_refuse(refusal))
    return shown_charge(game, planned, blow, chance_to_strike(Gauntlet(game, figure), planned.way, blow))


def shown_charge(game: Game, planned: Charge, blow: Arguments, arrives: float) -> Preview:
    figure, way = game.figures[blow["figure"].id], planned.way
    shown = attack_preview(planned.stage, melee=True, arrives=arrives, **recast(planned.stage, blow))
    if way.cell != figure.cell:
        shown.path = [stride.cell for stride in plan_move(game, figure, [way.cell], way.run).strides]
        shown.says.insert(0, say("crowd.would-run-to" if way.run else "crowd.would-walk-to", cell=way.cell))
        shown.dangers[:0] = dangers(game, figure, shown.path)
    return shown


def chance_to_strike(trial: Gauntlet, way: Destination, blow: Arguments) -> float:
    """Move the trial's figure as far as it can get, and return the chance that it then strikes."""
    game, figure, blow = trial.game, trial.figure, recast(trial.game, blow)
    if way.cell == figure.cell:
        return 1.0
    route = plan_move(game, figure, [way.cell], way.run) if way.run and figure.turn.run is None else None
    if not route or route.refusal:
        move(trial, figure, [way.cell], run=way.run, charging=True)
        return trial.unhurt * can_strike(game, blow)
    # Each face of the running die takes him on from where the one below left him, so he makes the way only once.
    walk, runner = MoveInProgress(trial, figure, route, charging=True), character(game, figure)
    die, ahead, strikes, chance = runner.running_die, route.strides, 0.0, 0.0
    figure.turn.running = True
    for face in range(1, die.sides + 1):
        figure.turn.run = runner.run_of(face + die.plus)
        if (stretch := walk.within_pace(ahead)) or face == 1:
            ahead = ahead[len(stretch) :] if walk.along(stretch) else []
            strikes = trial.unhurt * can_strike(game, blow)
        chance += strikes
    return chance / die.sides
