"""From terms to clauses, with one deed each."""

from collections.abc import Iterator
from itertools import pairwise

from core.commands.reading.acts import act_of, implied, is_like, verbs_of
from core.commands.reading.clause import Clause, Term, Unclear
from core.commands.reading.patterns import has_shape
from core.commands.reading.words import GERUND

_IDLE = ("filler", "article", "be", "auxiliary", "light", "mark", "joint", "first")


def clauses_in(terms: list[Term]) -> list[Clause]:
    clauses = list[Clause]()
    for group in _by_verb([each for each in _stretches(terms) if not has_shape(each, "aside")]):
        before = clauses[-1] if clauses else None
        act, helped_by = act_of(group, before)
        follows = before and before.act != act and not any(GERUND in term.tags for term in before.having("verb"))
        if follows and has_shape(group, "trailing"):
            raise Unclear("order-of-deeds", verbs_of(group)[0].text)
        ways = [Term("manner", word, term.text) for term in verbs_of(group) for word in term.value.split()[1:]]
        lasting = "stay" in helped_by or (has_shape(group, "lasting") and not helped_by)
        clauses.append(Clause(act, [*_with_roles(group), *ways], helped_by=helped_by, lasting=lasting))
    return clauses


def _stretches(terms: list[Term]) -> Iterator[list[Term]]:
    """Cut at commas, stops and joints. Each stretch begins with what set it off."""
    stretch = list[Term]()
    for term in terms:
        parts = term.kind == "joint" or (term.kind == "mark" and term.value in ",.:")
        if parts and any(each.kind not in ("joint", "mark") for each in stretch):
            yield stretch
            stretch = []
        stretch.append(term)
    yield stretch


def _by_verb(stretches: list[list[Term]]) -> list[list[Term]]:
    """Put each stretch that has no verb with the deed that it belongs to."""
    groups, waiting = list[list[Term]](), list[Term]()
    for stretch, following in pairwise([*stretches, []]):
        said = _said(stretch)
        borrows = groups and not waiting and has_shape(said, "elliptic") and has_shape(groups[-1], "named")
        if _has_a_verb(stretch) and groups and not waiting and _only_says_how(stretch, groups[-1]):
            groups[-1] += stretch
        elif _has_a_verb(stretch) or borrows or (not groups and _opens_a_list(stretch, following)):
            groups.append(waiting + stretch)
            waiting = []
        elif not groups or waiting or (following and said and _opens_the_next(stretch, following)):
            waiting += stretch
        else:
            for term in said[:1]:
                term.tags |= {"apart"}
            groups[-1] += stretch
    return [*groups[:-1], groups[-1] + waiting] if groups else [waiting]


def _said(stretch: list[Term]) -> list[Term]:
    return [term for term in stretch if term.kind not in _IDLE]


def _has_a_verb(stretch: list[Term]) -> bool:
    return bool(verbs_of(stretch)) or (any(term.kind == "piece" for term in stretch) and any(map(implied, stretch)))


def _opens_a_list(stretch: list[Term], following: list[Term]) -> bool:
    """`Irma to F6, Gleb to F7` is two moves, but «Ирма на F6, стреляет» may say where she is."""
    goes_on = has_shape(stretch, "sent") or has_shape(_said(following), "elliptic")
    return goes_on and has_shape(_said(stretch), "elliptic") and _said(stretch)[-1].kind != "piece"


def _opens_the_next(stretch: list[Term], following: list[Term]) -> bool:
    is_a_subject = [term.kind for term in _said(stretch)] == ["piece"] and _has_a_verb(following)
    return is_a_subject or has_shape(stretch, "opening")


def _only_says_how(stretch: list[Term], group: list[Term]) -> bool:
    """`, called shot to the head` and `, running` add to the deed before them, and are not a second one."""
    if has_shape(group + stretch, "watch"):
        return True
    return has_shape(stretch, "manner") and all(is_like(verb, verbs_of(group)) for verb in verbs_of(stretch))


def _with_roles(group: list[Term]) -> Iterator[Term]:
    """Hand each preposition's meanings to the name after it, and drop the words that have done their work."""
    roles = frozenset[str]()
    for term in group:
        if term.kind == "preposition":
            roles = frozenset(term.value.split())
        elif term.kind in ("verb", "manner", "be", "relay", "joint"):
            roles = frozenset()
            yield term
        elif term.kind not in _IDLE:
            term.roles = roles
            roles = roles if term.kind in ("number", "way") else frozenset()
            yield term
        elif term.kind == "mark" and term.value not in ("-", "owner"):
            roles = frozenset()
