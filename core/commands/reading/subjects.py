"""Who acts in each clause, and whom its pronouns mean."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from core.commands.reading.acts import implied
from core.commands.reading.clause import Clause, Term, Unclear
from core.commands.reading.patterns import first_rule, has_shape
from core.commands.reading.words import GERUND
from core.model.base import Named
from core.model.grid import Figure
from core.model.war import Squad


def find_subjects(clauses: list[Clause], me: Sequence[Named]) -> None:
    last = clauses[-1]
    if last.act == "end" and (len(clauses) == 1 or has_shape(last.terms, "we")):
        last.drop(last.having("verb", "be", "joint") + last.saying("we", "i"))  # It is the whole side's turn that ends.
        clauses = clauses[:-1]
    named, doers = list[Named](), set[tuple[str, ...]]()
    for before, clause in zip([None, *clauses], clauses, strict=False):
        clause.is_own = has_shape(clause.terms, "i")
        clause.actors = _actors(clause, me, before, has_rivals=bool(named) or len(doers) > 1)
        doers |= {tuple(each.id for each in clause.actors)} - {()}
        for term in clause.saying("self", *["him"] * bool(named)):
            term.kind, term.value = ("self", clause.actors) if term.value == "self" else ("piece", named)
        named = next((term.value for term in reversed(clause.having("piece"))), named)
    _lend_subjects(clauses, me)
    for clause in clauses:
        clause.take(("verb", "be", "joint", "relay"))
    for before, clause in pairwise(clauses):
        if clause.act == "ditto" and not clause.terms and sum(each.actors == before.actors for each in clauses) == 1:
            clause.act, clause.terms = before.act, [replace(term) for term in before.terms]
    # In `we attack while the Horde sleeps` the second deed is news, and no order.
    if len({actor.side for clause in clauses for actor in clause.actors if isinstance(actor, Figure | Squad)}) > 1:
        raise Unclear("two-sides")


def _lend_subjects(clauses: list[Clause], me: Sequence[Named]) -> None:
    """A gerund or a bare `Retreat!` takes the subject of the clause after it, and any other that of the one before."""
    for clause, following in reversed([*pairwise(clauses)]):
        is_a_cry = not me and clause.act == following.act and clause.terms == clause.having("verb")
        if not clause.actors and (is_a_cry or any(GERUND in term.tags for term in clause.terms)):
            clause.actors = following.actors
    for before, clause in zip([None, *clauses], clauses, strict=False):
        # In «Ирма стреляет, иду на F6» it is the writer who goes.
        goes_on = before and not (clause.is_own and has_shape(before.terms, "another"))
        clause.actors = clause.actors or (before.actors if before and goes_on else _me(me, "I"))
        if (meanwhile := clause.saying("while")) and (not before or before.actors == clause.actors):
            raise Unclear("order-of-deeds", meanwhile[0].text)


def _me(me: Sequence[Named], word: str) -> list[Named]:
    if not me:
        raise Unclear("who", word)
    return [*me]


def _actors(clause: Clause, me: Sequence[Named], before: Clause | None, has_rivals: bool) -> list[Named]:
    """Take the subject out of the clause. With none, the answer is empty."""
    pronouns = [term for term in clause.saying("i", "we", "he") if not term.roles]
    place = next((n for n, term in enumerate(clause.terms) if term.kind == "verb" or implied(term)), len(clause.terms))
    form = {tag for term in clause.terms[place : place + 1] for tag in term.tags}
    form.update(["speaks"] * bool(pronouns or "1per" in form), ["default"] * bool(before or me))
    form.update(f"helped:{act}" for act in clause.helped_by)
    deed = Term("deed", clause.act, "", frozenset(form))
    groups, verdict = first_rule([deed, *clause.terms[:place], Term("here", ""), *clause.terms[place:]], "subject")
    if verdict:
        raise Unclear(verdict)
    clause.drop([*pronouns, *(term for group in groups for term in group)])
    if groups:
        return list(groups[-1][0].value)
    for pronoun in pronouns:
        if pronoun.value == "he" and (has_rivals or not (before or me)):
            raise Unclear("who", pronoun.text)
        if pronoun.value == "we" and len(me) == 1 and isinstance(me[0], Figure):
            raise Unclear("who", pronoun.text)
        if pronoun.value != "he":
            goes_on = before and before.is_own and not me and pronoun.value == "i"
            return before.actors if before and goes_on else _me(me, pronoun.text)
    return []
