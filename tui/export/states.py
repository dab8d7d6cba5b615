"""Everyone's state, in a table for each side: the board's rosters, with numbers for pips and the ids for orders."""

from collections.abc import Callable

from rich.segment import Segment

from core.model.grid import typed_as
from core.views.view_types import View
from tui.draw.lines import dot, joined, words
from tui.draw.picture import Appearance, Line
from tui.draw.rosters import columns as roster
from tui.draw.rosters.figures import figure_roster
from tui.draw.rosters.squads import has_roster, squad_roster
from tui.draw.sides import figure_labels, side_styles
from tui.draw.zones.holdings import GONE
from tui.export.blocks import Block, Heading, Items, Row, Table, without_empty_columns


def figure_tables(view: View, look: Appearance) -> list[Block]:
    def row(drawn: roster.Row) -> Row:
        figure = view.figures[drawn.piece]
        card, at, _, _, ammo, pace, state = drawn.cells
        wounds = words(str(figure.wounds), look, "bad" if figure.wounds else "text") if figure.hero else []
        left = view.heroes[figure.hero].bennies if figure.hero else None
        bennies = [] if left is None else words(str(left), look)
        label, name = (_named(text, figure.side, view, look) for text in (labels[drawn.piece], figure.name))
        word = typed_as(drawn.piece, figure.name) if view.seen_as else drawn.piece
        return Row([label, name, _id(word, look), card, at, wounds, bennies, ammo, pace, state], [])

    if not view.figures:
        return []
    labels = figure_labels(view)
    heads = [look.lang("export.on-map"), look.lang("export.name"), look.lang("export.figure-id")]
    return _tables(figure_roster(view, look), heads, row)


def squad_tables(view: View, look: Appearance) -> list[Block]:
    def row(drawn: roster.Row) -> Row:
        if not (squad := view.squads.get(drawn.piece)):
            return Row([_unindented(drawn.name), [], *drawn.cells], drawn.details)
        strength, tokens, fatigue, hunger, pace, zone, state = drawn.cells
        if squad.status not in GONE:
            tokens = words(f"{max(0, squad.tokens - squad.tokens_lost)}/{squad.tokens}", look)
            zone = words(view.zones[squad.zone].name, look)
        name, key = _named(squad.name, squad.side, view, look), _id(drawn.piece, look)
        return Row([name, key, strength, tokens, fatigue, hunger, pace, zone, state], drawn.details)

    if not has_roster(view):
        return []
    return _tables(squad_roster(view, look), [look.lang("export.squad"), look.lang("export.id")], row)


def _tables(drawn: roster.Roster, first_heads: list[str], row: Callable[[roster.Row], Row]) -> list[Block]:
    heads = [*first_heads, *(column.head for column in drawn.columns)]
    blocks: list[Block] = []
    for group in drawn.groups:
        blocks.append(Heading(joined(group.heading, dot(drawn.look)), 3))
        if group.rows:
            blocks.append(without_empty_columns(Table(heads, [*map(row, group.rows)])))
        if group.notes:
            blocks.append(Items([*group.notes]))
    return blocks


def _id(key: str, look: Appearance) -> Line:
    """A Russian order names a piece by its name, and an empty column is left out."""
    return words(key, look, "muted") if look.lang.code == "en" else []


def _named(name: str, side: str, view: View, look: Appearance) -> Line:
    return [Segment(name, side_styles(view, look.theme)[side])]


def _unindented(line: Line) -> Line:
    return line[next(n for n, part in enumerate(line) if part.text.strip()) :]
