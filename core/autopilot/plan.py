"""What `auto` would order. It is played on a copy with other dice, so it gives no roll away."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from core.autopilot.taking_over import take_over
from core.commands.carry_out import carry_out
from core.commands.grammar import Form, Param
from core.commands.order import Call, Order
from core.commands.parse import parse
from core.commands.preview import preview_of
from core.model.base import Named
from core.model.errors import Refusal
from core.model.event_kinds import Kind
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Phrase, Subject, say
from core.model.preview import Preview
from core.model.save import Save
from core.rules.rehearsal import Rehearsal
from core.rules.war.knowledge.estimates import troop_counts

_OTHER_DICE = "the plan's dice"
_latest: "tuple[Game, list[tuple[type, str]], list[Planned]] | None" = None


class Planned(Struct):
    line: str
    says: Phrase  # the order in words, with names for ids
    preview: Preview
    certain: bool  # no die has been rolled before it


def plan(game: Game, line: str) -> list[Planned]:
    """List the orders that an `auto` line would give, or raise its Refusal.

    The latest is cached, since the board asks at every key, and each letter of a name makes a new line.
    """
    global _latest
    who = [(type(each), each.id) for each in _named(game, line)]
    if not _latest or _latest[0] is not game or _latest[1] != who:
        _latest = game, who, _rehearsed(game, line)
    return _latest[2]


def overview(orders: list[Planned]) -> Preview:
    """Preview all the paths at once, without the lines of fire, which would hide them."""
    return Preview(
        says=[say("auto.plan", orders=[each.says for each in orders]) if orders else say("auto.no-orders")],
        path=[place for each in orders for place in each.preview.path],
        area=[cell for each in orders for cell in each.preview.area],
    )


def _named(game: Game, line: str) -> list[Named]:
    return [each for listed in parse(line).on(game).arguments["who"] for each in listed]


def _rehearsed(game: Game, line: str) -> list[Planned]:
    save = Save(id="", seed=_OTHER_DICE, policies=dict(game.save.policies) if game.save else {})
    step, tried = Rehearsal(game, save, carry_out), dict[int, Planned]()
    step.game.table.solo = None

    def note(order: Order) -> bool:
        shown = Preview()
        with suppress(Refusal):
            shown = preview_of(step.game, order, step.reader)
        says = _in_words(game, order.on(step.game))
        # A refused order leaves nothing in the log, so the next one takes its place.
        tried[len(step.events)] = Planned(order.line, says, shown, not step.tape.dice)
        return True

    take_over(step, _named(step.game, line), note)
    return [each for at, each in tried.items() if at < len(step.events) and step.events[at].kind is Kind.AUTO_ORDER]


def _in_words(game: Game, call: Call) -> Phrase:
    """The autopilot's commands all name the piece first."""
    who, *details = (
        word
        for param in call.command.params
        if param.name in call.arguments
        for word in _words_for(game, param, call.arguments[param.name])
    )
    verb = say(f"verb.{call.command.name}")
    return (
        say("auto.deed-with", who=who, verb=verb, details=details) if details else say("auto.deed", who=who, verb=verb)
    )


def _words_for(game: Game, param: Param, value: Any) -> list[Subject]:
    if param.form is Form.FLAG:
        return [say(f"option.{param.word}")]
    if param.form is Form.COUNTS:
        return [*troop_counts(game, value)]
    if param.kind.fixed and value in param.kind.fixed:
        return [say(f"choice.{value}")]
    # A figure is named as the board shows it now, though an earlier order may spring its ambush and change its label.
    named = value if isinstance(value, list) else [value]
    return [game.figures.get(each.id, each) if isinstance(each, Figure) else each for each in named]
