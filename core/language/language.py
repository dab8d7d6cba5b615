"""Wording a phrase.

In a sentence `{gap}` is filled as it is, `{n:+}` with its sign, `{n:turn|turns}` with the form that suits the number
(Russian has three), and `{die:die}` with this language's letter for a die. A list is joined with commas, or as in
`{zones: → }`, or run together by `{clauses:prose}`. A phrase may be given a tone, as in `{words:bad}`.
A verb agrees with its subject as in `{who} {who:goes|go}`, which has two forms in either language.

What is to be typed has three forms. `{who:id}` is a record as a command takes it, which in Russian is by its name.
`{choice:word}` is one of the commands' own words in this language, and `{line:verb}` is that for a line's first word.
Whatever fills a gap inside «…» has its own such quotes turned into „…“.
"""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from string import Formatter
from typing import NamedTuple

from msgspec import Struct

from core.language.agreement import is_plural
from core.language.catalogue import LANGUAGES, sentences
from core.model.base import Named, Words
from core.model.errors import Refusal
from core.model.grid import typed_as
from core.model.phrase import Arg, Atom, Name, Phrase, say

TONES = ("good", "warning", "bad", "muted")
_TYPED = ("id", "word", "verb")
_PLAIN = frozenset({str, int})
_INNER_QUOTES = str.maketrans("«»", "„“")
_VERB = re.compile(r" (?!(and|against|и|против) )\w")  # what follows a name that is a sentence's whole subject


class Span(NamedTuple):
    text: str
    role: str = ""  # `name`, a tone, or the gap's own name for a number or a word
    side: str = ""


class Language(Struct, frozen=True):
    code: str = "en"

    def __call__(self, key: str, /, **args: Arg) -> str:
        if _PLAIN.issuperset(map(type, args.values())):
            return _label(self, key, *args.items())
        return self.word(say(key, **args))

    def word(self, phrase: Phrase) -> str:
        return "".join(span.text for span in self.spans(phrase))

    def refusal(self, refusal: Refusal) -> str:
        text = self.word(refusal.phrase).strip()
        return f"{text} {self('card.by-rule', rule=refusal.rule)}" if refusal.rule else text

    def pick(self, words: Words) -> str:
        """Return a user's text in this language, or in the first that it has."""
        return words if isinstance(words, str) else words.get(self.code) or next(iter(words.values()), "")

    def name(self, record: Named) -> str:
        return self.pick(record.called) or record.id

    def own_word(self, word: str, *groups: str) -> str:
        """Give the usual word for a choice, a command or an option, or the name of a trait. Any other is kept."""
        if self.code == "en":
            return word
        keys = (f"typed.{group}-{word}" for group in groups or ("choice", "option", "command"))
        if synonyms := next(filter(None, map(self._sentence, keys)), None):
            return synonyms.split()[0]
        return self._sentence(f"trait.{word}") or word

    def own_words(self, label: str) -> str:
        """Translate a label such as `N|all`, in which a word in capitals stands for a value."""
        if self.code == "en":
            return label
        label = re.sub(r"\b[A-Z]+\b", lambda word: self(f"placeholder.{word[0]}"), label)
        return re.sub(r"(?<![\w-])[a-z-]+(?![\w-])", lambda word: self.own_word(word[0]), label)

    def rule_id(self, rule: str) -> str:
        """An id such as `C7` is the same in every language, but the GM's own call is cited by a word."""
        return self("card.by-the-gm") if rule == "GM" else rule

    def has(self, key: str) -> bool:
        return self._sentence(key) is not None

    def spans(self, phrase: Phrase) -> Iterator[Span]:
        sentence = self._sentence(phrase.key)
        if sentence is None:
            # A scenario's own word, such as a skill, stands for itself.
            yield Span(phrase.key.partition(".")[2])
            return
        words, open_quotes = "", 0
        for text, gap, form, _ in _parts(sentence):
            words += text
            open_quotes += text.count("«") - text.count("»")
            if gap and form and "|" in form:
                words += self._form(phrase.args.get(gap, ""), form.split("|"))
            elif gap:
                if words:
                    yield Span(words)
                words = ""
                filled = self._fill(gap, phrase.args.get(gap, ""), form or "")
                yield from map(_within_quotes, filled) if open_quotes else filled
        if words:
            yield Span(words)

    def _sentence(self, key: str) -> str | None:
        area, _, name = key.partition(".")
        sentence = sentences(self.code, area).get(name)
        # The book's other skills are kept apart, since `trait` is also the list of those that the rules know.
        return self._sentence(f"book-skill.{name}") if sentence is None and area == "trait" else sentence

    def _fill(self, gap: str, value: Atom | list[Atom], form: str) -> Iterator[Span]:
        match value:
            case list() if form == "prose":
                yield from _prose([*self._fill(gap, item, "")] for item in value)
            case list() if form in _TYPED:
                yield Span(", ".join(span.text for item in value for span in self._fill(gap, item, form)), gap)
            case Name() if form == "id":
                name = self.pick(value.words) or value.id
                quoted = f"«{name}»" if " " in name else name
                yield Span(typed_as(value.id, name) if self.code == "en" else quoted, gap)
            case str() if form == "verb":
                yield Span(self.own_word(value.partition(" ")[0], "command"), gap)
            case str() if form == "word":
                yield Span(self.own_words(value), gap)
            case list():
                for n, item in enumerate(value):
                    if n:
                        yield Span(form or ", ")
                    yield from self._fill(gap, item, "")
            case Phrase() if form in TONES:
                yield from (span if span.role == "name" else Span(span.text, form) for span in self.spans(value))
            case Phrase():
                yield from self.spans(value)
            case Name():
                yield Span(self.pick(value.words) or value.id, "name", value.side)
            case int():
                yield Span(format(value, form).replace("-", "−"), gap)
            case _ if gap in ("rule", "rules"):
                yield Span(self.rule_id(value), gap)
            case _ if form == "die":
                yield Span(value.replace("str", self("trait.strength")).replace("d", self("roll.d")), gap)
            case _:
                yield Span(value, gap)

    def _is_plural(self, subject: Atom | list[Atom]) -> bool:
        match subject:
            case list():
                return len(subject) > 1 or any(map(self._is_plural, subject))
            case Name(plural=None):
                return is_plural(self.pick(subject.words) or subject.id)
            case Name():
                return bool(subject.plural)
            case Phrase():
                # It is as many as what it begins with.
                text, gap, *_ = next(iter(_parts(self._sentence(subject.key) or "")), ("", None))
                return is_plural(text) if text or not gap else self._is_plural(subject.args.get(gap, ""))
        return isinstance(subject, str) and is_plural(subject)

    def _form(self, of: Atom | list[Atom], forms: list[str]) -> str:
        if not isinstance(of, int):
            return forms[self._is_plural(of)]
        n = abs(of)
        if len(forms) == 2:
            return forms[n != 1]
        if n % 100 // 10 == 1:
            return forms[2]
        if n % 10 == 1:
            return forms[0]
        return forms[1] if 2 <= n % 10 <= 4 else forms[2]


def _within_quotes(span: Span) -> Span:
    return span._replace(text=span.text.translate(_INNER_QUOTES))


def _prose(sentences: Iterable[list[Span]]) -> Iterator[Span]:
    """Run sentences together. One that has the same subject as the last goes on from it, without the name."""
    subject = None
    for n, spans in enumerate(sentences):
        has_verb = len(spans) > 1 and spans[0].role == "name" and _VERB.match(spans[1].text)
        if has_verb and spans[0] == subject:
            yield from (Span(","), *spans[1:])
        else:
            yield from (Span(". "), *spans) if n else spans
        subject = spans[0] if has_verb and not any(re.search(r"[.:] ", span.text) for span in spans) else None


@cache
def _parts(sentence: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return [*Formatter().parse(sentence)]


def language_of_locale() -> Language:
    chosen = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return Language(chosen[:2] if chosen[:2] in LANGUAGES else "en")


@lru_cache(maxsize=2048)
def _label(lang: Language, key: str, *args: tuple[str, Arg]) -> str:
    """Every frame asks for the same sentences, with no gaps or with plain words and numbers in them."""
    return lang.word(say(key, **dict(args)))
