"""From a line to an order: a command with its arguments found in the game."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.commands.crowds import CROWDS
from core.commands.grammar import Command, Form, Param
from core.commands.kinds import number
from core.commands.table import COMMANDS
from core.errors import NotUnderstood, hint
from core.model.game import Game
from core.model.phrase import say
from core.words import Token, fold, tokens

_COUNT = number(0, 1_000_000)
_OTHER_WORDS = {
    "attack": ("engage", "shoot", "strike"),
    "fight": ("engage", "round"),
    "fire": ("shoot",),
    "end": ("turn", "next"),
    "go": ("march", "move"),
    "run": ("move",),
}
"""What people try first, and the commands that they mean."""


@dataclass
class Order:
    command: Command
    arguments: dict[str, Any]

    def calls(self) -> Iterator[dict[str, Any]]:
        """The arguments for each piece that acts."""
        if actor := self.command.actor:
            for piece in self.arguments[actor.name]:
                yield self.arguments | {actor.name: piece}
        else:
            yield self.arguments

    @property
    def crowd(self) -> dict[str, Any] | None:
        """The arguments for a crowd's rule, if several figures are given a command that has one."""
        actor = self.command.actor
        if not actor or self.command.name not in CROWDS or len(self.arguments[actor.name]) < 2:
            return None
        return {"crowd" if name == actor.name else name: value for name, value in self.arguments.items()}


def is_blank(line: str) -> bool:
    return not line.partition("#")[0].strip()


def command_of(line: str) -> Command:
    word = next((token.word for token in tokens(line)), "")
    if fold(word) not in COMMANDS:
        meant = _OTHER_WORDS.get(fold(word))
        nearest = say("refused.meant", words=meant) if meant else hint(word, COMMANDS) or say("refused.see-help")
        raise NotUnderstood("refused.command", word=word, hint=nearest)
    return COMMANDS[fold(word)]


def parse(game: Game, line: str) -> Order:
    command, words = command_of(line), tokens(line)[1:]
    arguments: dict[str, Any] = {}
    waiting = [param for param in command.params if param.positional]
    for n, token in enumerate(words):
        if waiting and waiting[0].form is Form.REST:
            # In speech, `door #2` is no comment.
            speaks_on = waiting[0].label == "TEXT" and re.match(r"\s*#\S", line[words[-1].end :])
            arguments[waiting[0].name] = line[token.start : None if speaks_on else words[-1].end].rstrip()
            break
        # A piece may be called `run`: a word is a flag only once the places before it are filled.
        owed = bool(waiting) and waiting[0].required and waiting[0].name not in arguments
        if (owed and "=" not in token.word) or not _read_keyword(game, command, token, arguments):
            if not waiting:
                raise _unexpected(command, words[n].word)
            _read_positional(game, waiting, token, arguments)
    for param in command.params:
        if param.required and param.name not in arguments:
            raise NotUnderstood("refused.missing", what=param.usage, usage=command.usage)
    return Order(command, arguments)


def _read_positional(game: Game, waiting: list[Param], token: Token, arguments: dict[str, Any]) -> None:
    param = waiting[0]
    value = param.kind.read(game, token.word)
    if param.form in (Form.MANY, Form.ANY):
        arguments.setdefault(param.name, []).append(value)
    else:
        arguments[waiting.pop(0).name] = value


def _read_keyword(game: Game, command: Command, token: Token, arguments: dict[str, Any]) -> bool:
    key, equals, value = token.word.partition("=")
    for param in command.params:
        if param.word == fold(key) and param.form is (Form.OPTION if equals else Form.FLAG):
            arguments[param.name] = param.kind.read(game, value) if equals else True
            return True
    if equals and (counts := next((param for param in command.params if param.form is Form.COUNTS), None)):
        counted = arguments.setdefault(counts.name, {})
        if counts.amount:
            counted[counts.kind.read(game, key)] = counts.amount.read(game, value)
            return True
        kind = counts.kind.read(game, key).id
        counted[kind] = counted.get(kind, 0) + _COUNT.read(game, value)
        return True
    if equals and any(param.form is Form.OPTION for param in command.params):
        raise _unexpected(command, token.word)
    return False


def _unexpected(command: Command, word: str) -> NotUnderstood:
    keywords = [param.word for param in command.params if param.form in (Form.OPTION, Form.FLAG)]
    return NotUnderstood("refused.extra", word=word, usage=command.usage, hint=hint(word.partition("=")[0], keywords))
