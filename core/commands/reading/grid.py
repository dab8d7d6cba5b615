"""The command for a figure's deed."""

from contextlib import suppress

from core.commands.reading.acts import ATTACKS, GOING
from core.commands.reading.clause import ARMS, Clause, Unclear
from core.commands.reading.parameters import by_parameters, weapon_in, word_for
from core.commands.reading.turn import Turn
from core.commands.reading.words import CASES
from core.language.words import labelled_so, told_apart
from core.model.cell import Cell, cell_named
from core.model.errors import Ambiguous, NotUnderstood
from core.model.grid import Figure, split_number
from core.model.sheets import Weapon
from core.rules.grid.attacking.weapons import is_thrown, strikes, weapons_of
from core.rules.grid.field import OPEN, SHUT, field_of
from core.rules.grid.figures import able
from core.rules.grid.footprints import cells_around, distance_between, footprint
from core.rules.grid.moving.pace import pace_of

_POSTURES = {"stand": "standing", "crouch": "crouching", "prone": "prone"}
_MELEE_FLAGS = ("wild", "sweep", "frenzy", "nonlethal", "touch")


def deed_of_a_figure(turn: Turn, clause: Clause) -> list[str]:
    """Give the command's words, less who acts. There are none for one who stays as he is."""
    figures = [turn.standing(each) for each in clause.actors]
    clause.act = "stand" if clause.act == "wake" else clause.act  # «Подъём!»
    is_so = all(each.posture == _POSTURES.get(clause.act) for each in figures)
    if clause.lasting and clause.act in _POSTURES and not is_so:
        raise Unclear("not-so")  # `Stays prone` is no order to lie down.
    if clause.act == "stay" or (clause.lasting and is_so):
        return []
    _find_who_is_meant(turn, clause, figures)
    goes = any("to" in term.roles for term in clause.having("cell"))
    if clause.act in GOING or (clause.act == "stand" and is_so and goes):  # «встаёт на G4»
        return _move(turn, clause, figures)
    if clause.act in ATTACKS:
        return _attack(turn, clause, figures[0])
    if clause.act in ("open", "close", "door"):
        return ["door", _door(turn, clause, figures[0])]
    if clause.act == "hide":  # in cover, or in ambush
        raise Unclear("two-deeds")
    if clause.act == "suppress":
        clause.drop(clause.saying("spray", "someone"))
    if clause.act == "aim":
        clause.take("piece", "at")
    if clause.act in ("aim", "watch", "defend"):
        clause.take("self", "with")
        turn.passed += clause.take(ARMS, "with")
    under_fire = turn.game.battle and not turn.game.battle.over
    return by_parameters(turn, clause, "aid" if clause.act == "heal" and under_fire else clause.act)


def _find_who_is_meant(turn: Turn, clause: Clause, figures: list[Figure]) -> None:
    """`The thug next to him`, `the nearest enemy` and `the third` depend on who acts."""
    enemies = [each for each in able(turn.game) if each.side != figures[0].side]
    for term in clause.having("ordinal"):
        found = [each for each in enemies if any(split_number(name)[1] == term.value for name in each.names)]
        term.kind, term.value = ("piece", found) if len(found) == 1 else (term.kind, term.value)
    near = clause.saying("near", "nearest")
    for term in [term for term in clause.terms if near and (term.undecided or term.value == "someone")]:
        among = [each for each in able(turn.game) if each in term.value] if term.undecided else enemies
        steps = {each.id: max(distance_between(turn.game, one, each) for one in figures) for each in among}
        least = min(steps.values(), default=1) if near[0].value == "nearest" else 1
        # A writer does not count cells, so one that is a cell farther may be the one that he means.
        found = [each for each in among if steps[each.id] <= least + (least > 1)]
        if len(found) != 1:
            raise Ambiguous(term.text, told_apart(found or among))
        term.kind, term.value, term.tags = "piece", found, CASES
        clause.drop(near)


def _move(turn: Turn, clause: Clause, figures: list[Figure]) -> list[str]:
    """`Darts` and «перебегает» are said of a plain move too, so they mean a run only where no walk would do."""
    for term in clause.having("piece"):
        with suppress(ValueError):  # One goes to the cell B1, even if a figure has that id.
            term.kind, term.value = "cell", cell_named(term.text)
    cells = [term.value for term in clause.having("cell")]
    could_walk = any(
        all(distance_between(turn.game, f, cell) <= pace_of(turn.game, f) for cell in cells) for f in figures
    )
    if (hurry := clause.saying("hurry")) and cells and could_walk and not clause.saying("run"):
        raise Unclear("gait", hurry[0].text)
    _hurry_is_a_run(clause)
    turn.passed += clause.drop([term for term in clause.having(*ARMS) if "apart" in term.tags or "with" in term.roles])
    clause.drop([term for term in clause.having("piece") if term.roles & {"near", "behind"}])
    return ["move", *turn.route(clause, "cell")]


def _hurry_is_a_run(clause: Clause) -> None:
    for term in clause.saying("hurry"):
        term.value = "run"


def _attack(turn: Turn, clause: Clause, figure: Figure) -> list[str]:
    act, weapon = clause.act, weapon_in(turn, clause)
    role = (
        "to" if weapon and is_thrown(weapon) else {"fight": "with", "strike": "with", "charge": "near"}.get(act, "at")
    )
    if act == "throw" and not (weapon and is_thrown(weapon)):
        raise Unclear("with-what")
    targets = _targets(turn, clause, role)
    if len(targets) > 1 and not clause.saying("auto", "sweep", "frenzy", "two-weapons"):
        raise Unclear("many-targets")
    if any(isinstance(each, Figure) and each.side == figure.side for each in targets):
        raise Unclear("own-side")
    _hurry_is_a_run(clause)
    spot = cell_named(targets[0]) if isinstance(targets[0], str) else targets[0]
    at_hand = distance_between(turn.game, figure, spot) == 1
    from_afar = not at_hand and weapon and not strikes(weapon)  # «бьёт из карабина»
    if act in ("attack", "fight"):
        if not at_hand and (clause.helped_by or act == "fight"):
            raise Unclear("two-deeds")
        armed = any(each.range for each in weapons_of(turn.game, figure)) and not clause.saying(*_MELEE_FLAGS)
        shoots = weapon.range and not (at_hand and strikes(weapon)) if weapon else armed and not at_hand
        act = "shoot" if shoots else "strike"
    elif act == "throw" or (act == "strike" and (from_afar or clause.saying("burst", "auto", "double-tap"))):
        act = "shoot"
    _require_a_rate_of_fire(clause, [weapon] if weapon else weapons_of(turn.game, figure))
    return [act, *map(word_for, targets), *([f"weapon={weapon.id}"] if weapon else [])]


def _require_a_rate_of_fire(clause: Clause, weapons: list[Weapon]) -> None:
    """`Unloads on him` is a plain shot only from a weapon that can do no more."""
    spray = clause.drop(clause.saying("spray"))
    if spray and not clause.saying("auto", "burst") and any({"auto", "burst"} & {*each.modes} for each in weapons):
        raise Unclear("unclear", spray[0].text)


def _targets(turn: Turn, clause: Clause, role: str) -> list[Figure | Cell | str]:
    """A cell stays as it was written, so that the parser can tell if it might be short for a figure."""
    found = list[Figure | Cell | str]()
    for term in clause.take(("piece", "self", "cell"), "at", role):
        if not term.roles and term.tags & CASES == {"gent"}:
            raise Unclear("who")  # «выстрел Ирмы» is hers, and not at her.
        found += [term.value if term.text[0] == "@" else str(term.value)] if term.kind == "cell" else term.value
    if not found and clause.terms and clause.terms[-1].kind == "number" and clause.terms[-1].text.isdecimal():
        found += labelled_so(clause.terms.pop().value, turn.game.figures)
    if not found:
        raise Unclear("whom")
    return found


def _door(turn: Turn, clause: Clause, figure: Figure) -> str:
    """`door` works it either way, so "open" must not shut it."""
    field = field_of(turn.game)
    clause.drop(clause.saying("near"))
    doors = [term.value for term in clause.take("cell", "in")]
    if not doors and clause.act == "door":
        raise Unclear("no-deed")
    doors = doors or [
        cell for cell in cells_around(field, footprint(turn.game, figure)) if field.glyph(cell) in (OPEN, SHUT)
    ]
    if len(doors) != 1:
        raise Unclear("which-door")
    if doors[0] in field and (clause.act, field.glyph(doors[0])) in (("open", OPEN), ("close", SHUT)):
        raise NotUnderstood("meant.open-already" if clause.act == "open" else "meant.shut-already", cell=doors[0])
    return str(doors[0])
