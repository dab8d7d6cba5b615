"""What may come next on a line that is being typed."""

from contextlib import suppress

from msgspec import Struct

from core.commands.grammar import INNER, Command, Form, Param
from core.commands.kinds import rollers
from core.commands.parse import headed, keyword
from core.commands.registry import COMMANDS
from core.commands.translate import typeable
from core.language.language import Language
from core.language.synonyms import Group, beginning_with, english, meanings
from core.language.words import fold, tokens
from core.model.base import Named
from core.model.errors import Refusal
from core.model.game import Game

RUSSIAN = Language("ru")


class Completion(Struct):
    start: int  # where the word being typed begins
    words: list[str]
    command: Command | None = None
    param: Param | None = None


def complete(game: Game, line: str, lang: Language | None = None) -> Completion:
    """The words are of the language that is being typed, and before the first letter of the board's."""
    try:
        found = tokens(line)
    except Refusal:
        return Completion(len(line), [])
    start = found.pop().start if found and found[-1].end == len(line) else len(line)
    if not found:
        return _commands(line, start, lang)
    try:
        command, rest = headed(found)
        while command.params == (INNER,):
            if not rest:
                return _commands(line, start, lang)
            found = rest
            command, rest = headed(found)
    except Refusal:
        return Completion(start, [])
    given = [token.word for token in rest]
    if game.battle and "move" in meanings("command", found[0].word, COMMANDS):
        command = command if given and subject(game, command, given[0]) else COMMANDS["move"]
    piece = subject(game, command, given[0] if given else "")
    key, equals, _ = line[start:].partition("=")
    if equals:
        param = keyword(command, key, Form.OPTION)
        start += len(key) + 1
        words = offered(game, param, piece) if param else []
    else:
        param = _next_positional(command, given)
        words = offered(game, param, piece) if param else []
        if not param or param.form is not Form.ONE:
            words += _keywords(game, command, piece, given)
    start = max(start, line.rfind(",") + 1)
    typed = line[start:]
    labels = [game.figures[word].label for word in words if word in game.figures]
    if not (typed or found[0].word).isascii():
        words = [each for word in words for each in _in_russian(game, command, param, word, typed)]
    if game.is_a_sides:
        words = [game.figures[word].word if word in game.figures else word for word in words]
    return Completion(start, _beginning(typed, words) or _beginning(typed, labels), command, param)


def offered(game: Game, param: Param, piece: Named | None) -> list[str]:
    return param.offers(game, piece) if param.offers and piece else param.kind.words(game)


def subject(game: Game, command: Command, word: str) -> Named | None:
    """Find the piece that a command's first word names, or the first of a list."""
    with suppress(Refusal):
        if word and command.params:
            first = command.params[0]
            found = first.kind.read(game, word)
            found = found[0] if first.acts else found
            found = rollers(game).get(found) if first.kind.label == "WHO" and isinstance(found, str) else found
            return found if isinstance(found, Named) else None
    return None


def _commands(line: str, start: int, lang: Language | None) -> Completion:
    typed = line[start:]
    russian = not (typed or line).isascii() if line.strip() else lang == RUSSIAN
    return Completion(start, _beginning(typed, beginning_with("command", typed, COMMANDS) if russian else [*COMMANDS]))


def _in_russian(game: Game, command: Command, param: Param | None, word: str, typed: str) -> list[str]:
    """A name has hyphens for its spaces, so that it is completed as one word."""
    bare, equals, _ = word.partition("=")
    group: Group = "choice" if param and bare in param.kind.fixed else "option"
    if group == "option" and not keyword(command, bare, Form.OPTION if equals else Form.FLAG):
        of = next((each for each in command.params if each.form is Form.COUNTS), None) if equals else param
        return [typeable(bare, of.kind, game, RUSSIAN, "-") + equals if of else word]
    return [each + equals for each in beginning_with(group, typed, [bare])] or [word]


def _next_positional(command: Command, given: list[str]) -> Param | None:
    filled = sum("=" not in word and not keyword(command, word, Form.FLAG) for word in given)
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
            words.append(f"{param.word}=" if param.form is Form.OPTION else param.word)
    known = [param.word for param in command.params]
    used = {english("option", key, known) + equals for key, equals, _ in (fold(word).partition("=") for word in given)}
    return [word for word in words if word not in used]


def _beginning(typed: str, words: list[str]) -> list[str]:
    start = fold(typed)
    return [word for word in dict.fromkeys(words) if fold(word).startswith(start)]
