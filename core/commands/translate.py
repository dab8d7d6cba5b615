"""Orders, their words and their grammar as they are shown in a language. Whatever is shown can also be typed."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from core.commands.grammar import Command, Form, Param
from core.commands.kinds import SQUAD, TROOP, ZONE, Kind, rollers
from core.commands.order import Given, Order
from core.commands.parse import parse
from core.commands.spell import quoted
from core.language.catalogue import LANGUAGES
from core.language.language import Language
from core.language.synonyms import synonyms
from core.model.base import Named
from core.model.errors import Refusal
from core.model.game import Game
from core.model.grid import Figure

_WORD = re.compile(r"[\w@-]+")
_VOCABULARIES = ("trait", "damage-type")
"""These areas of the catalogue name the rules' own words, which commands also take in Russian."""


def translated(line: str, game: Game, lang: Language) -> str:
    """Give a line as this language's player would type it, with names for ids. It may be unfinished.

    The game must be the one that the reader knows. What cannot be read in it is left as it was typed.
    """
    if lang.code != "en":
        return by_names(line, game, lang)
    return as_numbered(line, game) if game.is_a_sides else line


def as_numbered(line: str, game: Game) -> str:
    """Replace each id in a line whose number is not the one that the map shows."""
    return _WORD.sub(lambda word: each.word if (each := game.figures.get(word[0])) else word[0], line)


def by_names(line: str, game: Game, lang: Language) -> str:
    """Word an order for someone who did not type it, and so knows its pieces only as the map shows them."""
    try:
        return _order(parse(line), game, lang)
    except Refusal:
        return line


def translations(line: str, game: Game, wording: Callable[[str, Game, Language], str] = translated) -> dict[str, str]:
    """Give a line in every language, for a log that is worded later."""
    return {code: wording(line, game, Language(code)) for code in LANGUAGES}


def typeable(word: str, kind: Kind, game: Game, lang: Language, space: str = " ") -> str:
    """Find the word of this language that means the same to a command. `space` is put between a name's words."""
    if kind.called and lang.code != "en":
        called = ((each, kind.called(game, each)) for each in word.split(","))
        return ",".join(_one_word(lang("board.list", items=name or each).replace(" ", space)) for each, name in called)
    with suppress(Refusal):
        meant = kind.read(game, word)
        if isinstance(meant, list) and len(meant) > 1:
            return ",".join(typeable(str(getattr(each, "id", each)), kind, game, lang, space) for each in meant)
        one = meant[0] if isinstance(meant, list) else meant
        names = filter(None, (_english_names if lang.code == "en" else _names)(word, one, game, lang))
        for other in (each for name in names for each in dict.fromkeys((name.replace(" ", space), name))):
            with suppress(Refusal):
                if _same(kind.read(game, other), meant):
                    return _one_word(other)
    return _one_word(word)


def _one_word(text: str) -> str:
    return text if re.fullmatch(r"[\w@+:,./-]+", text) else quoted(text, "«»")


def _order(order: Order, game: Game, lang: Language) -> str:
    if order.parts:
        return "; ".join(_order(part, game, lang) for part in order.parts)
    if order.flaw and order.flaw.phrase.key != "refused.missing":
        return order.line
    words = [_given(each, order.command, game, lang) for each in order.given]
    inner = [_order(order.inner, game, lang)] if order.inner else []
    return " ".join([lang.own_word(order.command.name, "command"), *words, *inner])


def _given(given: Given, command: Command, game: Game, lang: Language) -> str:
    param, word, key = given
    match param.form:
        case Form.REST:
            return word
        case Form.FLAG:
            return lang.own_word(param.word, "option")
        case Form.OPTION:
            return f"{lang.own_word(param.word, 'option')}={typeable(word, param.kind, game, lang)}"
        case Form.COUNTS:
            return f"{typeable(key, param.kind, game, lang)}={word}"
    troop, equals, count = word.partition("=")
    if equals and troop in game.troops:  # The answer to a split is counts of troops.
        return f"{typeable(troop, TROOP, game, lang)}={count}"
    return typeable(word, _kind_of(word, param, command, game), game, lang)


def _kind_of(word: str, param: Param, command: Command, game: Game) -> Kind:
    """Where two lists run together, a word is of the first that can read it. A zone may stand for an enemy."""
    if param.reads and param.kind is SQUAD and word in game.zones and word not in game.squads:
        return ZONE
    for each in (param, *(other for other in command.params if other.form is param.form is Form.ANY)):
        with suppress(Refusal):
            each.kind.read(game, word)
            return each.kind
    return param.kind


def _names(word: str, meant: Any, game: Game, lang: Language) -> Iterator[str]:
    """Yield what a value may be called, the best first."""
    if isinstance(meant, str):
        yield from synonyms("choice", meant)[:1]
        yield from (lang(f"{area}.{meant}") for area in _VOCABULARIES if lang.has(f"{area}.{meant}"))
        meant = rollers(game).get(meant)
    if isinstance(meant, Named):
        yield lang.pick(meant.called)
    if isinstance(meant, Figure):
        yield meant.label
    yield word.removeprefix("@")


def _english_names(word: str, meant: Any, game: Game, lang: Language) -> Iterator[str]:
    """An id that only repeats the name is kept, and so are the language's own words."""
    if isinstance(meant, Named):
        name = lang.pick(meant.called)
        yield meant.id if name.casefold() == meant.id else name.replace(" ", "-")
        yield name
    if isinstance(meant, Figure):
        yield meant.label
    yield word.removeprefix("@")


def _same(one: Any, other: Any) -> bool:
    """Two records may be equal in all but their ids."""
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same, one, other))
    return bool(one == other) and getattr(one, "id", None) == getattr(other, "id", None)
