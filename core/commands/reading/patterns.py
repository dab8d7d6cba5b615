"""Patterns over the terms of a sentence. `grammar.toml` has them, and says how they are written."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from core.commands.reading.clause import ARMS, Term, Unclear
from core.commands.reading.lexicon import values_in
from core.commands.reading.words import word_of

_GRAMMAR: dict[str, Any] = tomllib.loads(Path(__file__).with_name("grammar.toml").read_text("utf-8"))
_SLOT = re.compile(r"<([^>]*)>")
_RESULT = re.compile(r"(?=\S)(!?)(\d?)=?([a-z]*):?([^\s+]*)\+?(\w*)")
_OPTIONAL = re.compile(r"\([^()]*\)[?*+]?|\[[^][()]*\|[^][()]*\]|(?:\[[^][()]*\]|[^\x00-\x7f])\s*[?*{]")
_NOTHING = ("filler", "article", "title")
_FIRST_LETTER = 0x100


def rewritten(terms: list[Term], stage: str, passed: list[Term]) -> list[Term]:
    """Apply each rule of a stage in turn, wherever it fits. What it takes out that may matter goes to `passed`."""
    for rule in _GRAMMAR[stage].values():
        pattern, _, result = rule.partition("=>")
        result, _, spare = result.partition("~")
        for _ in range(len(terms)):
            if not (spans := _search(pattern, terms)):
                break
            groups = [terms[span] for span in spans]
            results = _RESULT.findall(result)
            kept = [term for _, n, kind, *_ in results if n and kind not in _NOTHING for term in groups[int(n) - 1]]
            start, stop = spans[0].start, spans[-1].stop
            lost = [term for term in terms[start:stop] if term not in kept and _fits("Weighty", _labels(term))]
            denied = [term for sign, n, *_ in results if sign for term in groups[int(n) - 1]]
            if not all(spare and _fits(spare, _labels(term)) for term in lost):
                break
            if has_shape([*lost, *denied, Term("here", ""), *terms[stop:]], "recalled"):
                break
            passed += [term for term in lost if term.kind in ARMS]
            passed += [replace(term, tags=frozenset({"denied"})) for term in denied]
            new = [term for sign, *made in results if not sign for term in _made(groups, *made)]
            terms = [*terms[:start], *new, *terms[stop:]]
    return terms


def require_an_order(terms: list[Term]) -> None:
    """News, advice and reported speech have the same words as an order."""
    for why, patterns in _GRAMMAR["refusal"].items():
        for pattern in patterns.values():
            if spans := _search(pattern, terms):
                raise Unclear(why, " ".join(term.text for term in terms[spans[0]]))


def first_rule(terms: list[Term], table: str) -> tuple[list[list[Term]], str]:
    """Give the brackets and the result of the first rule of a table that fits."""
    for rule in _GRAMMAR[table].values():
        pattern, _, result = rule.partition("=>")
        if (spans := _search(pattern, terms)) is not None:
            return [terms[span] for span in spans], result.strip()
    return [], ""


def has_shape(terms: list[Term], shape: str) -> bool:
    return _search(_GRAMMAR["shape"][shape], terms) is not None


def _made(groups: list[list[Term]], number: str, kind: str, value: str, tag: str) -> Iterator[Term]:
    terms = groups[int(number) - 1] if number else [Term(kind, value)]
    if kind or tag:
        first, text = terms[0], " ".join(term.text for term in terms)
        tags = frozenset({tag}) if tag else first.tags
        yield replace(first, kind=kind or first.kind, value=value or first.value, text=text, tags=tags)
    else:
        yield from terms


def _search(pattern: str, terms: list[Term]) -> list[slice] | None:
    """Each term becomes a line that has a letter for each slot that it fits, and `re` does the rest."""
    labels = tuple(map(_labels, terms))
    if not all(_any_fits(slot, labels) for slot in _needed(pattern)):
        return None
    regex, slots = _compiled(pattern)
    text = "".join(_line(slots, each) for each in labels)
    if not (match := regex.search(text)):
        return None
    return [slice(*(text.count("\n", 0, at) for at in match.span(n + 1))) for n in range(regex.groups)]


@cache
def _needed(pattern: str) -> list[str]:
    """List the slots that every match fills. Most patterns fail on one, and then need not even be compiled."""
    slots = _SLOT.findall(pattern)
    rest, changed = _SLOT.sub(lambda slot: chr(_FIRST_LETTER + slots.index(slot[1])), pattern), 1
    while changed:
        rest, changed = _OPTIONAL.subn(" ", rest)
    return [] if "|" in rest else [slots[ord(each) - _FIRST_LETTER] for each in rest if not each.isascii()]


@lru_cache(maxsize=4096)
def _any_fits(slot: str, labels: tuple[frozenset[str], ...]) -> bool:
    return any(_fits(slot, each) for each in labels)


@cache
def _compiled(pattern: str) -> tuple[re.Pattern[str], tuple[str, ...]]:
    slots = tuple(dict.fromkeys(_SLOT.findall(pattern)))
    source = _SLOT.sub(lambda slot: chr(_FIRST_LETTER + slots.index(slot[1])), pattern)
    source = re.sub(r"\((?!\?)", "(?:", "".join(source.split())).replace("[", "(").replace("]", ")")
    source = re.sub(r"[^\x00-\x7f]", r"(?:(?=.*\g<0>).*\\n)", source)
    return re.compile(rf"(?<![^\n])(?:{source})"), slots


@lru_cache(maxsize=16384)
def _line(slots: tuple[str, ...], labels: frozenset[str]) -> str:
    return "".join(chr(_FIRST_LETTER + n) for n, slot in enumerate(slots) if _fits(slot, labels)) + " \n"


@lru_cache(maxsize=16384)
def _fits(slot: str, labels: frozenset[str]) -> bool:
    def has(label: str) -> bool:
        return _fits(sorts[label], labels) if label in sorts else label in labels

    sorts = _GRAMMAR["sort"]
    return any(all(map(has, wanted)) and not any(map(has, unwanted)) for wanted, unwanted in _tests(slot))


@cache
def _tests(slot: str) -> list[tuple[list[str], list[str]]]:
    """Give each way to fit a slot, as the labels that a term must have and those that it must not."""
    ways = (each.split() for each in slot.split("|"))
    return [([x for x in way if x[0] != "!"], [x[1:] for x in way if x[0] == "!"]) for way in ways]


def _labels(term: Term) -> frozenset[str]:
    value = term.value if isinstance(term.value, str) else ""
    return _of_the_word(term.kind, value, term.text, term.tags, term.undecided, *term.roles)


@lru_cache(maxsize=4096)
def _of_the_word(
    kind: str, value: str, text: str, tags: frozenset[str], undecided: bool, *roles: str
) -> frozenset[str]:
    first, *rest = map(word_of, text.split() or [""])
    phrases = [" ".join([lemma, *(word.folded for word in rest)]) for lemma in first.lemmas]
    return tags | {
        kind,
        *([f"role:{role}" for role in roles] or ["bare"]),
        *["undecided"] * undecided,
        "en" if text.isascii() else "ru",
        *(f"{kind}:{word}" for word in value.split()),
        *(f"class:{each}" for each in values_in("class", *phrases)),
        *(f'"{phrase.replace(" ", "_")}"' for phrase in phrases),
    }
