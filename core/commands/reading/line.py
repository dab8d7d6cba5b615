"""From a line to an order. One that reads as a command is left as it is, and only the rest are read as sentences."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from core.commands.grammar import INNER, Command, Form
from core.commands.kinds import pieces
from core.commands.naming import bare, name_at, real_name
from core.commands.order import Call, Order, compound
from core.commands.parse import command_of, headed, parse, parts_of
from core.commands.reading.answers import answer_in
from core.commands.tidy import tidy
from core.language.words import Token, fold, named_exactly, tokens, words_of
from core.model.base import Named
from core.model.errors import NotUnderstood, Refusal
from core.model.game import Game
from core.model.grid import Figure
from core.model.save import Question

_END_OF_TURN = ("конец хода", "конец-хода", "закончить ход", "end turn", "end of turn", "end the turn", "end my turn")
_PIECES = ("FIG", "SQUAD", "HERO", "WHO")
_NAMES = (*_PIECES, "TARGET", "ZONE")
_STRUCK_OUT = re.compile(r"~~|\[s\]|\[strike\]", re.IGNORECASE)
_HEADING = re.compile(r"(?:turn|round|ход|раунд)\s+[#№]?\d+(?:[.:!]|\.\s+[^:]*)?", re.IGNORECASE)
"""A post opens with `Turn 3`, which as a command would end three turns. That one is plain and in lower case."""
_SEVERAL_TARGETS = ("auto", "rapid", "frenzy", "sweep", "two_weapons")
_SPACED_CELL = re.compile(r"(?<![\w-])([^\W\d_]{1,2})\s+([0-9]{1,3})\b")


def read_order(game: Game, line: str, asked: Question | None = None, me: Sequence[Named] = ()) -> Order:
    """Read whatever a person writes. `game` is what he knows, `asked` a question for him, and `me` his hero."""
    parts = parts_of(line)
    if len(parts) > 1 and any(_is_a_plain_command(game, part) for part in parts):
        return compound([read_order(game, part, me=me) for part in parts])
    typed = _parsed(line)
    if typed and any(each.inner and each.inner.parts for each in typed.layers()):
        return typed
    clean = _reworded(game, line, asked, me, typed)
    return typed if typed and clean == line else parse(clean)


def _is_a_plain_command(game: Game, line: str) -> bool:
    """A part may name what an earlier part will make, so a command that is for no piece is taken on trust."""
    command = command_of(line)
    return command is not None and (not _is_for_a_piece(command) or _found(game, _parsed(line)) is not None)


def _reworded(game: Game, line: str, asked: Question | None, me: Sequence[Named], typed: Order | None) -> str:
    text = tidy(line)
    if _STRUCK_OUT.match(text):
        raise NotUnderstood("meant.struck-out")
    if _HEADING.fullmatch(text) and (text[0].isupper() or not line.rstrip().endswith(text)):
        raise NotUnderstood("meant.heading")
    words = inner = tokens(text)
    for order in typed.layers() if typed else ():
        typed = order
        if order.command.params == (INNER,) and inner and command_of(text[inner[0].start :]):
            inner = headed(inner)[1]
    if not inner:
        return line
    if inner is not words:
        asked, typed = None, _parsed(text[inner[0].start :])
    clean = _clean(game, text[inner[0].start :], asked, me, typed)
    return text[: inner[0].start] + clean if clean else line


def _clean(game: Game, text: str, asked: Question | None, me: Sequence[Named], typed: Order | None) -> str | None:
    """Put a line into the command language. With None it stands as it is, for better or worse."""
    words = tokens(text)
    if " ".join(fold(bare(token.word)) for token in words) in _END_OF_TURN:
        return "next" if game.battle and game.battle.round and not game.battle.over else "turn"
    plain = _found(game, typed)
    misleads = bool(typed and plain and (_splits_a_name(game, plain, words) or _is_prose(game, typed, plain, words)))
    if typed and typed.command.name == "roll" and any(len(each.word) > 3 and each.word.isalpha() for each in words[1:]):
        plain = None  # «Бросает гранату» rolls no dice.
    if plain and not misleads and not _has_stray_targets(plain):
        return None
    if asked and (answer := answer_in(game, words, asked)):
        return answer
    if typed and not typed.parts and (respelt := _respelt(game, text)):
        return respelt
    takes_text = typed and any(param.form is Form.REST for param in typed.command.params)
    is_terse = bool(takes_text) or not any(_is_small_word(token.word) for token in words)
    return _sentence(game, text, me, is_command=typed is not None and not misleads and is_terse)


def _sentence(game: Game, text: str, me: Sequence[Named], is_command: bool) -> str | None:
    """The reader is loaded late, so the board opens sooner."""
    from core.commands.reading.sentence import commands_in
    from core.commands.reading.terms import terms_in

    if _STRUCK_OUT.search(text):
        raise NotUnderstood("meant.struck-out")
    is_about_someone = True
    try:
        terms = terms_in(game, text)
        kinds = [term.kind for term in terms if term.kind != "article"]
        may_be_a_slip = kinds[:1] == ["unknown"] and len(terms) == len(kinds) and kinds[1:2] != ["mark"]
        is_prose = "piece" in kinds and not may_be_a_slip and not command_of(text)
        is_about_someone = is_prose or "verb" in kinds or kinds[:1] == ["piece"]
        return "; ".join(commands_in(game, terms, me)) if kinds != ["unknown"] else None
    except Refusal as refusal:
        # Whoever begins with a command, or with a slip for one, is told what is wrong with it as a command.
        if (is_command or not is_about_someone) and not refusal.phrase.key.startswith("meant."):
            return None
        raise


def _parsed(line: str) -> Order | None:
    with suppress(Refusal):
        return parse(line)
    return None


def _found(game: Game, order: Order | None) -> Call | None:
    with suppress(Refusal):
        return order.on(game) if order and not order.parts else None
    return None


def _is_for_a_piece(command: Command) -> bool:
    return any(param.kind.label in _PIECES for param in command.params[:1])


def _respelt(game: Game, text: str) -> str | None:
    """Put ids for names of several words, and write `O 19` as `O19`, if the command then reads."""
    for line in dict.fromkeys((text, _SPACED_CELL.sub(_closed_up, text))):
        words = tokens(line)
        clean = _with_ids(game, line, words)
        order = _parsed(clean)
        call = _found(game, order) if clean != text else None
        if order and call and not _has_stray_targets(call) and not _is_prose(game, order, call, words):
            return clean
    return None


def _closed_up(cell: re.Match[str]) -> str:
    """In `на 3` and `to 3` the letters are a word."""
    return cell[0] if cell[1].islower() and _is_small_word(cell[1]) else cell[1] + cell[2]


def _with_ids(game: Game, line: str, words: list[Token]) -> str:
    command, rest = headed(words)
    if not rest or not _is_for_a_piece(command):
        return line
    table: dict[str, Named] = {**game.zones, **pieces(game)}
    actor, spelt = name_at(rest, pieces(game))[0], [line[: rest[0].start].rstrip()]
    while rest:
        named, n = name_at(rest, table)
        word = line[rest[0].start : rest[0].end]
        is_inside = named and word.isalpha() and not _begins_a_name(word, named) and not _is_small_word(word)
        spelt.append(named.id if named and (n > 1 or is_inside) else real_name(game, actor, word) if actor else word)
        rest = rest[max(n, 1) :]
    return " ".join(spelt)


def _begins_a_name(word: str, record: Named) -> bool:
    return any(fold(name).startswith(fold(word)) for name in (record.id, *record.names))


def _name_words(record: Named) -> list[str]:
    return [word for name in (record.id, getattr(record, "label", ""), *record.names) for word in words_of(name)]


def _is_prose(game: Game, order: Order, call: Call, words: list[Token]) -> bool:
    """`To` is not the beginning of a Tower, and in «атакуем Орду Гвардией» the first name is not who acts."""
    if not order.command.actor:
        return False
    table: dict[str, Named] = {**game.zones, **pieces(game)}
    given = [each.word for each in order.as_claimed(game, call.arguments) if each.param.kind.label in _NAMES]
    if any(word.isalpha() and not named_exactly(word, table) and _is_small_word(word) for word in given):
        return True
    rest = headed(words)[1]
    if len(given) > 1 and any(token.word.endswith(",") for token in rest[:-1]):
        return True  # `Shoot Rook, Irma!`
    if words[0].word.isascii() or len(given) < 2 or (first := fold(bare(rest[0].word))).isascii():
        return False
    actor, _ = name_at(rest, pieces(game))
    return bool(actor and first.isalpha() and not any(word.startswith(first) for word in _name_words(actor)))


def _is_small_word(word: str) -> bool:
    """The lexicon is loaded late, so the board opens sooner."""
    from core.commands.reading.lexicon import is_small_word

    return is_small_word(word)


def _has_stray_targets(call: Call) -> bool:
    """In `стрелять Мира в s1`, `в` reads as the beginning of «вампир», and `s1` as one target too many."""
    return "others" in call.arguments and call.arguments.keys().isdisjoint(_SEVERAL_TARGETS)


def _splits_a_name(game: Game, call: Call, words: list[Token]) -> bool:
    """In `shoot Thug 4 Rook`, the 4 is part of a name. It is not the label of a second figure."""
    given = [each for value in call.arguments.values() for each in (value if isinstance(value, list) else [value])]
    labels = {each.label for each in given if isinstance(each, Figure)}
    return any(
        (number := bare(second.word)).isdecimal()
        and number in labels
        and not named_exactly(first.word, pieces(game))
        and name_at([first, second], pieces(game))[1] == 2
        for first, second in pairwise(words)
    )
