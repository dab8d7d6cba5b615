"""Getting over being Shaken (G33, B6)."""

from core.model.errors import AgainstRules, forbid
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import masked, say
from core.rules.characters.character import Character, character
from core.rules.characters.secrets import as_known
from core.rules.dice.checks import Check, check, success_and_raise
from core.rules.dice.odds import percent
from core.rules.dice.rolls import roll, spend_benny
from core.rules.grid.actions import require_able
from core.rules.grid.whose_turn import has_turn
from core.rules.step import Step


def roll_to_unshake(step: Step, figure: Figure) -> None:
    """Roll to recover at the start of a figure's turn. A benny, spent before the roll, leaves it its action."""
    fighter = character(step.game, figure)
    planned = check(fighter, step.game.options.unshake, "unshake")
    if fighter.bennies and _would_pay(step, fighter, planned):
        figure.shaken = False
        spend_benny(step, fighter, "grid.unshakes", "G33")
        return
    made = roll(step, planned, "G33")
    figure.shaken = not made.succeeded
    figure.turn.recovering = made.degree == 1 and _costs_the_action(step.game)
    if figure.shaken and step.game.options.shaken_pace == "full":
        step.tell("reeling.still-shaken", "B6", who=figure)
    elif figure.shaken or figure.turn.recovering:
        step.tell("grid.still-shaken" if figure.shaken else "grid.recovering", "G33", who=figure)
    else:
        step.tell("grid.recovered", "G33" if _costs_the_action(step.game) else "B6", who=figure)


def _costs_the_action(game: Game) -> bool:
    return game.options.acts_after_unshake == "raise"


def _would_pay(step: Step, fighter: Character, planned: Check) -> bool:
    expected = planned if (known := as_known(fighter)) is fighter else check(known, planned.trait, planned.kind)
    recovers, acts = map(masked, map(percent, success_and_raise(planned)), map(percent, success_and_raise(expected)))
    if _costs_the_action(step.game):
        prompt = say("ask.unshake", who=fighter.piece, n=fighter.bennies, recovers=recovers, acts=acts)
        brief = say("ask.brief-unshake", n=fighter.bennies, recovers=recovers, acts=acts)
    else:
        prompt = say("reeling.ask", who=fighter.piece, n=fighter.bennies, recovers=recovers)
        brief = say("reeling.brief", n=fighter.bennies, recovers=recovers)
    return step.ask(fighter.piece, "unshake", ("roll", "benny"), prompt, "G33", brief=brief) == "benny"


def require_benny_to_unshake(game: Game, figure: Figure) -> None:
    require_able(game, figure)
    if not figure.shaken:
        raise AgainstRules("grid.not-shaken", "G33", who=figure)
    if not character(game, figure).bennies:
        forbid("grid.no-benny", "G33", who=figure)


def unshake(step: Step, figure: Figure) -> None:
    """Spend a benny to recover at any other time. In its own turn that may cost the figure its action."""
    require_benny_to_unshake(step.game, figure)
    late = has_turn(step.game, figure) and _costs_the_action(step.game)
    figure.shaken, figure.turn.recovering = False, late
    spend_benny(step, character(step.game, figure), "grid.unshakes-late" if late else "grid.unshakes", "G33")
