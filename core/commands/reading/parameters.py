"""A command takes from its clause what its parameters call for."""

from collections.abc import Callable
from itertools import count, pairwise

from core.commands.grammar import Command, Form, Param
from core.commands.reading.clause import Clause, Term, Unclear
from core.commands.reading.turn import Turn
from core.commands.registry import COMMANDS
from core.commands.usage import usage_gap
from core.language.words import fold, told_apart
from core.model.base import Named
from core.model.cell import Cell
from core.model.errors import Ambiguous, NotUnderstood
from core.model.grid import Figure
from core.model.sheets import Weapon
from core.rules.grid.attacking.weapons import is_thrown, weapons_of

_ARMS: dict[str, Callable[[Weapon], object]] = {
    "pistol": lambda weapon: weapon.pistol,
    "gun": lambda weapon: weapon.range and not is_thrown(weapon),
    "long": lambda weapon: weapon.range and not is_thrown(weapon) and not weapon.pistol,
    "blade": lambda weapon: not weapon.range and not weapon.blunt,
    "grenade": lambda weapon: weapon.blast and is_thrown(weapon),
    "other": lambda weapon: False,
}
_AT_AN_AREA = ("watch", "follow", "scout", "suppress")
_LACKS = {"CELL": "which-place", "ZONE": "which-place", "TARGET": "whom", "FIG": "whom", "SQUAD": "whom"}
_KINDS = {"CELL": ["cell"], "TARGET": ["cell", "piece", "self"], "N": ["number"]}
_KINDS |= {"ZONE": ["zone"], "POWER": ["power"], "RECIPE": ["recipe"]}


def by_parameters(turn: Turn, clause: Clause, name: str) -> list[str]:
    if name not in COMMANDS:
        raise Unclear("no-deed")
    doer = "FIG" if isinstance(clause.actors[0], Figure) else "SQUAD"
    if {doer, *(param.kind.label for param in COMMANDS[name].params[:1])} == {"FIG", "SQUAD"}:
        raise Unclear("for-a-squad" if doer == "FIG" else "for-a-figure")
    words = [name]
    for param in COMMANDS[name].params[1:]:
        found = _for_parameter(turn, clause, param)
        if param.positional and param.required and not found:
            if param.kind.label in _LACKS:
                raise Unclear(_LACKS[param.kind.label])
            raise NotUnderstood("refused.missing", what=usage_gap(param), usage=usage_gap(COMMANDS[name].for_players()))
        words += found
    return words


def options_for(clause: Clause, command: Command) -> list[str]:
    """A bare `called` passes only beside the place that is called."""
    known = {param.word for param in command.params if not param.positional}
    ways = [term for term in clause.having("manner") if term.value.partition("=")[0] in known]
    is_called = any(term.value.startswith("called=") for term in ways)
    taken = clause.take("option", "with", "at") + clause.drop([t for t in ways if is_called or t.value != "called"])
    return [*dict.fromkeys(term.value for term in taken if term.value != "called")]


def weapon_in(turn: Turn, clause: Clause) -> Weapon | None:
    terms = clause.take(("weapon", "arms"), "with", *["into", "in"] * (clause.act == "reload"))
    if not terms:
        return None
    carried = weapons_of(turn.game, turn.standing(clause.actors[0]))
    fitting = []
    for term in terms:
        fitting.append({each.id: each for each in weapons_called(term, carried)})
        if not fitting[-1]:
            raise Unclear("left-over", term.text)
    named_so = {key: each for weapons in fitting for key, each in weapons.items()}
    found = [each for key, each in named_so.items() if all(key in weapons for weapons in fitting)]
    if len(found) != 1:
        raise Ambiguous(terms[-1].text, told_apart(named_so.values()))
    return found[0]


def weapons_called(term: Term, carried: list[Weapon]) -> list[Weapon]:
    """Those that are carried come first, so `sword` may be his longsword."""
    named = term.value if term.kind == "weapon" else [*filter(_ARMS[term.value], carried)]
    alike = [each for each in carried if any(fold(term.text) in fold(name) for name in each.names)]
    return [each for each in named if any(each.id == own.id for own in carried)] or alike or named


def word_for(value: Named | Cell | str) -> str:
    return f"@{value}" if isinstance(value, Cell) else value if isinstance(value, str) else value.id


def _for_parameter(turn: Turn, clause: Clause, param: Param) -> list[str]:
    label = param.kind.label
    if param.form is Form.COUNTS:
        counted = [(a, b) for a, b in pairwise(clause.terms) if (a.kind, b.kind) == ("number", "troop")]
        clause.drop([term for pair in counted for term in pair])
        return [f"{kind.value.id}={number.value}" for number, kind in counted]
    if param.name == "weapon":
        return [f"weapon={weapon.id}"] if (weapon := weapon_in(turn, clause)) else []
    if param.name == "new":
        return [next(key for n in count(2) if (key := f"{clause.actors[0].id}-{n}") not in turn.game.squads)]
    if param.name == "options":
        return [term.value.id for term in clause.take("extra", "with")]
    if not param.positional:
        zones = clause.take("zone", "to" if param.word == "to" else "in") if label == "ZONE" else []
        traits = clause.take("trait", "at", "to") if label == "TRAIT" else []
        return [f"{param.word}={term.value.id}" for term in zones + traits]
    if param.kind.fixed or label == "TRAIT":
        return _choice(turn, clause, param)
    roles = ("at", "to", "in", "with", "of", *["behind", "over"] * (clause.act in _AT_AN_AREA))
    terms = clause.take(_KINDS.get(label, ["piece", "self"]), *roles)
    if param.form not in (Form.ANY, Form.MANY):
        terms, clause.terms = terms[:1], clause.terms + terms[1:]
    found = [each for term in terms for each in (term.value if isinstance(term.value, list) else [term.value])]
    if len(found) > 1 and param.form not in (Form.ANY, Form.MANY):
        raise Unclear("many-targets")
    return [*map(word_for, found)]


def _choice(turn: Turn, clause: Clause, param: Param) -> list[str]:
    """A verb may carry the choice, as `trips` and `taunts` do, and it comes before any that is named."""
    allowed = param.kind.words(turn.game)
    for kinds in (("manner", "way"), ("trait",)):
        terms = [term for term in clause.having(*kinds) if word_for(term.value) in allowed]
        if param.kind.label == "TRAIT":  # What he does it with comes before what it is for.
            terms = sorted(terms, key=lambda term: "with" not in term.roles and "ablt" not in term.tags)[:1]
        if len(chosen := {word_for(term.value) for term in clause.drop(terms)}) > 1:
            raise Unclear("left-over", terms[-1].text)
        if chosen:
            return [*chosen]
    return []
