"""Defence (G28), tricks (G32) and the finishing move (G25)."""

from typing import Literal

from core.characters.character import character
from core.dice.rolls import Check, by_the_gm, check, opposed_total, roll
from core.errors import AgainstRules, forbid
from core.grid.actions import action_penalties, battle_under_way, require_action, take_action
from core.grid.attacking.parry import parry_of
from core.grid.field import distance
from core.grid.figures import OFF_THE_FIELD
from core.grid.manoeuvres.contests import Contest, best_check, contend, require_opponent
from core.grid.seeing.ambush import spring
from core.grid.seeing.leaning import lean_out
from core.grid.seeing.sight import sight_of
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import say
from core.step import Step

Wile = Literal["agility", "smarts"]


def require_defence(game: Game, figure: Figure, full: bool = False) -> None:
    require_action(game, figure)
    if figure.turn.actions or figure.turn.declared > 1:
        forbid("guard.not-alone", "G28", who=figure)
    if full and figure.turn.spent:
        forbid("guard.has-moved", "G28", who=figure)


def defence_check(game: Game, figure: Figure, mod: int = 0) -> Check:
    """Lying prone comes off the Parry that it gives, and so not off the roll as well."""
    modifiers = [*action_penalties(game, figure), by_the_gm(mod)]
    return check(character(game, figure), "fighting", "defence", modifiers, target=None)


def defend(step: Step, figure: Figure, full: bool = False, mod: int = 0) -> None:
    require_defence(step.game, figure, full)
    take_action(figure)
    figure.turn.guard = "full" if full else "defend"
    if full:
        figure.turn.full_parry = max(0, opposed_total(roll(step, defence_check(step.game, figure, mod), "G28")))
    step.tell("guard.defends-fully" if full else "guard.defends", "G28", who=figure, n=parry_of(step.game, figure))


def plan_trick(game: Game, figure: Figure, target: Figure, trait: Wile, mod: int = 0) -> Contest:
    require_action(game, figure)
    require_opponent(game, figure, target, "G32")
    if not (seen := sight_of(game, figure, target)).visible:
        forbid("attack.unseen", "G32", who=figure, target=target, cells=seen.line.blocked_by)
    modifiers, tags = [*action_penalties(game, figure), by_the_gm(mod)], ["nimble"] if trait == "agility" else []
    acting = best_check(game, figure, [trait], modifiers, tags)
    return Contest(figure, target, acting, best_check(game, target, [trait]))


def trick(step: Step, figure: Figure, target: Figure, trait: Wile, mod: int = 0) -> None:
    game = step.game
    contest, seen = plan_trick(game, figure, target, trait, mod), sight_of(game, figure, target)
    take_action(figure)
    spring(step, figure)
    if seen.needs_lean:
        lean_out(step, figure, seen.line.lean_over, seen.lean_out_to)
    step.tell("trick.tries", "G32", who=figure, target=target, trait=say(f"trait.{trait}"))
    if not (degree := contend(step, contest, "G32")):
        step.tell("trick.fails", "G32", who=target)
        return
    # One who is tricked in his own turn has the end of this one to get through first.
    target.tricked = 1 + (target.side == battle_under_way(game).side)
    target.shaken |= degree > 1
    step.tell("trick.tricked-shaken" if degree > 1 else "trick.tricked", "G32", who=target, n=parry_of(game, target))


def require_helpless(game: Game, figure: Figure, target: Figure) -> None:
    require_action(game, figure)
    status = character(game, target).status
    if status in ("ok", "dead", *OFF_THE_FIELD):
        raise AgainstRules("execute.not-helpless", "G25", target=target, status=say(f"status.{status}"))
    if distance(figure.cell, target.cell) > 1:
        forbid("execute.too-far", "G25", who=figure, target=target)


def execute(step: Step, figure: Figure, target: Figure) -> None:
    require_helpless(step.game, figure, target)
    take_action(figure)
    spring(step, figure)
    victim = character(step.game, target)
    victim.status, victim.shaken = "dead", False
    if victim.hero:
        victim.hero.perils = []
    step.tell("execute.executed", "G25", who=figure, target=target)
