"""From a line to an order: which command it is, and which word goes to which parameter."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches

from msgspec.structs import replace

from core.commands.grammar import INNER, Command, Form, Param
from core.commands.order import Given, Order, compound
from core.commands.registry import COMMANDS
from core.commands.tidy import tidy, without_ending
from core.commands.usage import usage_gap
from core.language.synonyms import english, meanings, phrase_at, synonyms
from core.language.words import Token, fold, semicolons, tokens
from core.model.cell import cell_named
from core.model.errors import NotUnderstood, hint
from core.model.phrase import say

_FREE_TEXT = ("TEXT", "LABEL")
_OTHER_WORDS = {
    "attack": ("engage", "shoot", "strike"),
    "fight": ("engage", "round"),
    "fire": ("shoot",),
    "end": ("turn", "next"),
    "go": ("march", "move"),
    "run": ("move",),
}
"""People try these words first, so the refusal names the commands that they mean."""


def is_blank(line: str) -> bool:
    return not tidy(line).partition("#")[0].strip()


def command_of(line: str) -> Command | None:
    """Find the command that a line begins with, if it begins with one."""
    with suppress(NotUnderstood):
        return headed(tokens(tidy(line)))[0]
    return None


def headed(words: list[Token]) -> tuple[Command, list[Token]]:
    """Split the words into the command that they begin with, in either language, and the rest."""
    if words and words[0].word in COMMANDS:
        return COMMANDS[words[0].word], words[1:]
    head, n = phrase_at(words, "command", COMMANDS) if words else (Token("", 0, 0), 0)
    names = meanings("command", without_ending(head.word).removesuffix(":"), COMMANDS)
    if not names:
        raise _no_command(head.word)
    # Russian has one verb for a squad's march and a figure's move, so the place tells them apart.
    on_grid = len(names) > 1 and any(_is_cell(token.word) for token in words[n + 1 : n + 2])
    return COMMANDS["move" if on_grid else names[0]], words[n:]


def _is_cell(word: str) -> bool:
    with suppress(ValueError):
        return bool(cell_named(without_ending(word)))
    return False


def _no_command(word: str) -> NotUnderstood:
    likely = _OTHER_WORDS.get(fold(word))
    known = [*COMMANDS, *(each for name in COMMANDS if not word.isascii() for each in synonyms("command", name))]
    # Russian verbs end alike, so «кидает» must be closer than that to be a slip for «приседает».
    known = get_close_matches(fold(word), known, n=1, cutoff=0.6 if word.isascii() else 0.8)
    nearest = say("refused.meant", words=likely) if likely else hint(word, known) or say("refused.see-help")
    return NotUnderstood("refused.command", word=word, hint=nearest)


def parts_of(line: str) -> list[str]:
    """Cut a line at each `;` that joins two orders. A command that takes the rest of the line keeps all of it."""
    if ";" not in line:
        return [line]
    text, start, parts = tidy(line), 0, []
    for end in semicolons(text):
        command, rest = command_of(text[start:end]), text[end + 1 :]
        if command and any(param.form is Form.REST for param in command.params):
            break
        if rest[:1].isspace() or command_of(rest):  # in a label such as `hot;cold` it is a letter
            parts.append(text[start:end].strip())
            start = end + 1
    parts = [part for part in (*parts, text[start:].strip()) if not is_blank(part.strip(";"))]
    return parts if len(parts) > 1 or (parts and start) else [line]


def parse(line: str) -> Order:
    """Refuses only a line, or a part, that begins with no command. Any other fault is raised by `Order.on`."""
    return compound([*map(_parse_layers, parts_of(line))])


def _parse_layers(line: str) -> Order:
    orders = [_parse_one(line)]
    while (outer := orders[-1]).command.params == (INNER,) and outer.given:
        try:
            inner = outer.given[0].word
            orders.append(parse(inner) if len(parts_of(inner)) > 1 else _parse_one(inner))
        except NotUnderstood as refusal:
            orders[-1] = replace(outer, flaw=refusal)
            break
    order = orders.pop()
    for outer in reversed(orders):
        order = replace(outer, given=(), inner=order)
    return order


def _parse_one(line: str) -> Order:
    text = tidy(line)
    command, words = _bought(*headed(tokens(text)))
    given: list[Given] = []
    try:
        given.extend(_given(command, _joined(command, words, text), text))
    except NotUnderstood as flaw:
        return Order(command, line, tuple(given), flaw=flaw)
    named = {each.param.name for each in given}
    missing = next((param for param in command.params if param.required and param.name not in named), None)
    lack = NotUnderstood("refused.missing", what=usage_gap(missing), usage=usage_gap(command)) if missing else None
    return Order(command, line, tuple(given), flaw=lack)


def _bought(command: Command, words: list[Token]) -> tuple[Command, list[Token]]:
    """A benny that settles no step again, as in `benny kay points`, is a command of its own."""
    if command.replays and len(words) == 2:
        for_sale = {each.benny_for: each for each in COMMANDS.values() if each.benny_for}
        if bought := for_sale.get(english("choice", without_ending(words[1].word), for_sale).casefold()):
            return bought, words[:1]
    return command, words


def _given(command: Command, words: list[Token], line: str) -> Iterator[Given]:
    waiting, begun = [param for param in command.params if param.positional], False
    for token in words:
        if waiting and waiting[0].form is Form.REST:
            # In speech, `door #2` is no comment.
            speaks_on = waiting[0].label == "TEXT" and re.match(r"\s*#\S", line[words[-1].end :])
            yield Given(waiting[0], line[token.start : None if speaks_on else words[-1].end].rstrip())
            return
        # A piece may be called `run`: a word is a flag only once the places before it are filled.
        owed = bool(waiting) and waiting[0].required and not begun
        if (not owed or "=" in token.word) and (named := _named(command, token.word)):
            yield named
        elif not waiting:
            raise _unexpected(command, token.word)
        else:
            begun = waiting[0].form in (Form.MANY, Form.ANY)
            yield Given(waiting[0] if begun else waiting.pop(0), token.word)


def keyword(command: Command, word: str, form: Form) -> Param | None:
    """Find the flag or option that a word of either language names."""
    params = {param.word: param for param in command.params if param.form is form}
    return params.get(english("option", word, params))


def _joined(command: Command, words: list[Token], line: str) -> list[Token]:
    """Join each Russian phrase into one word, and drop a full stop at the end. Free text stays as it was typed."""
    if not words or any(param.form is Form.REST for param in command.params):
        return words
    last = words[-1]
    key, equals, _ = last.word.partition("=")
    param = keyword(command, key, Form.OPTION) if equals else None
    is_text = param.kind.label in _FREE_TEXT if param else not equals and _is_text_at(command, len(words) - 1)
    if not is_text and without_ending(line[: last.end]) != line[: last.end]:
        bare = without_ending(last.word)
        words = [*words[:-1], last._replace(word=bare)] if bare else words[:-1]
    if line.isascii():
        return words
    flags = [param.word for param in command.params if param.form is Form.FLAG]
    choices = [word for param in command.params if param.positional for word in param.kind.fixed]
    joined = []
    while words:
        word, n = max(phrase_at(words, "option", flags), phrase_at(words, "choice", choices), key=lambda each: each[1])
        joined.append(word)
        words = words[n:]
    return joined


def _is_text_at(command: Command, place: int) -> bool:
    return any(param.positional and param.kind.label in _FREE_TEXT for param in command.params[place : place + 1])


def _named(command: Command, word: str) -> Given | None:
    """Read the word as a flag, an option or a count, if it is one."""
    key, equals, value = word.partition("=")
    if param := keyword(command, key, Form.OPTION if equals else Form.FLAG):
        return Given(param, value)
    if equals and (counts := next((param for param in command.params if param.form is Form.COUNTS), None)):
        return Given(counts, value, key)
    if equals and any(param.form is Form.OPTION for param in command.params):
        raise _unexpected(command, word)
    return None


def _unexpected(command: Command, word: str) -> NotUnderstood:
    keywords = [param.word for param in command.params if param.form in (Form.OPTION, Form.FLAG)]
    nearest = hint(word.partition("=")[0], keywords)
    return NotUnderstood("refused.extra", word=word, usage=usage_gap(command), hint=nearest)
