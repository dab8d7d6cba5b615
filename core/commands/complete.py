"""What may come next on a line that is being typed."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from core.commands.grammar import LINE, Command, Form, Param
from core.commands.kinds import rollers
from core.commands.table import COMMANDS
from core.errors import Refusal
from core.model.base import Named
from core.model.game import Game
from core.words import fold, tokens


@dataclass
class Completion:
    start: int  # where the word being typed begins
    words: list[str]
    command: Command | None = None
    param: Param | None = None


def complete(game: Game, line: str) -> Completion:
    try:
        found = tokens(line)
    except Refusal:
        return Completion(len(line), [])
    start = found.pop().start if found and found[-1].end == len(line) else len(line)
    if not found:
        return Completion(start, _beginning(line[start:], list(COMMANDS)))
    command = COMMANDS.get(fold(found[0].word))
    if not command:
        return Completion(start, [])
    if command.params == (LINE,):
        wrappers = takewhile(lambda token: _wraps(token.word), found)
        skipped = [*wrappers][-1].end
        inner = complete(game, line[skipped:])
        return replace(inner, start=inner.start + skipped)
    given = [token.word for token in found[1:]]
    piece = subject(game, command, given[0] if given else "")
    key, equals, _ = line[start:].partition("=")
    if equals:
        param = next((each for each in command.params if each.word == fold(key) and each.form is Form.OPTION), None)
        start += len(key) + 1
        words = offered(game, param, piece) if param else []
    else:
        param = _next_positional(command, given)
        words = offered(game, param, piece) if param else []
        if not param or param.form is not Form.ONE:
            words += _keywords(game, command, piece, given)
    start = max(start, line.rfind(",") + 1)
    return Completion(start, _beginning(line[start:], words), command, param)


def offered(game: Game, param: Param, piece: Named | None) -> list[str]:
    return param.offers(game, piece) if param.offers and piece else param.kind.words(game)


def subject(game: Game, command: Command, word: str) -> Named | None:
    """Whom a command is about, from its first word. Of a list, the first."""
    with suppress(Refusal):
        if word and command.params:
            first = command.params[0]
            found = first.kind.read(game, word)
            found = found[0] if first.acts else found
            found = rollers(game).get(found) if first.kind.label == "WHO" and isinstance(found, str) else found
            return found if isinstance(found, Named) else None
    return None


def _wraps(word: str) -> bool:
    return fold(word) in COMMANDS and COMMANDS[fold(word)].params == (LINE,)


def _next_positional(command: Command, given: list[str]) -> Param | None:
    flags = {param.word for param in command.params if param.form is Form.FLAG}
    filled = sum("=" not in word and fold(word) not in flags for word in given)
    positional = [param for param in command.params if param.positional]
    if filled < len(positional):
        return positional[filled]
    return positional[-1] if positional and positional[-1].form in (Form.MANY, Form.ANY, Form.REST) else None


def _keywords(game: Game, command: Command, piece: Named | None, given: list[str]) -> list[str]:
    words = []
    for param in command.params:
        if param.form is Form.COUNTS:
            words += [f"{kind}=" for kind in offered(game, param, piece)]
        elif not param.positional:
            words.append(param.word + "=" * (param.form is Form.OPTION))
    used = {"".join(fold(word).partition("=")[:2]) for word in given}
    return [word for word in words if word not in used]


def _beginning(typed: str, words: list[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if fold(word).startswith(fold(typed))]
