"""Which one act the verbs of a clause come to."""

import tomllib
from pathlib import Path

from core.commands.reading.clause import Clause, Term, Unclear
from core.commands.reading.patterns import has_shape

CARRIERS = {"move", "send", "put", "lead"}
GOING = {*CARRIERS, "withdraw"}
ATTACKS = {"attack", "fight", "shoot", "throw", "strike", "charge"}
ROLES = {"role": [], "fight": ["fight"], "lead": ["command"], "draw": []}
"""The acts that set a hero's role, with the role that each names."""
_ACTS: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_name("acts.toml").read_text("utf-8"))


def verbs_of(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term.kind == "verb"]


def command_for(verb: Term) -> str:
    return _ACTS["called"].get(_act(verb), _act(verb))


def implied(term: Term) -> str | None:
    return "cast" if term.kind == "power" else _ACTS["implied"].get(term.value) if term.kind == "manner" else None


def is_like(verb: Term, others: list[Term]) -> bool:
    """Say whether the verb may name the same deed as the others, as `attack` may that of `shoots`."""
    return _act(verb) == "attack" or any(
        _act(verb) == act or (act == "attack" and _act(verb) in _outranking(act)) for act in map(_act, others)
    )


def act_of(group: list[Term], before: Clause | None) -> tuple[str, set[str]]:
    """Give the act, and those that gave way to it."""
    verbs = verbs_of(group)
    acts = {*map(_act, verbs)}
    if any(term.kind == "power" for term in group):
        acts.add("maintain" if has_shape(group, "lasting") and not verbs else "cast")  # `keeps her armor up`
    elif acts == {"maintain"} and not verbs[0].text.isascii():
        acts = {"support"}  # «Поддерживать» is said of an ally too.
    if acts <= CARRIERS | {"attack"}:
        acts |= {act for term in group if (act := implied(term)) and (act != "attack" or not acts)}
    if acts & {"maintain", "cease"}:
        acts -= {"cast"}
    if "shoot" in acts and not any(term.value == "shoot" for term in verbs):
        acts -= {"move"}  # `goes full auto`
    main = {act for act in acts if acts.isdisjoint(_outranking(act))} or {_verbless(group, before)}
    if len(main) > 1 or has_shape(group, "errand"):
        raise Unclear("two-deeds", group[-1].text)
    return min(main), acts - main


def _act(verb: Term) -> str:
    return str(verb.value).split()[0]


def _outranking(act: str) -> list[str]:
    return _ACTS["yields"].get(act, "").split()


def _verbless(group: list[Term], before: Clause | None) -> str:
    """`Irma to F6` is a move, and «Глеб — в Грача» is what the clause before it was."""
    if not before:
        if has_shape(group, "armed"):
            return "attack"
    elif before.having("manner", "weapon", "arms"):
        raise Unclear("no-deed")
    has_a_rival = before and before.act not in CARRIERS and any("to" in term.roles for term in before.terms)
    if has_shape(group, "bound") and not has_a_rival:
        return "move"
    if before and has_shape([Term("deed", before.act), *group], "aimed"):
        return before.act
    raise Unclear("no-deed")
