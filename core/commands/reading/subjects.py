"""Who acts in each clause: by word order in English, and by case in Russian."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from core.commands.reading.acts import CARRIERS, NEEDS_A_TARGET, implied
from core.commands.reading.clause import PLACES, Clause, Term, Unclear
from core.commands.reading.words import CASES, GERUND, PAST
from core.language.words import told_apart
from core.model.base import Named
from core.model.errors import Ambiguous
from core.model.grid import Figure
from core.model.war import Squad

_AGENTS = {"shoot": "from", "suppress": "from", "strike": "from", "round": "to", "sleep": "to"}
"""The prepositions that name who acts, as in `a burst from Gleb` and `another round for the Guard`."""


def find_subjects(clauses: list[Clause], me: Sequence[Named]) -> None:
    """Find who acts in each clause, and whom its pronouns mean."""
    named = list[list[Named]]()
    last = clauses[-1]
    if last.act == "end" and (
        len(clauses) == 1 or last.saying("we") or any("plur" in t.tags and "1per" in t.tags for t in last.terms)
    ):
        last.drop(last.having("verb", "be", "joint") + last.saying("we", "i"))  # It is the whole side's turn that ends.
        clauses = clauses[:-1]
    for before, clause in pairwise([None, *clauses]):
        assert clause
        clause.is_own = any(_is_first_person(term) for term in clause.terms)
        clause.actors = _actors(clause, me, before, [each for pieces in named for each in pieces])
        for term in clause.terms:
            if (term.kind, term.value) == ("pronoun", "him") and named:
                term.kind, term.value = "piece", named[-1]
            elif (term.kind, term.value) == ("pronoun", "self"):
                term.kind, term.value = "self", clause.actors
        named += [term.value for term in clause.terms if term.kind == "piece"]
    for clause, following in reversed([*pairwise(clauses)]):
        if not clause.actors and any(GERUND in term.tags for term in clause.terms):
            clause.actors = following.actors
    for before, clause in pairwise([None, *clauses]):
        assert clause
        # In «Ирма стреляет, иду на F6» it is the writer who goes.
        turns = (
            before
            and clause.is_own
            and any(not term.tags.isdisjoint({"3per", "excl"}) for term in before.having("verb"))
        )
        clause.actors = clause.actors or (before.actors if before and not turns else _me(me, "I"))
        if (meanwhile := clause.saying("while")) and (not before or before.actors == clause.actors):
            raise Unclear("order-of-deeds", meanwhile[0].text)
    for clause in clauses:
        clause.take(("verb", "be", "joint", "relay"))
    for before, clause in pairwise(clauses):
        if clause.act == "ditto" and not clause.terms and sum(each.actors == before.actors for each in clauses) == 1:
            clause.act, clause.terms = before.act, [replace(term) for term in before.terms]
    # In `we attack while the Horde sleeps` the second deed is news, and no order.
    if len({actor.side for clause in clauses for actor in clause.actors if isinstance(actor, Figure | Squad)}) > 1:
        raise Unclear("two-sides")


def _is_first_person(term: Term) -> bool:
    return term.value == "i" if term.kind == "pronoun" else term.kind == "verb" and {"1per", "sing"} <= term.tags


def _me(me: Sequence[Named], word: str) -> list[Named]:
    if not me:
        raise Unclear("who", word)
    return [*me]


def _actors(clause: Clause, me: Sequence[Named], before: Clause | None, others: list[Named]) -> list[Named]:
    """Take the subject out of the clause. With none, the answer is empty."""
    terms = clause.terms
    relays = [n for n, term in enumerate(terms) if term.kind == "relay"]
    if relays and all(term.kind in ("piece", "pronoun", "joint") for term in terms[: relays[0]]):
        told, *rest = terms[relays[0] + 1 :] or terms
        if told.kind == "piece" and not told.roles and told.tags & {"nomn", "datv"}:
            clause.terms = rest
            return list(told.value)
        raise Unclear("who")
    pronouns = [term for term in terms if term.kind == "pronoun" and term.value in ("i", "we", "he") and not term.roles]
    subject = _subject(clause, bool(pronouns), bool(before or me))
    clause.drop([subject, *pronouns] if subject else pronouns)
    if subject:
        return list(subject.value)
    for pronoun in pronouns:
        if pronoun.value == "he" and (others or not (before or me)):
            raise Unclear("who", pronoun.text)
        if pronoun.value == "we" and len(me) == 1 and isinstance(me[0], Figure):
            raise Unclear("who", pronoun.text)
        if pronoun.value != "he":
            goes_on = before and before.is_own and not me and pronoun.value == "i"
            return before.actors if before and goes_on else _me(me, pronoun.text)
    return []


def _subject(clause: Clause, has_pronoun: bool, has_default: bool) -> Term | None:
    terms = clause.terms
    place = next((n for n, term in enumerate(terms) if term.kind == "verb" or implied(term)), len(terms))
    form = terms[place].tags if place < len(terms) else frozenset()
    named = [term for term in terms if term.kind == "piece" and not term.undecided]
    bare = [term for term in named if not term.roles]
    ahead = [term for term in bare if term in terms[:place]]
    tools = [term for term in bare if term.tags & CASES == {"ablt"}]
    by = [term for term in named if term.roles == {"by"}] + tools
    is_joined = clause.act == "merge" and any("into" in term.roles for term in named)  # `are folded into the Guard`
    if PAST in form and by and "VERB" not in form:
        return by[0]
    if PAST in form and "VERB" not in form and any(term.kind == "be" for term in terms[:place]) and not is_joined:
        raise Unclear("who", terms[place].text)
    speaks = bool(form & {"1per"}) or has_pronoun
    if clause.act == "send" and ahead and not speaks and form.isdisjoint({"INFN", "excl", "incl"}):
        raise Unclear("who")  # In `the Guard sends men` only some of it goes.
    if sure := [term for term in bare if term.tags & CASES and "nomn" in term.tags and "accs" not in term.tags]:
        if "plur" in sure[0].tags and "sing" in form and "VERB" in form and not form & {"impr"}:
            raise Ambiguous(sure[0].text, told_apart(sure[0].value))  # «веду егеря»
        if len(sure) == 1 and not (ahead and ahead[0] is not sure[0] and ahead[0].tags >= CASES):
            return sure[0]
    may = [term for term in bare if "nomn" in term.tags]
    if first := [term for term in ahead if "nomn" in term.tags]:
        aimed = clause.act in NEEDS_A_TARGET and len(named) == 1 and not any(term.kind in PLACES for term in terms)
        return None if aimed and speaks and not first[0].tags >= CASES else first[0]
    if tools and clause.act not in ("role", "merge"):
        return tools[0]
    if helpers := [term for term in named if term.roles == {"with"} and clause.act not in ("merge", "join", "fight")]:
        return helpers[0]
    if (
        not ahead
        and not has_default
        and (agents := [term for term in named if term.roles == {_AGENTS.get(clause.act)}])
    ):
        return agents[0]
    if is_joined and bare:
        return bare[0]  # «вливаю Лис в Гвардию»
    if called := [term for term in may if term.apart]:
        return called[0]
    told = [term for term in ahead if "datv" in term.tags and clause.act not in ("support", "aid")]
    is_a_call = "NOUN" in form and any("at" in term.roles for term in named)  # «Егерям — огонь по Грачу»
    if told and ("INFN" in form or not form or is_a_call):
        return told[0]
    has_object = len(named) > 1 or any(term.kind in (*PLACES, "contact", "number") for term in terms)
    if clause.act in NEEDS_A_TARGET | {"cast", "aim", "fight", "merge", "interrupt"}:
        led = bool(clause.helped_by & {"send", "lead"})
        if (led and bare) or (clause.act == "merge" and len(bare) == 1 and len(bare[0].value) > 1):
            return bare[0]
        if has_default and (clause.act != "merge" or has_pronoun) and (speaks or len(bare) < 2):
            return None
        return may[0] if may and (has_object or clause.act not in NEEDS_A_TARGET) else None
    moved = clause.act in (*CARRIERS, "wake", "withdraw", "hide") or clause.helped_by & CARRIERS
    return next(
        iter(may or (bare if moved else [term for term in bare if "datv" in term.tags and "INFN" in form])), None
    )
