"""Standing, crouching and lying prone (G9)."""

from core.model.errors import AgainstRules
from core.model.game import Game
from core.model.grid import Figure, Posture
from core.model.phrase import say
from core.rules.characters.secrets import masked_number
from core.rules.grid.actions import require_move, require_not_barred, require_time, spend_pace
from core.rules.grid.moving.pace import pace_left, require_pace
from core.rules.grid.whose_turn import is_free_time
from core.rules.step import Step

GETTING_UP = 2
PRONE_IN_MELEE = -2


def prone_penalty(figure: Figure) -> int:
    return PRONE_IN_MELEE if figure.posture == "prone" else 0


def require_posture(game: Game, figure: Figure, posture: Posture) -> None:
    require_time(game, figure)
    require_not_barred(game, figure, "act")
    if figure.posture == posture:
        raise AgainstRules("move.posture-already", "G9", who=figure, posture=say(f"status.{posture}"))
    if figure.posture == "prone":
        require_move(game, figure)
        # A whole move is always enough, or a Pace of 1 would keep a figure down for good.
        if figure.turn.spent:
            require_pace(game, figure, GETTING_UP, "G9", "standing")


def take_posture(step: Step, figure: Figure, posture: Posture) -> None:
    require_posture(step.game, figure, posture)
    gets_up = figure.posture == "prone" and not is_free_time(step.game)
    figure.posture = posture
    if gets_up:
        spend_pace(step, figure, GETTING_UP)
        step.tell("move.got-up", "G9", who=figure, cost=GETTING_UP, left=masked_number(step.game, figure, pace_left))
    if not (gets_up and posture == "standing"):
        step.tell(f"move.{posture}", "G9", who=figure)
