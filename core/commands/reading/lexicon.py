"""What the words of orders mean, as `en.toml` and `ru.toml` list them."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from core.commands.reading.words import GERUND, PAST, Word, is_in_dictionary, is_slip
from core.language.catalogue import LANGUAGES
from core.language.words import fold

_RUSSIAN_VERB = re.compile(r"(?:пере|при|про|под|вы|вз|за|на|от|по|до|у|с)?(.{3,}?)(?:[ыи]ва|а?ну|[аяеи])ть(ся)?")
"""A prefix or a suffix gives a verb its aspect. Those that change its sense, as «об-» does, are not here."""
_OF_ONE_ROOT = ("move", "shoot", "throw", "strike")
"""These acts need a place, a target or a weapon, and so a kindred verb that means something else will not fit."""
_COMMONEST = 4


class Meaning(NamedTuple):
    kind: str
    value: str


@cache
def _tables() -> dict[str, dict[str, dict[str, None]]]:
    tables: dict[str, dict[str, dict[str, None]]] = {}
    for code in LANGUAGES:
        for kind, table in tomllib.loads(Path(__file__).with_name(f"{code}.toml").read_text("utf-8")).items():
            for value, phrases in table.items():
                listed = map(str.strip, fold(phrases).split(","))
                tables.setdefault(kind, {}).setdefault(value, {}).update(dict.fromkeys(listed))
    return tables


@cache
def _phrases() -> dict[str, list[tuple[list[str], Meaning]]]:
    """The phrases are kept under their first words."""
    found: dict[str, list[tuple[list[str], Meaning]]] = {}
    for kind, table in _tables().items():
        for value, phrases in table.items() if kind not in ("class", "nickname") else ():
            for words in map(str.split, phrases):
                meaning = Meaning(value, "") if kind == "other" else Meaning(kind, value)
                found.setdefault(words[0], []).append((words, meaning))
    return found


def values_in(kind: str, *lemmas: str) -> list[str]:
    """Give the keys under which one table of the lexicon has any of these words."""
    index = _index(kind)
    return [value for _, value in sorted({each for lemma in lemmas for each in index.get(lemma, ())})]


@cache
def _index(kind: str) -> dict[str, list[tuple[int, str]]]:
    """Map each word of a table to its keys, each with its place in the table."""
    found: dict[str, list[tuple[int, str]]] = {}
    for place, (value, words) in enumerate(_tables()[kind].items()):
        for word in words:
            found.setdefault(word, []).append((place, value))
    return found


def value_in(kind: str, *lemmas: str) -> str | None:
    return next(iter(values_in(kind, *lemmas)), None)


def classes_of(words: Sequence[Word]) -> list[str]:
    rest = [word.folded for word in words[1:] if not is_determiner(word)]
    return values_in("class", *(" ".join([lemma, *rest]) for lemma in words[0].lemmas))


def is_past(word: Word) -> bool:
    """`Hit` may be of today, and `proceed` is the past of no verb."""
    if word.folded.isascii():
        return any(PAST in tags and lemma != word.folded and lemma in _phrases() for lemma, tags in word.forms)
    return bool(word.forms) and "past" in word.forms[0].tags and not word.forms[0].tags.isdisjoint({"VERB", PAST})


def is_small_word(text: str) -> bool:
    """Say whether it is a preposition, an article or the like. This opens no dictionary."""
    word = fold(text)
    return word in _tables()["other"]["article"] or any(
        value_in(kind, word) for kind in ("preposition", "joint", "pronoun")
    )


def is_determiner(word: Word) -> bool:
    return word.folded == "her" or not _tables()["other"]["article"].keys().isdisjoint(word.lemmas)


def meaning_at(words: Sequence[Word]) -> tuple[Meaning | None, int]:
    """Find the longest phrase that the words begin with, and count its words."""
    found = [
        (meaning, length)
        for lemma in words[0].lemmas
        for phrase, meaning in _phrases().get(lemma, ())
        if (length := _length(phrase, words)) and (lemma == words[0].folded or _inflects(meaning, lemma))
    ]
    return max(found, key=lambda each: each[1], default=(None, 0))


def _inflects(meaning: Meaning, lemma: str) -> bool:
    """`toes` is no form of `to` nor `willing` of `will`, and «меня» is not the one who acts."""
    return meaning.kind not in ("preposition", "joint", "auxiliary", "like") and lemma not in (
        "i",
        "he",
        "я",
        "мы",
        "он",
        "она",
        "они",
    )


def _length(phrase: list[str], words: Sequence[Word]) -> int:
    n = 1
    for wanted in phrase[1:]:
        while n < len(words) and wanted not in words[n].lemmas and is_determiner(words[n]):
            n += 1
        if n == len(words) or wanted not in words[n].lemmas:
            return 0
        n += 1
    return n


@lru_cache(maxsize=1024)
def kindred_verb(word: Word) -> Meaning | None:
    """Find the one listed verb that the word is another aspect of, or a slip of the finger for."""
    # English has no dictionary to tell `trusts` from a slip for `thrusts`, so only its commonest verbs are tried.
    most = _COMMONEST if word.folded.isascii() else None
    verbs = [(value, verb) for value, each in _tables()["verb"].items() for verb in [*each][:most] if " " not in verb]
    if is_in_dictionary(word):
        root = _root(word.forms[0].lemma)
        found = {value for value, verb in verbs if root and _root(verb) == root}
        if root and not found and GERUND in word.tags and root in map(_root, _tables()["filler"]["gesture"]):
            return Meaning("filler", "gesture")
        found = found if found <= {*_OF_ONE_ROOT} else set()
    else:
        slips = ((value, form) for value, verb in verbs for form in (verb, f"{verb}s"))
        found = {value for value, form in slips if any(is_slip(typed, form) for typed in word.lemmas)}
    return Meaning("verb", found.pop()) if len(found) == 1 else None


def _root(verb: str) -> tuple[str, ...]:
    match = _RUSSIAN_VERB.fullmatch(verb)
    return match.groups() if match else ()
