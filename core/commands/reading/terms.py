"""From words to terms: each name, place, verb and small word, with what it stands for in this game."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from core.commands.grammar import Form, Right
from core.commands.kinds import FIGURE, figures, listed, pieces
from core.commands.reading import lexicon, mentions
from core.commands.reading.clause import ARMS, Term
from core.commands.reading.lexicon import Meaning
from core.commands.reading.mentions import Alias, Mention
from core.commands.reading.names import name_at, names_in
from core.commands.reading.words import ADVERB, CASES, Word, is_in_dictionary, quotes_in, word_of, words_in
from core.commands.registry import COMMANDS
from core.language.synonyms import meanings
from core.language.words import labelled_so, named_exactly, skeleton, words_of
from core.model.cell import cell_named
from core.model.errors import NotUnderstood, Refusal
from core.model.game import Game

_CALLED_FOR = {
    "power": {"cast", "maintain", "cease"},
    "extra": {"cast"},  # a power's paid option
    "trait": {"challenge", "support", "maintain", "trick", "cast", "test"},
    "troop": {"split", "recruit", "muster", "exchange"},
    "recipe": {"craft"},
    "side": {"muster", "end"},
}
"""Such names are often everyday words too, so they come first only in a sentence that has one of these verbs."""
_GRAMMAR = ("preposition", "article", "pronoun", "joint", "be", "auxiliary")
_PROPER = ("piece", "zone", "weapon")
_MOST_WORDS = 150
_LONGEST_TERM = 3
_IMPLIED = frozenset({"implied"})
_MARKS = {",": ",", ")": ",", ".": ".", ":": ":", "-": "-", "'s": "owner"}


def terms_in(game: Game, text: str) -> list[Term]:
    names = names_in(game)
    words = words_in(text, lambda quoted: _is_a_term(quoted, names["piece"] + names["weapon"] + names["power"]))
    if len(words) > _MOST_WORDS:
        raise NotUnderstood("sentence.too-long", most=_MOST_WORDS)
    words = [part for word in words for part in _apart(game, word)]
    found = (lexicon.meaning_at(words[n:])[0] for n in range(len(words)))
    verbs = {each.value.split()[0] for each in found if each and each.kind == "verb"}
    wanted = [kind for kind, callers in _CALLED_FOR.items() if callers & verbs]
    names = {kind: names[kind] for kind in (*wanted, "piece", "weapon", "power", "look", "side", "troop")}
    terms, n = list[Term](), 0
    while n < len(words):
        term, length = _term_at(game, words[n:], names, wanted, opens=not n)
        term.text = " ".join(word.text for word in words[n : n + length])
        if term.kind == "side" and "muster" in verbs:
            term = Term("piece", [term.value], term.text, CASES)
        is_capital = term.text[0].isupper() and n and words[n - 1].folded not in (".", ":")
        if term.kind == "unknown" and (is_capital or not term.text.isalpha()):
            term.tags |= {"capital"}
        terms += [term, *_weapons_within(game, term, words[n : n + length], names["weapon"])]
        n += length
    return [*terms, *_shouted(game, text)]


def _shouted(game: Game, text: str) -> Iterator[Term]:
    """A cry of `"Grenade!"` may be all that says how it is done."""
    for quote in quotes_in(text):
        with suppress(Refusal):
            terms = terms_in(game, quote) if len(words_of(quote)) < _LONGEST_TERM else []
            yield from (replace(term, tags=_IMPLIED) for term in terms if term.kind in (*ARMS, "manner"))


def _weapons_within(game: Game, term: Term, words: list[Word], weapons: list[Alias]) -> Iterator[Term]:
    """`Drives his knife` names the weapon of the blow. `Sword drawn` and `pulls the pin` only imply one."""
    if not isinstance(term.value, str) or term.kind in (*ARMS, "unknown"):
        return
    for key in lexicon.classes_of(words):
        if sort := lexicon.value_in("arms", key):
            yield Term("arms", sort, key if sort == "other" else term.text, _IMPLIED)
    for word in words if len(words) > 1 else ():
        found = name_at(game, [word], "weapon", weapons)
        if found and found[2].whole and not found[2].is_guess:
            is_used = term.kind == "verb" and term.value in ("strike", "shoot")
            yield Term("weapon", found[0].value, word.text, frozenset() if is_used else _IMPLIED)
        elif sort := lexicon.value_in("arms", *word.lemmas):
            yield Term("arms", sort, word.text, _IMPLIED)


def _is_a_term(quoted: str, names: list[Alias]) -> bool:
    """Quotes round a name, a cell or a manner, as in `fires "full auto"`, are not speech."""
    words = [*map(word_of, words_of(quoted))]
    meanings = (lexicon.meaning_at(words[n:])[0] for n in range(len(words)))
    is_a_manner = any(each.kind == "manner" or (each.kind == "verb" and " " in each.value) for each in meanings if each)
    is_short = 0 < len(words) <= _LONGEST_TERM and quoted[-1].isalnum()
    return mentions.is_called(quoted, names) or (is_short and (is_a_manner or quoted[-1].isdecimal()))


def _apart(game: Game, word: Word) -> list[Word]:
    """`Thug2` is a name and a number, unless it is an id."""
    match = re.fullmatch(r"([^\W\d_]{4,})(\d+)", word.text)
    is_an_id = match and named_exactly(word.text, {**game.zones, **pieces(game), **game.weapons})
    return [*map(word_of, match.groups())] if match and not is_an_id else [word]


def _term_at(
    game: Game, words: list[Word], names: dict[str, list[Alias]], wanted: list[str], opens: bool
) -> tuple[Term, int]:
    word = words[0]
    meaning, length = lexicon.meaning_at(words)
    if not meaning or _may_be_a_label(word, meaning, opens) or _is_spaced_cell(words):
        with suppress(LookupError):
            return _written_as_on_the_map(game, words, sure=not meaning)
    named = [found for kind, aliases in names.items() if (found := name_at(game, words, kind, aliases))]
    if best := max(named, key=lambda each: (not each[2].is_guess, each[1], each[2].fit), default=None):
        term, taken, mention = best
        is_surer = meaning and taken == length and _outranks(term, mention, word, meaning, term.kind in wanted)
        if not meaning or (not mention.is_guess and (taken > length or is_surer)):
            return term, taken
    if not opens and word.text.istitle() and word.forms and "Name" in word.forms[0].tags:
        meaning = None  # «Катя» is no form of «катить».
    if word.folded in _MARKS and not meaning:
        return Term("mark", _MARKS[word.folded]), 1
    if (number := mentions.cardinal(word)) and length < 2:
        return Term("number", number), 1
    if not meaning and (number := mentions.ordinal(word)):
        return Term("ordinal", number), 1
    # A slip in the first word may be for any command, so the parser tells of it.
    is_a_slip = opens and not is_in_dictionary(word)
    if meaning := meaning or _as_in_a_command(word) or (None if is_a_slip else lexicon.kindred_verb(word)):
        return Term(meaning.kind, meaning.value, "", _form(words[: length or 1])), length or 1
    is_a_name = "Name" in word.tags or not is_in_dictionary(word)
    # An adverb of manner is made from an adjective. The rest are of time and doubt, as «впредь» is.
    of_manner = not word.tags.isdisjoint({ADVERB, "COMP"}) and word.folded.endswith(("ly", "о", "е", "ки"))
    tags = (_form([word]) - {ADVERB}).union(word.tags & CASES, [ADVERB] * of_manner, ["foreign"] * is_a_name)
    return Term("unknown", "", "", tags), 1


def _form(words: list[Word]) -> frozenset[str]:
    """Give the tags of the first word's likeliest form. «В бою» and «в тылу» also tell how things `stand`."""
    tags = (words[0].forms[0].tags if words[0].forms else frozenset()) - {"past"}
    rest = frozenset().union(*(word.tags for word in words if "PREP" not in word.tags))
    stands = not rest.isdisjoint({"loct", "loc2"}) and rest.isdisjoint({"nomn", "accs", "VERB", "INFN"})
    return tags.union(["past"] * lexicon.is_past(words[0]), ["stands"] * stands)


def _outranks(name: Term, mention: Mention, word: Word, meaning: Meaning, is_wanted: bool) -> bool:
    """A word of the lexicon may be a name too. `Taunt` is a skill, but as a verb it says more."""
    if meaning.kind in _GRAMMAR or meaning.value.startswith("challenge "):
        return False
    if meaning.kind == "doubt":
        return name.kind in _PROPER and mention.whole and word.text.istitle()
    is_a_noun = meaning.kind in ("scenery", "arms") or (mention.whole and "NOUN" in _form([word]))
    return is_wanted or (name.kind in _PROPER and (mention.is_exact or is_a_noun))


def _as_in_a_command(word: Word) -> Meaning | None:
    """The command language's own words do in a sentence too."""
    if "=" in word.text:
        return Meaning("option", word.text)
    commands = [name for name, command in COMMANDS.items() if command.actor and command.right is not Right.GM]
    flags = [param.word for name in commands for param in COMMANDS[name].params if param.form is Form.FLAG]
    found = [Meaning("verb", each) for lemma in word.lemmas for each in meanings("command", lemma, commands)]
    return next(iter(found + [Meaning("manner", each) for each in meanings("option", word.text, flags)]), None)


def _may_be_a_label(word: Word, meaning: Meaning, opens: bool) -> bool:
    """«Ор» and «См» are words too. `Or` is taken for a label only where it opens the line."""
    if meaning.kind == "doubt":
        return opens
    return word.text.istitle() and meaning.kind in ("verb", "filler", "scenery", "body")


def _is_spaced_cell(words: list[Word]) -> bool:
    letter = words[0].text
    is_a_letter = len(letter) == 1 and letter.isalpha() and (letter.isupper() or not lexicon.is_small_word(letter))
    return is_a_letter and len(words) > 1 and words[1].text.isdecimal()


def _written_as_on_the_map(game: Game, words: list[Word], sure: bool) -> tuple[Term, int]:
    """Read an id, a range of ids, a label or a cell. Raises LookupError if the words begin with none."""
    length = 2 if _is_spaced_cell(words) else 1
    text = "".join(word.text for word in words[:length])
    if text.isdecimal():
        raise LookupError(text)
    if not text.isalpha():
        if found := named_exactly(text, pieces(game)):
            return Term("piece", found[:1], "", CASES, undecided=len(found) > 1), length
        if zones := named_exactly(text, game.zones):
            return Term("zone", zones[0]), length
        with suppress(ValueError):
            return Term("cell", cell_named(text)), length
        if re.fullmatch(r"\D+\d+[-–]\D+\d+", text):
            with suppress(Refusal):
                return Term("piece", listed(FIGURE).read(game, text), "", CASES), 1
    elif labelled := [each for each in labelled_so(text, figures(game)) if sure or each.label == text]:
        return Term("piece", labelled[:1], "", CASES), 1
    elif sure and (alike := [each for key, each in pieces(game).items() if key != text and _mimics(text, key)]):
        return Term("piece", alike[:1], "", CASES), 1
    raise LookupError(text)


def _mimics(text: str, key: str) -> bool:
    return not text.isascii() and key.isascii() and skeleton(text) == skeleton(key)
