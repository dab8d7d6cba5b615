"""Typed text: splitting a line into words, and finding what a word names."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from core.model.base import N, Named, in_every_language
from core.model.errors import Ambiguous, NotUnderstood, hint
from core.model.grid import Figure
from core.model.phrase import Name, name_of, say

_LOOK_ALIKES = str.maketrans("авсенкмортху", "abcehkmoptxy")
_SOUND_ALIKES = {
    **dict(zip("абгдезилмнопрстфцчшщыэюя", "abgdezilmnoprstfccssyeua", strict=True)),
    "в": "vw",
    "ж": "zj",
    "й": "jy",
    "к": "kcq",
    "у": "uy",
    "х": "hx",
}
_CASE_ENDINGS = (
    *"аеийоуыьюя",
    *("ам", "ям", "ах", "ях", "ом", "ем", "ой", "ей", "ою", "ею", "ью", "ов", "ев", "ами", "ями"),
    *("ый", "ий", "ая", "яя", "ое", "ее", "ые", "ие", "ую", "юю", "ым", "им", "ых", "их"),
    *("ого", "его", "ому", "ему", "ыми", "ими"),
)
"""Russian nouns and adjectives end so in their cases."""
_SHORTEST_STEM = 2
LONGEST_LABEL = 3  # in letters


_KEPT_WORDS = 4096
"""Each letter that is typed is matched against every name in the game, so their forms are cached."""


@lru_cache(maxsize=_KEPT_WORDS)
def fold(word: str) -> str:
    return unicodedata.normalize("NFC", word).casefold().replace("ё", "е").replace("\N{NO-BREAK SPACE}", " ")


def skeleton(word: str) -> str:
    """Reduce a word to its look, whichever alphabet each letter was typed in."""
    return fold(word).translate(_LOOK_ALIKES)


@lru_cache(maxsize=_KEPT_WORDS)
def latin_spellings(label: str) -> frozenset[str]:
    """Give the ways to type a label on a Latin keyboard: letter for letter by sound, or by look."""
    by_sound = product(*(_SOUND_ALIKES.get(letter, letter) for letter in fold(label)))
    return frozenset({skeleton(label), *map("".join, by_sound)})


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this keeps the capitals of any names in the text."""
    return text[:1].upper() + text[1:]


def words_of(name: str) -> list[str]:
    return re.findall(r"\w+", fold(name))


def same_but_for_case(words: list[str], others: list[str]) -> bool:
    """Tell whether these are the same folded words, as «серую гвардию» and «серая гвардия» are."""
    return len(words) == len(others) and all(_stems(a) & _stems(b) for a, b in zip(words, others, strict=True))


@lru_cache(maxsize=_KEPT_WORDS)
def _stems(word: str) -> frozenset[str]:
    stems = (word.removesuffix(ending) for ending in _CASE_ENDINGS)
    return frozenset({word, *(stem for stem in stems if len(stem) >= _SHORTEST_STEM)})


def named_exactly(word: str, table: Mapping[str, N]) -> list[N]:
    return _spelled_so(word, table) or _looking_so(word, table)


def labelled_so(word: str, table: Mapping[str, N]) -> list[N]:
    """The map draws one digit as `(7)`, so that is read too."""
    shape = skeleton(re.sub(r"^\((\d+)\)$", r"\1", word))
    found: list[N] = [each for each in table.values() if isinstance(each, Figure) and skeleton(each.label) == shape]
    if shape and found:
        return found
    return _sounding_so(word, table) if word.istitle() else []  # In a sentence, «ли» is not `Li`.


def _sounding_so(word: str, table: Mapping[str, N]) -> list[N]:
    """Find the one figure whose label this is in the other alphabet, as `Mr` is «Мр»."""
    if len(word) > LONGEST_LABEL or not word.isalpha():
        return []
    found = {
        each.id: each
        for each in table.values()
        if isinstance(each, Figure)
        and each.label.isascii() != word.isascii()
        and latin_spellings(each.label) & latin_spellings(word)
    }
    return [*found.values()] if len(found) == 1 else []


def _beginning_so(word: str, table: Mapping[str, N]) -> list[N]:
    folded = fold(word)
    return [
        record
        for key, record in table.items()
        if folded and any(name.startswith(folded) for name in (fold(key), *_names(record)))
    ]


def _looking_so(word: str, table: Mapping[str, N]) -> list[N]:
    shape, plain = skeleton(word), word.isascii()
    return [record for key, record in table.items() if not (plain and key.isascii()) and skeleton(key) == shape]


def _declined_so(word: str, table: Mapping[str, N]) -> list[N]:
    if word.isascii() or not word.replace(" ", "").replace("-", "").isalnum():
        return []
    typed = words_of(word)
    names = [(record, words_of(name)) for key, record in table.items() for name in (key, *_names(record))]
    if any(typed[0] in name[1:] for _, name in names):
        return []  # As it stands it is a later word of a name, which is the likelier meaning.
    return [record for record, name in names if same_but_for_case(typed, name[: len(typed)])]


def _spelled_so(word: str, table: Mapping[str, N]) -> list[N]:
    if word in table:
        return [table[word]]
    folded = fold(word)
    by_id = [record for key, record in table.items() if fold(key) == folded]
    if by_id:
        return by_id
    # A label that is also the beginning of another's name could be either.
    if labelled := labelled_so(word, table):
        rivals = [each for each in _beginning_so(word, table) if not word.isdecimal() or folded in _names(each)]
        return [*{each.id: each for each in (*labelled, *rivals)}.values()]
    named = [record for record in table.values() if folded in _names(record)]
    # A figure that was numbered afresh may be shown under the name that another was written with.
    shown = (each for each in named if any(folded in _spellings(name) for name in in_every_language(each.called)))
    return [*shown] or named


def find(word: str, table: Mapping[str, N], what: str) -> N:
    """Find a record by id, label or name, or by the beginning of one; failing those, in another Russian case."""
    found = _spelled_so(word, table) or _beginning_so(word, table)
    found = found or _looking_so(word, table) or _declined_so(word, table) or _sounding_so(word, table)
    if not found:
        raise NotUnderstood("refused.unknown", what=say(f"noun.{what}"), word=word, hint=hint(word, table))
    if len(found) == 1:
        return found[0]
    # A hero comes before the squad that bears his name.
    named = {record.id for record in found}
    found = [record for record in found if named.isdisjoint(getattr(record, "heroes", ()))] or found
    # One record may stand under two keys, as a hero's figure does.
    if len(rivals := {record.id: record for record in found}) > 1:
        raise Ambiguous(word, told_apart(rivals.values()))
    return found[0]


def told_apart(records: Iterable[Named]) -> list[Name]:
    """Name each record, and give only the id of one that shares its name."""
    names = [*map(name_of, records)]
    return [each if sum(each.words == other.words for other in names) == 1 else Name(each.id) for each in names]


def choose(word: str, choices: Iterable[str], what: str) -> str:
    """Find which of some fixed words is meant, in full or by its beginning."""
    choices, folded = list(choices), fold(word)
    found = [each for each in choices if each == folded] or [each for each in choices if each.startswith(folded)]
    if not found or not folded:
        raise NotUnderstood("refused.choice", word=word, kind=what, hint=hint(word, choices))
    if len(found) > 1:
        raise Ambiguous(word, found)
    return found[0]


def _names(record: Named) -> list[str]:
    return [spelling for name in record.names for spelling in _spellings(name)]


@lru_cache(maxsize=_KEPT_WORDS)
def _spellings(name: str) -> tuple[str, ...]:
    """A name may have hyphens for its spaces, and `dwarves (enemy-3)` answers to the one word in its brackets."""
    folded = fold(name)
    return *dict.fromkeys([folded, folded.replace(" ", "-")]), *re.findall(r"\((\w+-\d+_*)\)$", folded)


_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def first_control(text: str, allowed: str = "\t") -> str:
    """Find the first character that would command a terminal or turn a line round, if there is one."""
    if text.isprintable():
        return ""
    return next((char for char in text if _is_control(char) and char not in allowed), "")


def require_no_control(line: str) -> None:
    if control := first_control(line):
        raise NotUnderstood("refused.control", code=f"U+{ord(control):04X}")


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_MARKS


LONGEST_LINE = 4000

_QUOTED = re.compile(r""""[^"]*"|“[^”]*”|«[^»]*»|„[^“”]*[“”]|(?<![^\s=,])(?:'[^']*'|‘[^’]*’)(?=[\s,;]|\.?$)""")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|[^\s#])+|#.*")


class Token(NamedTuple):
    word: str  # without its quotes
    start: int
    end: int


def tokens(line: str) -> list[Token]:
    """Quotes group words, and `#` starts a comment. A quote that is not closed is a letter like any other."""
    if len(line) > LONGEST_LINE:
        raise NotUnderstood("refused.long-line", most=LONGEST_LINE)
    require_no_control(line)
    found = (match for match in _WORD.finditer(line) if not match[0].startswith("#"))
    return [Token(_QUOTED.sub(lambda quoted: quoted[0][1:-1], match[0]), *match.span()) for match in found]


def semicolons(line: str) -> list[int]:
    """Find each `;` that is neither in quotes nor in a comment."""
    bare = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), line).partition("#")[0]
    return [n for n, char in enumerate(bare) if char == ";"]


def unquoted(text: str) -> str:
    """Take the quotes off a text, if they are round the whole of it."""
    words = tokens(text)
    return words[0].word if words and words[0].end == len(text) else text


_LONGEST_QUOTE = 80


def quotable(text: str) -> str:
    """Make a piece of bad input short and safe enough to print."""
    return printable(text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…")


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


LONGEST_ID = 64
ID = re.compile(rf"[\w-]{{1,{LONGEST_ID}}}")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())
