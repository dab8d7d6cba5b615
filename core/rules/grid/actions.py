"""What a figure may still do in its turn (G1-G3, B7, S2)."""

from core.model.errors import AgainstRules, forbid, is_allowed
from core.model.events import Modifier, modifier
from core.model.game import Game
from core.model.grid import Battle, Figure
from core.rules.characters.character import character, status_of
from core.rules.characters.defences import status_word
from core.rules.dice.checks import by_the_gm
from core.rules.grid.field import battle_of
from core.rules.grid.whose_turn import acting_side, has_turn, is_free_time, is_out_of_turn, stays_out
from core.rules.step import Step

EXTRA_ACTION = -2
RUNNING = -2
HELD = -4


def battle_under_way(game: Game) -> Battle:
    battle = _unfinished(game)
    if not acting_side(game):
        raise AgainstRules("grid.not-started", "G1")
    return battle


def require_able(game: Game, figure: Figure) -> None:
    if status_of(game, figure) != "ok":
        raise AgainstRules("grid.not-able", "G1", who=figure, status=status_word(character(game, figure)))


def require_turn(game: Game, figure: Figure) -> None:
    if not (battle := _unfinished(game)).side:
        forbid("grid.not-started", "G1")
    require_able(game, figure)
    if has_turn(game, figure) or not battle.side:
        return
    if not battle.deal:
        forbid("grid.not-its-turn", "G1", who=figure, side=game.sides[figure.side])
    elif not stays_out(game, figure):  # One who has no card for being unaware obeys at any time (X4).
        forbid("deal.not-up", "B1", who=figure)


def require_time(game: Game, figure: Figure) -> None:
    """Refuse unless it is the figure's turn or free time, in which the walking wounded get about too (X1)."""
    if not is_free_time(game):
        require_turn(game, figure)
    elif status_of(game, figure) != "walking":
        require_able(game, figure)


def require_not_barred(game: Game, figure: Figure, deed: str, *, escaping: bool = False) -> None:
    """Refuse what a condition forbids. One that ends by an escape does not forbid that (M14)."""
    if (game.heroes.get(figure.sheet or figure.id) or figure).effects:
        for condition, _ in character(game, figure).conditions:
            if deed in condition.forbids and not (escaping and "escape" in condition.ends):
                forbid(f"afflicted.no-{deed}", "M14", who=figure, condition=condition)


def require_room_for_both(game: Game, figure: Figure, actions: int) -> None:
    """Where a condition makes the move an action, it must have been declared beside so many others."""
    if actions >= figure.turn.declared:
        require_not_barred(game, figure, "move-and-act")


def require_action(game: Game, figure: Figure, *, escaping: bool = False) -> None:
    _require_fit_to_act(game, figure, escaping=escaping)
    if figure.turn.spent:
        require_room_for_both(game, figure, figure.turn.actions + 1)


def _require_fit_to_act(game: Game, figure: Figure, *, escaping: bool = False) -> None:
    require_turn(game, figure)
    turn = figure.turn
    require_not_barred(game, figure, "act", escaping=escaping)
    require_unshaken(game, figure)
    if turn.recovering:
        forbid("grid.is-recovering", "G33", who=figure)
    if turn.climbed:
        forbid("grid.has-climbed", "G8", who=figure)
    if turn.guard:
        forbid("guard.no-action", "G28", who=figure)
    if turn.actions >= turn.declared:
        forbid("grid.no-action", "G2", who=figure)
    if turn.done == "acting":
        forbid("grid.moved-between", "G3", who=figure)


def require_free_to_move(game: Game, figure: Figure) -> None:
    """Refuse if a condition, a grapple or its own full defence keeps the figure where it is."""
    require_not_barred(game, figure, "move")
    if figure.turn.actions:
        require_room_for_both(game, figure, figure.turn.actions)
    if figure.held_by:
        forbid("hold.cannot-move", "G30", who=figure, holder=game.figures[figure.held_by])
    if figure.turn.guard == "full":
        forbid("guard.no-move", "G28", who=figure)


def require_move(game: Game, figure: Figure) -> None:
    require_time(game, figure)
    require_free_to_move(game, figure)
    if figure.turn.done == "moving":
        key, rule = ("grid.climbed-all-turn", "G8") if figure.turn.climbed else ("grid.move-over", "G3")
        forbid(key, rule, who=figure)


def can_move(game: Game, figure: Figure) -> bool:
    return is_allowed(require_move, game, figure)


def require_unshaken(game: Game, figure: Figure) -> None:
    if figure.shaken and game.options.shaken_pace == "full":
        forbid("reeling.only-moves", "B6", who=figure)
    elif figure.shaken:
        forbid("grid.is-shaken", "G33", who=figure)


def require_run(game: Game, figure: Figure) -> None:
    """Refuse if the figure may not run (G7)."""
    require_unshaken(game, figure)
    if grounded := [each.ability for each in character(game, figure).grants("sprint") if each.rule.add < 0]:
        forbid("powers.no-run", "P7", who=figure, power=grounded[0])
    if figure.posture == "prone":
        forbid("move.run-prone", "G9", who=figure)
    if figure.turn.stepped_up:
        forbid("move.run-after-rise", "G7", who=figure)
    if figure.turn.actions and not figure.turn.running:
        forbid("move.run-undeclared", "G7", who=figure)


def require_undeclared(game: Game, figure: Figure) -> None:
    if figure.turn.actions and has_turn(game, figure):
        forbid("grid.declare-first", "G2", who=figure)
    _require_fit_to_act(game, figure)


def require_within_limit(game: Game, figure: Figure, actions: int) -> None:
    if 0 < game.options.most_actions < actions:
        forbid("spent.too-many-actions", "S2", who=figure, most=game.options.most_actions)


def take_action(figure: Figure) -> None:
    """Spend an action, which ends any unbroken move that came before it, and any long climb."""
    figure.turn.actions += 1
    figure.climb = None
    if figure.turn.spent and not figure.turn.split:
        figure.turn.done = "moving"


def spend_pace(step: Step, figure: Figure, cost: int) -> None:
    """Whatever costs Pace is part of the move, and no action follows an unbroken move that followed one."""
    turn = figure.turn
    turn.spent, turn.split = turn.spent + cost, step.game.options.split_move
    if turn.actions and not turn.split and turn.done != "acting":
        turn.done = "acting"
        if turn.actions < turn.declared:
            step.tell("grid.actions-given-up", "G3", who=figure, n=turn.declared - turn.actions)


def running_penalty(game: Game, figure: Figure) -> int:
    """Return the penalty for acting in a turn with a run, which an edge may ease (G7)."""
    return min(0, RUNNING + character(game, figure).bonus("running"))


def extra_action_penalty(game: Game, figure: Figure, actions: int) -> int:
    if actions < 2:
        return 0
    return min(0, EXTRA_ACTION * (actions - 1) + character(game, figure).bonus("extra-actions"))


def multi_action_penalties(game: Game, figure: Figure) -> list[Modifier]:
    """List the penalties for extra actions and for running. They apply only in the figure's own turn."""
    turn = figure.turn
    if not (turn.declared > 1 or turn.running) or is_out_of_turn(game, figure):
        return []
    return [
        modifier(extra_action_penalty(game, figure, turn.declared), "grid.why-actions", "G2", n=turn.declared),
        modifier(running_penalty(game, figure) if turn.running else 0, "grid.why-running", "G7"),
    ]


def action_penalties(game: Game, figure: Figure) -> list[Modifier]:
    hampered = figure.held_by and game.options.grapple == "attack"  # The other grapple lays conditions instead (S10).
    return [*multi_action_penalties(game, figure), modifier(HELD if hampered else 0, "hold.why-held", "G30")]


def action_modifiers(game: Game, figure: Figure, mod: int) -> list[Modifier]:
    """List what counts for any action's roll: the turn's penalties, and the GM's `mod`."""
    return [*action_penalties(game, figure), by_the_gm(mod)]


def declare(step: Step, figure: Figure, actions: int, run: bool = False) -> None:
    require_undeclared(step.game, figure)
    require_within_limit(step.game, figure, actions)
    if run:
        require_run(step.game, figure)
    turn = figure.turn
    turn.declared, turn.running = actions, run or turn.run is not None
    penalty = sum(each.value for each in multi_action_penalties(step.game, figure))
    step.tell("grid.declared-run" if turn.running else "grid.declared", "G2", who=figure, n=actions, penalty=penalty)


def _unfinished(game: Game) -> Battle:
    battle = game.battle or battle_of(game)
    if battle.over:
        raise AgainstRules("grid.over", "G1")
    return battle
