"""An order is a command with its words. It holds nothing of a game, so it can be played on any copy of one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from core.commands.grammar import INNER, Arguments, Command, Effect, Form, Param, Right
from core.commands.kinds import number
from core.gm.inputs import roll_hint
from core.model.errors import NotUnderstood
from core.model.game import Game

_COUNT = number(0, 1_000_000)


class Given(NamedTuple):
    param: Param
    word: str
    key: str = ""  # of a count, what stands before the `=`


class Order(Struct, frozen=True):
    command: Command
    line: str  # as the history keeps it
    given: tuple[Given, ...] = ()
    inner: "Order | None" = None  # what follows `force`, `secret` or `odds`
    flaw: NotUnderstood | None = None  # a word too many or too few, which is told only after the seat's rights
    parts: "tuple[Order, ...]" = ()  # of a compound order; each finds what it names only when its time comes

    def on(self, game: Game) -> "Call":
        """Find what the words name in this game. Raises the Refusal."""
        arguments: Arguments = {INNER.name: self.inner} if self.inner else {}
        for each in self.given:
            _find(game, self._claimed(game, each, arguments), arguments)
        if self.flaw:
            raise self.flaw
        return Call(self.command, arguments)

    def as_claimed(self, game: Game, arguments: Arguments) -> list[Given]:
        """List the words, each with the parameter that takes it in this game."""
        return [self._claimed(game, each, arguments) for each in self.given]

    def _claimed(self, game: Game, given: Given, earlier: Arguments) -> Given:
        """Where two lists run together, only the game can tell which of them a word is of."""
        for param in self.command.params if given.param.form is Form.ANY else ():
            if param.claims and param.claims(game, earlier, given.word):
                return given._replace(param=param)
        return given

    @property
    def has_odds(self) -> bool:
        return self.command.odds or any(part.unwrapped().order.has_odds for part in self.parts)

    @property
    def amends(self) -> bool:
        """An amendment may be forced, but the sides are always told of it."""
        inner, _, secret = self.unwrapped()
        return inner.command.amends and not secret

    def layers(self) -> Iterator["Order"]:
        """Yield this order, and then each that is inside it."""
        order: Order | None = self
        while order:
            yield order
            order = order.inner

    def unwrapped(self) -> "Unwrapped":
        """`force secret` and `secret force` are the same, and to say either twice adds nothing."""
        order, forced, secret = self, False, False
        while order.inner and (order.command.forces or order.command.hides):
            order, forced, secret = order.inner, forced or order.command.forces, secret or order.command.hides
        return Unwrapped(order, forced, secret)


def compound(parts: Sequence[Order]) -> Order:
    """Join orders into one, as `;` does. One order is left as it is."""
    parts = [each for part in parts for each in part.parts or [part]]
    if len(parts) == 1:
        return parts[0]
    commands = [part.command for part in parts]
    command = Command(
        "together",
        None,
        effect=Effect.WRAPS,
        right=Right.ORDER,
        free=all(each.free for each in commands),
        meets_secret_doors=any(each.meets_secret_doors for each in commands),
    )
    return Order(command, "; ".join(part.line for part in parts), parts=tuple(parts))


class Unwrapped(NamedTuple):
    """What is left of an order without the `force` and `secret` before it."""

    order: Order
    forced: bool
    secret: bool


class Call(Struct):
    """An order's command, with its arguments as the records of one game."""

    command: Command
    arguments: Arguments

    def for_each(self) -> Iterator[Arguments]:
        """Yield the arguments once for each piece that acts."""
        if actor := self.command.actor:
            for piece in self.arguments[actor.name]:
                yield self.arguments | {actor.name: piece}
        else:
            yield self.arguments

    @property
    def for_crowd(self) -> Arguments | None:
        """Give the arguments for a crowd's rule, if several figures are given a command that has one."""
        actor = self.command.actor
        if not actor or not self.command.crowd or len(self.arguments[actor.name]) < 2:
            return None
        return {"crowd" if name == actor.name else name: value for name, value in self.arguments.items()}


def _find(game: Game, given: Given, arguments: Arguments) -> None:
    param, word, key = given
    match param.form:
        case Form.REST:
            arguments[param.name] = word
        case Form.FLAG:
            arguments[param.name] = True
        case Form.COUNTS if param.amount:
            arguments.setdefault(param.name, {})[param.kind.read(game, key)] = param.amount.read(game, word)
        case Form.COUNTS:
            counted, kind = arguments.setdefault(param.name, {}), param.kind.read(game, key).id
            counted[kind] = counted.get(kind, 0) + _COUNT.read(game, word)
        case Form.MANY | Form.ANY:
            arguments.setdefault(param.name, []).append(param.kind.read(game, word))
        case _:
            arguments[param.name] = _value(game, param, word, arguments)


def _value(game: Game, param: Param, word: str, earlier: Arguments) -> Any:
    try:
        return param.reads(game, earlier, word) if param.reads else param.kind.read(game, word)
    except NotUnderstood:
        if param.positional and "attack" in param.kind.fixed:  # a kind of roll, and who makes it is known by now
            who = earlier["who"]
            nearest = roll_hint(game, who if isinstance(who, str) else who.id, word)
            raise NotUnderstood("refused.choice", word=word, kind=param.kind.label, hint=nearest) from None
        raise
