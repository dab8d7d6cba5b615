"""The words of a sentence, less its markup and what its people say aloud, and the forms that each may be of."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from core.language.words import fold

CASES = frozenset({"nomn", "gent", "datv", "accs", "ablt", "loct"})
GERUND, PAST, ADVERB = "GRND", "PRTS", "ADVB"
"""These are OpenCorpora's tags, which English words borrow."""

_MARKUP = re.compile(r"\[/?(?:b|i|u|color|size|font|code|quote|list|spoiler|center|\*)(?:=[^\]]*)?\]", re.IGNORECASE)
_COMMENT = re.compile(r"#(?!\s?\d).*")
_SMILEY = re.compile(r"(?<!\w)[:;]-?[()DP]+(?!\w)|:\w+:")
_SPEECH = re.compile(r""""[^"]*"|“[^”]*”|«[^»]*»|„[^“”]*[“”]|(?<!\w)(?:'.*?'|‘.*?’)(?!\w)""")
_NICK = re.compile(r"^<([^<>]+)>:?")
_NUMBERED_HEADING = re.compile(r"^\[(\w+ [#№]?\d+)\]:?")
_ARROW = re.compile(r"[-=–—]*>+|[→⇒➡]")
_CONTRACTION = re.compile(r"['’](?:ll|m|re)\b|(?<=\b[Ss]gt)\.|(?<=\bvs)\.")
_PLURAL_OWNER = re.compile(r"(?<=\ws)['’](?= )")
_WORD = re.compile(
    r"""[\w-]+=[^\s,;]*\w     # an option of the command language
    | \w*\d[-–]\w*\d\b        # a range
    | \d+-[а-я]{1,3}\b        # 2-й
    | (?<!\w)[-+−]\d+         # a modifier
    | let's | (?<=\w)['’]s\b | @?[^\W_]+(?:['’](?!s\b)\w+)?
    | [→,.;:!?()/&\#№…] | [—–] | (?<!\w)-(?!\w) | (?<=[\w ])\+(?=\ ?\w) | [❌🚫⛔❓🔫💣🔪]""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS = dict.fromkeys("!;…", ".") | dict.fromkeys("—–", "-") | {"(": ",", "❓": "?"}
_SIGNS |= dict.fromkeys("❌🚫⛔", "not")
_ENGLISH_ENDINGS = (
    (r"(..+)(?<![su])s", "{}", "plur"),
    (r"(.+(?:[sxo]|[cs]h))es", "{}", "plur"),
    (r"(.+)ies", "{}y", "plur"),
    (r"(.+)men", "{}man", "plur"),
    (r"(.+)ves", "{}f", "plur"),
    (r"(..+)ed", "{}e", PAST),
    (r"(..+)ed", "{}", PAST),
    (r"(.+(.))\2ed", "{}", PAST),
    (r"(..+)ing", "{}e", GERUND),
    (r"(..+)ing", "{}", GERUND),
    (r"(.+(.))\2ing", "{}", GERUND),
    (r"(.{4,}(?<!pp)ly)", "{}", ADVERB),
)
_IRREGULAR_VERBS = """hit:hit cut:cut cast:cast shut:shut shot:shoot struck:strike threw:throw thrown:throw swung:swing
ran:run went:go took:take stood:stand drew:draw drawn:draw fell:fall got:get made:make sent:send led:lead hid:hide
hidden:hide knelt:kneel withdrew:withdraw slept:sleep fought:fight gave:give came:come"""
_IRREGULAR = dict(re.findall(r"(\w+):(\w+)", _IRREGULAR_VERBS))


class Form(NamedTuple):
    lemma: str
    tags: frozenset[str] = frozenset()


class Word(NamedTuple):
    text: str
    folded: str
    forms: tuple[Form, ...]  # the likeliest first
    lemmas: tuple[str, ...]  # the word itself, and those of its forms

    @property
    def tags(self) -> frozenset[str]:
        return frozenset().union(*(form.tags for form in self.forms))


def words_in(text: str, is_name: Callable[[str], bool]) -> list[Word]:
    """Quotes round a name are dropped, and any others with all that is in them."""
    text = _SPEECH.sub(lambda quote: quote[0][1:-1] if is_name(quote[0][1:-1]) else ",", _MARKUP.sub("", text))
    text = _PLURAL_OWNER.sub("'s", _NICK.sub(r"\1:", _NUMBERED_HEADING.sub(r"\1:", text)))
    text = _ARROW.sub("→", _SMILEY.sub("", _CONTRACTION.sub("", _COMMENT.sub("", text))))
    return [word_of(_SIGNS.get(each, each)) for each in _WORD.findall(text)]


def quotes_in(text: str) -> list[str]:
    return [quote[1:-1] for quote in _SPEECH.findall(text)]


@lru_cache(maxsize=4096)
def word_of(text: str) -> Word:
    folded = fold(text).replace("’", "'").removeprefix("@")
    if re.fullmatch("[а-я]+", folded):
        forms = tuple(Form(fold(each.normal_form), each.tag.grammemes) for each in _russian().parse(folded))
    else:
        forms = tuple(_english_forms(folded))
    return Word(text, folded, forms, tuple(dict.fromkeys([folded, *(form.lemma for form in forms)])))


def _english_forms(word: str) -> Iterator[Form]:
    if word in _IRREGULAR:
        yield Form(_IRREGULAR[word], frozenset({PAST}))
    for pattern, lemma, tag in _ENGLISH_ENDINGS:
        if match := re.fullmatch(pattern, word):
            yield Form(lemma.format(match[1]), frozenset({tag}))


@cache
def _russian() -> Any:
    """The dictionary takes half a second to load, so it waits for the first Russian sentence."""
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


def is_in_dictionary(word: Word) -> bool:
    """Only Russian has a dictionary."""
    return not word.folded.isascii() and bool(_russian().word_is_known(word.folded))


def is_slip(typed: str, word: str) -> bool:
    """Two letters are swapped, or one is dropped or doubled. A changed letter too often makes another word."""
    if len(typed) < 4 or typed == word or typed[0] != word[0]:
        return False
    places = range(1, len(word))
    swapped = (word[:n] + word[n + 1 : n + 2] + word[n] + word[n + 2 :] for n in places)
    dropped = (word[:n] + word[n + 1 :] for n in places if len(word) > 5)
    doubled = (word[:n] + word[n] + word[n:] for n in places)
    return any(typed in slips for slips in (swapped, dropped, doubled))
