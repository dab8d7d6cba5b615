"""A side in ambush, and what gives it away (G15)."""

from core.model.cell import Cell
from core.model.game import Game, allied
from core.model.grid import Figure
from core.model.phrase import name_of
from core.rules.characters.character import status_of
from core.rules.grid.field import field_of
from core.rules.grid.figures import OFF_THE_FIELD, occupied_cells, present, taken_spots
from core.rules.grid.footprints import cells_around, distance_between, footprint
from core.rules.grid.labels import relabel_revealed
from core.rules.grid.whose_turn import acting_side, has_turn
from core.rules.step import EVERYONE, GM, Step


def is_hidden_from(game: Game, figure: Figure, other: Figure) -> bool:
    return figure.hidden and not allied(game, figure.side, other.side)


def has_the_drop(figure: Figure) -> bool:
    """The attack that springs an ambush has it on its enemies (G19), and so has the rest of that order."""
    return figure.hidden or figure.turn.alert.pouncing


def known_occupied_cells(game: Game, figure: Figure, among: list[Figure] | None = None) -> dict[Cell, Figure]:
    """Map the spots at which the figure knows that it would overlap another to that other."""
    others = occupied_cells(game, figure, among)
    for cell in [cell for cell, other in others.items() if other.hidden and is_hidden_from(game, other, figure)]:
        del others[cell]
    return taken_spots(game, figure, others)


def hiding_next_to(game: Game, figure: Figure) -> list[Figure]:
    near = [other for other in game.figures.values() if other.hidden and distance_between(game, other, figure) == 1]
    return [other for other in near if is_hidden_from(game, other, figure) and other in present(game)]


def spring_ambush(step: Step, figure: Figure) -> None:
    """Reveal a hidden figure, and with it all of its side that do not go on hiding."""
    if not figure.hidden:
        return
    side = [each for each in step.game.figures.values() if each.side == figure.side and each.hidden]
    shown = [each for each in side if each is figure or not each.lurking]
    for each in shown:
        each.hidden = each.lurking = False
    in_hiding = [*map(name_of, shown)]
    relabel_revealed(step.game, shown)
    step.tell("ambush.sprung", "G15", to=EVERYONE, side=step.game.sides[figure.side], figures=shown)
    if renamed := [name for name, each in zip(in_hiding, shown, strict=True) if name != name_of(each)]:
        step.tell("ambush.formerly", to=GM, figures=renamed)


def attack_from_ambush(step: Step, figure: Figure) -> None:
    """Spring the ambush of a figure that attacks from one, which gives its side the drop."""
    if figure.hidden:
        for each in step.game.figures.values():
            each.turn.alert.pouncing |= each.side == figure.side
        spring_ambush(step, figure)


def reveal_target(step: Step, figure: Figure, attacker: Figure) -> None:
    """Reveal a hidden target before it is attacked, since the attack's lines tell where it stands."""
    if is_hidden_from(step.game, figure, attacker):
        spring_ambush(step, figure)


def reveal_adjacent_ambushes(step: Step) -> None:
    """Reveal each hidden figure that has an enemy next to it.

    One that creeps up in its own turn stays hidden for that turn.
    """
    game, battle = step.game, step.game.battle
    if not battle or battle.over or not acting_side(game):
        return
    hiding = [figure for figure in game.figures.values() if figure.hidden and not has_turn(game, figure)]
    hiding = [figure for figure in hiding if status_of(game, figure) not in OFF_THE_FIELD]
    standing = occupied_cells(game) if hiding else {}
    for figure in hiding:
        near = [standing[cell] for cell in cells_around(field_of(game), footprint(game, figure)) if cell in standing]
        if any(is_hidden_from(game, figure, other) for other in near):
            spring_ambush(step, figure)


def set_ambush(step: Step, figure: Figure, lurk: bool = False, show: bool = False) -> None:
    """Hide or show a figure for the GM. This needs no turn, and touches no other figure."""
    revealed = [figure] if figure.hidden else []
    figure.hidden, figure.lurking = not show, lurk and not show
    if show:
        relabel_revealed(step.game, revealed)
        step.tell("ambush.shown", "G15", who=figure)
    else:
        step.tell("ambush.lurks" if lurk else "ambush.hides", "G15", who=figure)
