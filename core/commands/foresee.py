"""What a line would do, and what a piece can do, with nothing changed and no die shown."""

from contextlib import suppress

from core.commands.grammar import Command
from core.commands.parse import parse
from core.commands.play import play
from core.errors import Refusal
from core.model.base import Named
from core.model.game import Game
from core.model.preview import Aims, Preview


def preview(game: Game, line: str) -> Preview:
    """For the first piece that acts. A line that cannot be read has an empty one."""
    with suppress(Refusal):
        order = parse(game, line)
        if order.command.preview:
            return order.command.preview(game, **next(order.calls()))
    return Preview()


def objection(game: Game, line: str) -> Refusal | None:
    """Why the line would be refused. It is played on a copy, so this and the rules cannot disagree."""
    try:
        if parse(game, line).command.rule:
            play(game, line)
    except Refusal as refusal:
        return refusal
    return None


def aims(game: Game, command: Command, piece: Named) -> Aims:
    """Raises the Refusal, if the piece cannot do this at all."""
    return command.aims(game, piece) if command.aims else Aims()
