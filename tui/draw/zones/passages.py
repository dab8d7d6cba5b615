"""The passages of the zone map. Attacks, and the last step's marches, are arrows along them."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from core.rules.war.zone_layout import Point
from core.views.view_types import PassageView, View
from tui.draw.memo import per_view
from tui.draw.picture import Line, Marks
from tui.draw.sides import side_order
from tui.draw.theme import BOLD, Theme
from tui.draw.zones.chart import STEPS, Chart, Ends
from tui.draw.zones.holdings import zone_of


class Arrow(NamedTuple):
    heads: str  # the theme's name for the four of them
    into: str  # a zone


class Stroke(NamedTuple):
    """A stroke says how a passage is drawn."""

    lines: str = "lines"
    role: str = "passage"
    sign: str = ""  # halfway along it
    arrows: tuple[Arrow, ...] = ()
    side: int | None = None  # A march is in its side's colour.


PLAIN = Stroke()

Strokes = tuple[tuple[Ends, Stroke], ...]
"""These are the passages of one row of the chart that are not plain."""


def strokes_by_row(chart: Chart, view: View, marks: Marks) -> dict[int, Strokes]:
    strokes = dict(_strokes(view))
    for move in marks.trail.moves:
        way = [place for place in move.way if isinstance(place, str)]
        for start, end in pairwise(way):
            stroke = strokes.get(ends := Ends((start, end)), PLAIN)
            if stroke.role != "fight" and move.side in view.sides:
                strokes[ends] = stroke._replace(arrows=(Arrow("march", end),), side=side_order(view)[move.side])
    path = [place for place in marks.preview.path if isinstance(place, str)]
    if path and marks.selected in view.squads:
        path.insert(0, view.squads[marks.selected].zone)
    for start, end in pairwise(path):
        sign = strokes.get(ends := Ends((start, end)), PLAIN).sign
        strokes[ends] = Stroke("heavy-lines", "route", sign)
    rows: defaultdict[int, Strokes] = defaultdict(tuple)
    for ends, stroke in strokes.items():
        for y in chart.rows_crossed.get(ends, ()):
            rows[y] += ((ends, stroke),)
    return rows


@lru_cache(maxsize=4096)
def draw_passages(chart: Chart, xs: range, y: int, strokes: Strokes, theme: Theme) -> Line:
    """Draw a stretch of one row."""
    wires, stroke_of = chart.wires, dict(strokes)
    signs = {chart.middle(ends): theme.glyph(stroke.sign) for ends, stroke in strokes if stroke.sign}
    for ends, stroke in strokes:
        for heads, zone in stroke.arrows:
            if step := chart.doorstep(ends, zone):
                signs[step[0]] = theme.glyph(heads)[[*STEPS].index(step[1])]

    def cell(at: Point) -> tuple[str, Style | None]:
        if at not in wires:
            return " ", None
        ways, ends = wires[at]
        stroke = stroke_of.get(ends, PLAIN)
        style = theme.style(stroke.role) if stroke.side is None else theme.side(stroke.side) + BOLD
        return signs.get(at) or theme.glyph(stroke.lines)[ways], style

    runs = groupby([cell((x, y)) for x in xs], key=itemgetter(1))
    return [Segment("".join([text for text, _ in run]), style) for style, run in runs]


@per_view
def _strokes(view: View) -> dict[Ends, Stroke]:
    """Of two passages between the same zones, one that is open shows."""
    shut_first = sorted(view.passages, key=attrgetter("shut"), reverse=True)
    strokes = {Ends(passage.between): _stroke(passage) for passage in shut_first}
    for fight in view.skirmishes:
        ends = Ends((zone_of(view, fight.attacker) or fight.zone, fight.zone))
        if ends in strokes and not fight.inside:
            strokes[ends] = Stroke("heavy-lines", "fight", arrows=(*strokes[ends].arrows, Arrow("attack", fight.zone)))
    return {ends: stroke for ends, stroke in strokes.items() if stroke is not PLAIN}


def _stroke(passage: PassageView) -> Stroke:
    lines = "secret-lines" if passage.secret else "lines"
    if passage.shut:
        return Stroke(lines, "shut", "shut")
    if passage.worked_from:
        return Stroke(lines, "lift", "lift")
    return Stroke(lines, "secret") if passage.secret else PLAIN
