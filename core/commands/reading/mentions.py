"""What some words name: in any case, with a slip of the finger, by number, or several at once."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.commands.reading.lexicon import meaning_at, value_in
from core.commands.reading.words import CASES, Word, is_in_dictionary, is_slip, word_of
from core.language.words import fold, same_but_for_case, words_of
from core.model.base import Named
from core.model.grid import split_number

_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th|-?[а-я]{1,3})")
_RANGE = re.compile(r"(\d{1,3})[-–](\d{1,3})")
_SPELT_RANGE = re.compile(r"(\d{1,3}) (?:to|through|-) (\d{1,3})")
_MEMBERS = re.compile(r"(.{5,}?)(?:s?men|е?ец)")
_ENDS_IN_A_CONSONANT = re.compile(r"[бвгджзклмнпрстфхцчшщ]$")
_SHORTEST_BEGINNING = 3
_EXACT, _INFLECTED, _GUESSED = 3, 2, 1


class Alias(NamedTuple):
    """One thing that a record is called, as words and a number."""

    record: Named
    words: list[str]
    number: str


class Mention(NamedTuple):
    aliases: list[Alias]
    length: int
    fit: int
    whole: bool  # it has the last word of the name, which is the noun

    @property
    def is_exact(self) -> bool:
        return self.fit == _EXACT and self.whole

    @property
    def is_guess(self) -> bool:
        return self.fit == _GUESSED


def aliases_of(record: Named, others: Iterable[str] = ()) -> list[Alias]:
    names = (split_number(name) for name in (record.id, *record.names, *others))
    return [Alias(record, words_of(stem.replace("_", " ")), number) for stem, number in names]


def mention_at(words: Sequence[Word], aliases: Iterable[Alias]) -> Mention | None:
    """Find the names that have the most of these words in a row, and of those the ones that fit best."""
    found: dict[tuple[int, int, bool], list[Alias]] = {}
    for alias in aliases:
        for start in range(len(alias.words)):
            fits = []
            for word, part in zip(words, alias.words[start:], strict=False):
                if not (fit := _fit(word, part)):
                    break
                fits.append(fit)
            if fits:
                # A number must follow an id's one letter, as in `g 2`.
                lone_letter = len(alias.words[start]) == 1 and alias.number and not numbers_at(words[1:])[0]
                if not lone_letter:
                    found.setdefault((len(fits), min(fits), start + len(fits) == len(alias.words)), []).append(alias)
    if not found:
        return None
    length, fit, whole = max(found)
    rivals = found.get((length, fit, False), []) if whole and not _is_a_full_name(found[max(found)], length) else []
    return Mention(found[length, fit, whole] + rivals, length, fit, whole)


def _is_a_full_name(aliases: list[Alias], length: int) -> bool:
    return any(len(alias.words) == length for alias in aliases)


def _fit(word: Word, part: str) -> int:
    typed = word.folded
    if part in (typed, value_in("nickname", typed)):
        return _EXACT
    if typed.isascii() != part.isascii() or len(typed) < _SHORTEST_BEGINNING or not typed.isalpha():
        return 0
    if _is_for_its_members(word, part) or part == value_in("nickname", *word.lemmas):
        return _INFLECTED
    if typed.isascii():
        if part in (form.lemma for form in word.forms if "plur" in form.tags):
            return _INFLECTED
    elif same_but_for_case([typed], [part]) or not {*word.lemmas}.isdisjoint(word_of(part).lemmas):
        return _INFLECTED
    begins = part.startswith(typed) and (word.text[0].isupper() or len(typed) > _SHORTEST_BEGINNING)
    slipped = any(is_slip(each, part) for each in word.lemmas)
    return _GUESSED if (begins or slipped) and not is_in_dictionary(word) else 0


def _is_for_its_members(word: Word, part: str) -> bool:
    """The Guard are `guardsmen`, and «гвардия» is «гвардейцы»."""
    stems = (_MEMBERS.fullmatch(lemma) for lemma in word.lemmas)
    return any(stem and part.startswith(stem[1]) and len(part) - len(stem[1]) <= len("ия") for stem in stems)


def cases_of(words: Sequence[Word], mention: Mention, plural: bool) -> frozenset[str]:
    """Give the Russian cases that a name may be in. One that does not decline may be in any."""
    if words[0].folded.isascii() or (mention.fit == _EXACT and all(map(_may_not_decline, words))):
        return CASES
    cases = CASES
    for word in words:
        forms = [form for form in word.forms if not plural or "plur" in form.tags]
        cases &= frozenset().union(*(form.tags for form in forms if form.tags & {"NOUN", "ADJF"})) or CASES
    as_listed = (is_slip(words[-1].folded, alias.words[-1]) for alias in mention.aliases)
    if mention.fit == _EXACT or (mention.is_guess and any(as_listed)):
        return cases | {"nomn"}
    plural = plural or any(_MEMBERS.fullmatch(form.lemma) and "plur" in form.tags for form in words[-1].forms)
    return cases if plural else cases - {"nomn"} or CASES - {"nomn"}


def _may_not_decline(word: Word) -> bool:
    """A woman's name that ends in a consonant never changes, and the dictionary's guess is that it is a man's."""
    return bool(_ENDS_IN_A_CONSONANT.search(word.folded)) and not is_in_dictionary(word)


def is_plural(word: Word, mention: Mention) -> bool:
    return mention.fit == _INFLECTED and any("plur" in form.tags for form in word.forms)


def ordinal(word: Word) -> str | None:
    match = _ORDINAL.fullmatch(word.folded)
    return match[1] if match else value_in("ordinal", *word.lemmas)


def cardinal(word: Word) -> str | None:
    if word.folded.isascii() and word.folded.isdecimal():
        return word.folded
    return None if ordinal(word) else value_in("cardinal", *word.lemmas)


def numbers_at(words: Sequence[Word], ordinals: bool = False, several: bool = True) -> tuple[list[str], int]:
    """Read a list such as `#1, 2 and 4` or `1-3`, and count its words. Only `several` may have commas between."""
    numbers, length, n = list[str](), 0, 0
    between = (",", "the") if several else ()
    while n < len(words):
        word = words[n]
        if span := _RANGE.fullmatch(word.folded) or (several and _SPELT_RANGE.fullmatch(_joined(words[n : n + 3]))):
            n += 2 * (span.re is _SPELT_RANGE)
            numbers += map(str, range(int(span[1]), int(span[2]) + 1))
        elif number := ordinal(word) if ordinals else cardinal(word):
            numbers.append(number)
        elif (sign := meaning_at(words[n:]))[0] == ("number", ""):
            n += sign[1]
            continue
        else:
            break
        length = n = n + 1
        while n < len(words) and (words[n].folded in between or value_in("joint", words[n].folded) == "and"):
            n += 1
        if n == length:
            break
    return numbers, length


def _joined(words: Sequence[Word]) -> str:
    return " ".join(word.folded for word in words)


def is_called(text: str, aliases: Iterable[Alias]) -> bool:
    words = [word_of(each) for each in words_of(split_number(fold(text))[0])]
    mention = mention_at(words, aliases) if words else None
    return bool(mention and mention.length == len(words) and not mention.is_guess and text[-1].isalnum())
