"""Two clauses that are one deed, as in `draws his knife and stabs`."""

from collections.abc import Iterator
from itertools import pairwise

from core.commands.reading.acts import ATTACKS, ROLES
from core.commands.reading.clause import Clause, Term
from core.commands.reading.patterns import has_shape
from core.model.game import Game
from core.model.sheets import Hero
from core.model.war import Squad
from core.rules.war.knowledge.visibility import known_enemy_squads


def joined(game: Game, clauses: list[Clause]) -> Iterator[Clause]:
    for clause, following in pairwise(clauses):
        actor = clause.actors[0] if clause.actors == following.actors != [] else None
        if isinstance(actor, Squad):
            is_part = _in_the_war(game, actor, clause, following)
        else:
            is_part = bool(actor) and (_both_roles if isinstance(actor, Hero) else _on_the_grid)(clause, following)
        if not is_part:
            yield clause
    yield clauses[-1]


def _both_roles(clause: Clause, following: Clause) -> bool:
    """`Commands and fights` is one role."""
    if not {clause.act, following.act} <= ROLES.keys():
        return False
    following.terms += [*clause.terms, *(Term("manner", way) for way in ROLES[clause.act])]
    return True


def _in_the_war(game: Game, squad: Squad, clause: Clause, following: Clause) -> bool:
    if clause.act == following.act and _has_one_goal(clause, following):
        following.terms += clause.terms
        return True
    if clause.act == "move" and following.act in (*ATTACKS, "scout") and clause.terms == clause.having("scenery"):
        return True  # `crosses the river and attacks`
    if clause.act != "move" or following.act not in ATTACKS:
        return _falls_back(clause, following)
    zones = [term.value for term in clause.having("zone")]
    held = [each.zone for each in known_enemy_squads(game, squad.side)]
    is_blind = any("there" in term.tags for term in following.terms)  # `and attacks whoever is there`
    if len(zones) == 1 and (is_blind or zones[0].id in held) and not following.having("piece", "zone", "look"):
        following.terms.append(Term("zone", zones[0]))
    # A squad cannot march in among the enemy: it attacks from next door.
    named = {piece.zone for term in following.having("piece") for piece in term.value if isinstance(piece, Squad)}
    return len(clause.terms) == len(zones) == 1 and zones[0].id in (named or held)


def _on_the_grid(clause: Clause, following: Clause) -> bool:
    """If the first only leads up to the second, the second is given its terms."""
    goals, targets = clause.having("piece"), following.having("piece")
    same = not goals or not targets or [term.value for term in goals] == [term.value for term in targets]
    acts = {clause.act, following.act}
    if any(term.roles and term.roles.isdisjoint(("at", "to", "near", "with")) for term in goals):
        return False  # `backs away from Rook and hits him`
    if len(acts) == 1 or (acts <= ATTACKS and len(acts - {"attack"}) == 1):
        # `Aims for the head and fires at Rook` is one shot, since only one of the two says at whom.
        if not _has_one_goal(clause, following):
            return False
        following.act = min(acts - {"attack"} or acts)
    elif clause.act in ("move", "charge") and goals and same and following.act in ("strike", "attack"):
        following.act = "charge"
    elif same and (clause.act in ("draw", "aim") or (clause.act == "watch" and goals)):
        if following.act not in (*ATTACKS, "suppress", "aim", "watch") and not (following.act == "move" and targets):
            return False
    else:
        return _falls_back(clause, following)
    for term in goals:
        term.roles = frozenset()
    following.terms += [term for term in clause.terms if not (targets and term in goals)]
    return True


def _has_one_goal(clause: Clause, following: Clause) -> bool:
    """`Sets off and walks to F6` is one move, but `walks to F6 and moves on` is two."""
    return not has_shape(clause.terms, "named") or (clause.act != "move" and not has_shape(following.terms, "named"))


def _falls_back(clause: Clause, following: Clause) -> bool:
    """`Breaks off and goes to the Mill` is one retreat."""
    if clause.act != "withdraw" or following.act not in ("withdraw", "move") or clause.having("cell", "zone"):
        return False
    following.act, following.terms = "withdraw", clause.terms + following.terms
    return True
