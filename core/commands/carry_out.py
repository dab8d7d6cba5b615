"""Carrying out one order on a step: its rule, and the upkeep that follows every rule."""

from collections.abc import Iterable

from core.commands.compound import play_parts
from core.commands.grammar import Effect, Right
from core.commands.order import Call, Order
from core.commands.parse import parse
from core.gm.tutorial import next_lesson, teach, waits_for
from core.model.errors import AgainstRules, NotUnderstood
from core.model.game import Game
from core.model.jobs import breathe
from core.model.war import Squad
from core.rules.grid.bookkeeping import after_step, carry_over
from core.rules.grid.labels import give_labels
from core.rules.grid.seeing.memory import look_around
from core.rules.grid.seeing.sightings import Sightings
from core.rules.step import Step
from core.rules.war.knowledge.discovery import update_and_tell_news, update_knowledge_silently


def carry_out(step: Step, order: Order | str) -> None:
    """A line is taken too, since `together`, the queue of orders and the autopilot hold text."""
    order = order if isinstance(order, Order) else parse(order)
    if order.parts:
        play_parts(step, order.parts)
        return
    breathe()
    update_knowledge_silently(step)
    look_around(step.game)
    step.line_began = len(step.events)
    command, call, rolls = order.command, order.on(step.game), len(step.tape.dice)
    may_be_calm = command.harmless and _acts_unhindered(call)
    figures, sightings = step.game.figures.copy(), Sightings(step)
    if not command.rule:
        raise NotUnderstood("script.only-alone", command=command.name)
    if command.crowd and (crowd := call.for_crowd):
        with step.acting(None, command.name):
            command.crowd(command).rule(step, **crowd)
    else:
        actor = command.actor
        for arguments in call.for_each():
            breathe()
            _require_unmerged(step.game, arguments.values())
            with step.acting(arguments[actor.name] if actor else None, command.name):
                command.rule(step, **arguments)
    if figures != step.game.figures:
        carry_over(step.game, figures)
    if command.right is not Right.ORDER:  # A piece's own order labels whomever it brings in.
        give_labels(step.game)
    if command.effect is Effect.STEP:
        after_step(step, calm=may_be_calm and len(step.tape.dice) == rolls)
        look_around(step.game)
        sightings.tell()
        update_and_tell_news(step)
        teach(step, command.name, ends_battle=command.ends_battle)
    elif command.effect is Effect.WRAPS and waits_for(step.game, command.name):
        next_lesson(step)


def _acts_unhindered(call: Call) -> bool:
    """Whatever a figure does in a hold or in hiding may end that, and so bears on others."""
    assert call.command.actor
    return not [each for each in call.arguments[call.command.actor.name] if each.hidden or each.held_by]


def _require_unmerged(game: Game, arguments: Iterable[object]) -> None:
    """In a list of squads, the order to one may merge away a squad that a later order names."""
    for each in arguments:
        if isinstance(each, Squad) and game.squads.get(each.id) is not each:
            raise AgainstRules("fronts.gone", "W22", squad=each)
