"""One zone's box: a tile in the tint of the side that holds it, with its name, its signs and its tokens.

The tile's frame is drawn in the tint too, so it shows only where there is no colour, or when the zone is pointed at.
A box is drawn from its `Face` and its `Focus` alone, so it is kept from frame to frame and shared among the seats.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, msgpack
from rich.segment import Segment
from rich.style import Style

from core.model.recent import Recent
from core.views.trail import Trail
from core.views.view_types import View, ZoneView
from tui.draw.lines import blank, glyph, joined, overlay, shorten, styled, width_of, words
from tui.draw.memo import per_view
from tui.draw.picture import Appearance, Line, Marks, Patch, Spot
from tui.draw.sides import side_letters, side_names, side_order, side_styles
from tui.draw.theme import BOLD
from tui.draw.zones.chart import DOWN, UP, Box, Chart
from tui.draw.zones.holdings import Holdings, holdings
from tui.draw.zones.occupants import Label, Remark, draw_occupants, label_inputs, label_of

TITLE_MARGIN = 4
"""A title leaves room for two corners, a space and the letter of the side that holds the zone."""


class Face(Struct, frozen=True, eq=False):
    """This is what the game puts in a box. It is kept from step to step, so its identity is a cheap key."""

    name: str
    signs: tuple[Segment, ...]
    owner: Segment
    tint: Style
    labels: tuple[Label, ...]


class Focus(NamedTuple):
    """This is what one viewer's marks add to a box."""

    frame: tuple[str, str] | None = None  # the theme's names for its shape and its style
    under_cursor: bool = False
    chokes: bool = False
    pinged: bool = False
    selected: str | None = None
    marked: frozenset[str] = frozenset()
    news: tuple[tuple[str, Remark], ...] = ()  # what the last step did to its squads


class DrawnBox(Struct, frozen=True, eq=False):
    box: Box
    lines: list[Line]
    spots: list[Patch]  # counted from its own corner


_kept_faces = Recent[Face](most=2048)


def draw_boxes(boxes: Iterable[Box], chart: Chart, view: View, marks: Marks, look: Appearance) -> list[DrawnBox]:
    faces, news = _faces(view, look), _news(view, marks.trail, look)
    touched = {marks.cursor, *marks.pinged, *marks.preview.cover, *marks.preview.path}
    touched.update(marks.aims.reach, marks.aims.stretch)
    touched.update(view.squads[key].zone for key in (marks.selected, *marks.marked, *news) if key in view.squads)
    focus = {
        zone: _focus(zone, faces[zone], marks, news) for zone in touched if isinstance(zone, str) and zone in faces
    }
    unmarked = Focus()
    return [_drawn(box, chart, faces[box.zone], focus.get(box.zone, unmarked), look) for box in boxes]


def _focus(zone: str, face: Face, marks: Marks, news: dict[str, Remark]) -> Focus:
    squads = [label.squad for label in face.labels if label.squad]
    return Focus(
        frame=_frame(zone, marks),
        under_cursor=zone == marks.cursor,
        chokes=zone in marks.preview.cover,
        pinged=zone in marks.pinged,
        selected=marks.selected if marks.selected in squads else None,
        marked=marks.marked.intersection(squads),
        news=tuple((squad, news[squad]) for squad in squads if squad in news),
    )


@per_view
def _news(view: View, trail: Trail, look: Appearance) -> dict[str, Remark]:
    """Say of each squad how the last step's round went for it, or else where it came from."""
    lang, news = look.lang, {}
    for who, _, (start, *_) in reversed(trail.moves):
        if isinstance(start, str) and start in view.zones:
            news[who] = Remark(lang("ails.from", zone=view.zones[start].name), "text")
    for by, target, hit in trail.blows:
        news[by] = Remark(lang("ails.won"), "good") if hit else Remark(lang("ails.drew"), "text")
        news[target] = Remark(lang("ails.lost"), "fight", look.theme.glyph("beaten")) if hit else news[by]
    return news


@per_view
def _faces(view: View, look: Appearance) -> dict[str, Face]:
    held, sides = holdings(view), side_names(view)

    def kept(zone: ZoneView, here: Holdings) -> Face:
        shown = zone.name, zone.key, zone.control, here.entry_of, sorted(here.traps), here.works_lifts
        labels = [label_inputs(each, view) for each in here.occupants]
        return _kept_faces.get((msgpack.encode((shown, labels)), sides, look), lambda: _face(zone, here, view, look))

    return {key: kept(zone, held[key]) for key, zone in view.zones.items()}


def _face(zone: ZoneView, held: Holdings, view: View, look: Appearance) -> Face:
    styles, side = side_styles(view, look.theme), zone.control
    signs = glyph("key", look, "accent", zone.key)
    if held.entry_of:
        signs += styled(glyph("entry", look), styles[held.entry_of[0]])
    signs += glyph("trap", look, "fight", True in held.traps) + glyph("spent-trap", look, "muted", False in held.traps)
    signs += glyph("lift", look, "lift", held.works_lifts)
    owner = Segment(side_letters(view)[side], styles[side] + BOLD) if side else Segment("")
    tint = look.theme.token(side_order(view)[side], "held") if side else look.theme.style("unheld")
    return Face(zone.name, tuple(signs), owner, tint, tuple(label_of(each, view, look) for each in held.occupants))


def _frame(zone: str, marks: Marks) -> tuple[str, str] | None:
    if zone in marks.pinged:
        return "heavy-box", "ping"
    if zone == marks.cursor:
        return "double-box", "route"
    if zone in marks.preview.cover:
        return "heavy-box", "fight"
    if zone in marks.preview.path:
        return "heavy-box", "route"
    if zone in marks.aims.reach:
        return "heavy-box", "near"
    return ("dashed-box", "stretch") if zone in marks.aims.stretch else None


@lru_cache(maxsize=1024)
def _drawn(box: Box, chart: Chart, face: Face, focus: Focus, look: Appearance) -> DrawnBox:
    outline = _outline(box, chart, look.theme.glyph(focus.frame[0] if focus.frame else "box"))
    return DrawnBox(box, *_filled(box._replace(x=0, y=0), outline, face, focus, look))


@lru_cache(maxsize=1024)
def _filled(
    box: Box, outline: tuple[str, ...], face: Face, focus: Focus, look: Appearance
) -> tuple[list[Line], list[Patch]]:
    """Nothing here says where the box stands, since a crowd in one zone moves all the rows under it."""
    ink = look.theme.style(focus.frame[1]) if focus.frame else _edge(face.tint)
    lines = [[Segment(row, ink)] for row in outline]
    if face.owner.text and not (focus.frame or face.tint.color or look.theme.plain):
        # A tint alone is too faint to tell the sides apart in 256 colours.
        lines = [overlay(line, 0, [Segment(look.theme.glyph("stripe"), face.owner.style)]) for line in lines]
    lines[0] = overlay(lines[0], 1, _title(face, focus, box.width, look))
    if face.owner.text:
        lines[0] = overlay(lines[0], box.width - 2, [face.owner])
    news: dict[str | None, Remark] = dict(focus.news)
    labels = [
        each._replace(remarks=(news[each.squad], *each.remarks)) if each.squad in news else each for each in face.labels
    ]
    inside = draw_occupants(box, labels, face.owner.text, Marks(focus.selected, focus.marked), look)
    for y, line in enumerate(inside.lines, 1):
        lines[y] = overlay(lines[y], int(width_of(line) < box.width), line)
    ground = face.tint.background_style
    lines = [[Segment(text, ground + style) for text, style, _ in line] for line in lines]
    spots = [Patch(y, 0, box.width, Spot(box.zone)) for y in range(box.height)]
    return lines, spots + [each.moved(0, 1) for each in inside.spots]


@lru_cache(maxsize=64)
def _edge(tint: Style) -> Style:
    return Style(color=tint.color or tint.bgcolor)


@lru_cache(maxsize=2048)
def _outline(box: Box, chart: Chart, shape: str) -> tuple[str, ...]:
    top_left, top_right, bottom_left, bottom_right, flat, upright, north, east, south, west = [*shape]
    left, right, bottom = box.x, box.x + box.width - 1, box.y + box.height - 1

    def edge(port: str, outside: int, inward: int) -> str:
        wires = (chart.wires.get((x, outside)) for x in range(left + 1, right))
        return "".join(port if wire and wire.ways & inward else flat for wire in wires)

    def side(port: str, x: int, y: int) -> str:
        return port if (x, y) in chart.wires else upright

    middle = (side(west, left, y) + " " * (box.width - 2) + side(east, right, y) for y in range(box.y + 1, bottom))
    top, foot = edge(north, box.y - 1, DOWN), edge(south, bottom + 1, UP)
    return top_left + top + top_right, *middle, bottom_left + foot + bottom_right


def _title(face: Face, focus: Focus, width: int, look: Appearance) -> Line:
    """The names of empty zones are quieter."""
    signs = [*face.signs, *glyph("choke", look, "fight", focus.chokes), *glyph("ping", look, "ping", focus.pinged)]
    name, room = words(face.name, look, "title" if face.labels else "zone"), width - TITLE_MARGIN
    title = joined([name, signs], blank(1))
    if width_of(title) > room:
        title = shorten(name, room - width_of(signs), look.theme.glyph("ellipsis")) + signs
    return (styled(title, look.theme.style("cursor")) if focus.under_cursor else title) + blank(1)
