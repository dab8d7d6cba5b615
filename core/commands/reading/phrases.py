"""Names of several terms that need the board: a label, a piece by its place, and a list of pieces."""

from collections.abc import Iterator

from msgspec.structs import replace

from core.commands.reading.clause import Term
from core.commands.reading.patterns import has_shape
from core.commands.reading.words import CASES
from core.language.words import labelled_so
from core.model.base import Named
from core.model.cell import Cell
from core.model.game import Game
from core.rules.grid.figures import figure_at


def with_whole_names(game: Game, terms: list[Term]) -> list[Term]:
    return _grouped([*_placed(game, [_labelled(game, term) for term in terms])])


def _labelled(game: Game, term: Term) -> Term:
    if term.kind != "label":
        return term
    found = labelled_so(term.text, game.figures)
    return Term("piece", found[:1], term.text, CASES) if found else Term("number", term.value, term.text)


def _placed(game: Game, terms: list[Term]) -> Iterator[Term]:
    """Read `the guy on J6` and `the Looters at the Ford` as one name each."""
    n = 0
    while n < len(terms):
        term, after = terms[n], n + 1
        n += 1
        someone = (term.kind, term.value) == ("pronoun", "someone")
        if someone or term.kind == "piece":
            skipped = ("filler", "article", "preposition", *["mark", "be"] * (someone or term.undecided))
            while after < len(terms) and terms[after].kind in skipped:
                after += 1
            roles = {role for each in terms[n:after] if each.kind == "preposition" for role in each.value.split()}
            place = terms[after] if after < len(terms) and roles & {"in", "from"} else None
            if [each.kind for each in terms[n : n + 2]] == ["mark", "cell"] and terms[n].value == ",":
                place = terms[after := n + 1]  # `Thug 2 (J3)`
            if place and place.tags & CASES == {"accs", "nomn"}:
                place = None  # «На холм» is where to, and «на холме» is where.
            if place and someone and place.kind == "zone":
                continue
            there = _found_at(game, None if someone else term.value, place) if place else []
            if len(there) == (1 if someone or term.undecided else len(term.value)):
                term, n = Term("piece", there, term.text, CASES if someone else term.tags), after + 1
        yield term


def _found_at(game: Game, among: list[Named] | None, place: Term) -> list[Named]:
    if isinstance(place.value, Cell) and game.battle:
        figure = figure_at(game, place.value)
        return [figure] if figure and (among is None or any(figure is each for each in among)) else []
    return [each for each in among or () if place.kind == "zone" and getattr(each, "zone", None) == place.value.id]


def _grouped(terms: list[Term]) -> list[Term]:
    """Join `Irma, Gleb and the rangers` into one term, if they are of one side, and take out any that are excepted."""
    found = list[Term]()
    for n, term in enumerate(terms):
        if [each.kind for each in (*found[-2:], term)] == ["piece", "except", "piece"]:
            rest = [each for each in found[-2].value if each not in term.value]
            if 0 < len(rest) == len(found[-2].value) - len(term.value):
                found[-2:] = [replace(found[-2], value=rest)]
                continue
        first = len(found) - 1
        joiners = (",", "and", *["from with"] * all(each.kind != "verb" for each in found))  # «Ирма с Глебом»
        while first >= 0 and (found[first].kind == "article" or found[first].value in joiners):
            first -= 1
        between = [each for each in found[first + 1 :] if each.kind != "article"]
        if first >= 0 and between and _are_alike(found[first], term) and not _ends_a_clause(found[:first], terms[n:]):
            head = found[first]
            both = [*{each.id: each for each in head.value + term.value}.values()]
            found[first:] = [Term("piece", both, f"{head.text}, {term.text}", head.tags | {"list"})]
        else:
            found.append(term)
    return found


def _are_alike(first: Term, second: Term) -> bool:
    if not all(each.kind == "piece" and not each.undecided for each in (first, second)):
        return False
    return len({getattr(each, "side", None) for each in first.value + second.value}) == 1


def _ends_a_clause(before: list[Term], after: list[Term]) -> bool:
    """In `Irma heals Pavel and Gleb fires`, Pavel is not one of those who fire."""
    verbs = [n for n, term in enumerate(before) if term.kind == "verb"]
    goes_on = any(term.kind in ("verb", "cell", "zone") for term in after)
    is_an_aside = has_shape(before, "preamble")
    has_a_subject = bool(verbs) and any(term.kind in ("piece", "pronoun") for term in before[: verbs[-1]])
    return goes_on and (is_an_aside or has_a_subject)
