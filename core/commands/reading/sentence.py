"""From the terms of a sentence to plain commands."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from msgspec.structs import replace

from core.commands.reading.acts import GOING, command_for
from core.commands.reading.clause import PLACES, Clause, Term, Unclear
from core.commands.reading.cutting import clauses_in
from core.commands.reading.grid import deed_of_a_figure
from core.commands.reading.joining import joined
from core.commands.reading.parameters import options_for
from core.commands.reading.passed import settle_passed
from core.commands.reading.patterns import has_shape, require_an_order, rewritten
from core.commands.reading.phrases import with_whole_names
from core.commands.reading.subjects import find_subjects
from core.commands.reading.turn import Turn
from core.commands.reading.war import deed_in_the_war, put_squad_for_leader
from core.commands.registry import COMMANDS
from core.language.words import told_apart
from core.model.base import Named
from core.model.errors import Ambiguous, NotUnderstood
from core.model.game import Game
from core.model.grid import Figure
from core.model.phrase import Subject, say

_DONE_TWICE = ("shoot", "strike", "cast")
"""`Fires and fires` is two shots, but `lies low and hides` says one thing twice."""
_OF_THE_BODY = ("move", "crouch", "prone", "lean", "stand", "hide", "sleep")


def commands_in(game: Game, terms: list[Term], me: Sequence[Named]) -> list[str]:
    """Give the plain commands that a sentence means, or refuse it whole. `me` is who `I` may be."""
    turn = Turn(game, me)
    turn.passed += [term for term in terms if "implied" in term.tags]
    terms = [term for term in terms if term not in turn.passed]
    terms = with_whole_names(game, rewritten(terms, "wording", turn.passed))
    shown = [replace(term) for term in terms]
    try:
        commands = [words for clause in joined(game, _clauses(turn, terms)) if (words := _command(turn, clause))]
        if not commands:
            raise Unclear("no-change")
        settle_passed(turn, commands)
        lines = [*map(" ".join, commands)]
        return [line for line, same in pairwise([*lines, ""]) if line != same or line.startswith(_DONE_TWICE)]
    except Unclear as unclear:
        known = [each for term in shown for each in _understood(term)]
        understood = say("sentence.understood", words=[each for n, each in enumerate(known) if each not in known[:n]])
        why = f"sentence.{unclear.why}"
        raise NotUnderstood(why, word=unclear.word, understood=understood if known else "") from None


def _understood(term: Term) -> list[Subject]:
    if term.kind == "verb":
        return [say(f"verb.{command_for(term)}")] if command_for(term) in COMMANDS else []
    if term.kind in ("piece", "weapon"):
        return [] if term.undecided else term.value
    return [term.value] if term.kind in (*PLACES, "power") else []


def _clauses(turn: Turn, terms: list[Term]) -> list[Clause]:
    terms = rewritten(terms, "heading", turn.passed)
    speakers = [*takewhile(lambda term: term.kind == "speaker", terms)]
    terms = rewritten(rewritten(terms[len(speakers) :], "time", turn.passed), "flavour", turn.passed)
    require_an_order(terms)
    turn.passed += [term for term in terms if term.kind == "hint"]
    for term in (*speakers, *terms):
        if term.undecided and (term in speakers or not has_shape(terms, "nearby")):
            raise Ambiguous(term.text, told_apart(term.value))
    clauses = clauses_in([term for term in terms if term.kind != "hint"])
    find_subjects(clauses, speakers[-1].value if speakers else turn.me)
    return clauses


def _command(turn: Turn, clause: Clause) -> list[str]:
    """Staying as one is takes no command."""
    if clause.act == "end":
        return [_end_of_turn(turn.game, clause)]
    put_squad_for_leader(turn, clause)
    if len({type(each) for each in clause.actors}) > 1:
        raise Unclear("who")
    clause.lasting |= bool(turn.drop_whereabouts(clause)) and clause.act == "stand"  # `stands at C9`
    if clause.act in (*GOING, "hide"):
        clause.drop([term for term in clause.having("piece") if term.roles == {"from"}])
    words = (deed_of_a_figure if isinstance(clause.actors[0], Figure) else deed_in_the_war)(turn, clause)
    if words:
        words += options_for(clause, COMMANDS[words[0]])
    # `Back` and `down` add nothing, but `to the ground` does, unless that is where he goes.
    lies = words[:1] in (["prone"], ["crouch"], ["stand"])
    ways = clause.take("way", "to", "via")
    clause.terms += [term for term in ways if " " in term.text and not lies]
    if words and words[0] in _OF_THE_BODY:
        clause.drop([term for term in clause.having("scenery") if term.roles])
    if clause.terms:
        raise Unclear("left-over", clause.terms[0].text)
    return [words[0], ",".join(each.id for each in clause.actors), *words[1:]] if words else []


def _end_of_turn(game: Game, clause: Clause) -> str:
    """`Irma ends her turn` need not end her side's, so it is taken only when it names nobody, or who is up."""
    battle = game.battle
    up = battle.deal.up if battle and battle.deal else []
    for term in clause.having("side"):
        is_next = "to" in term.roles or "datv" in term.tags  # It is the side that the turn is handed to.
        clause.drop([term] if not battle or is_next != (term.value.id == battle.side) else [])
    if clause.terms or (clause.actors and {each.id for each in clause.actors} != {*up}):
        raise Unclear("whose-turn")
    return "next" if battle and battle.round and not battle.over else "turn"
