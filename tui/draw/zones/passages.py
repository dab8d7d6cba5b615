"""The passages of the zone map: plain, secret, lifts, and those that are shut, fought over or on a route."""

from itertools import groupby, pairwise
from typing import NamedTuple

from rich.segment import Segment

from core.views.shapes import PassageView, View
from core.war.lattice import Point
from tui.draw.memo import per_view
from tui.draw.picture import Line, Look, Marks
from tui.draw.zones.chart import Chart, Ends
from tui.draw.zones.holdings import zone_of


class Stroke(NamedTuple):
    """How a passage is drawn, in the theme's names."""

    lines: str = "lines"
    role: str = "passage"
    sign: str = ""  # halfway along it


PLAIN = Stroke()
ROUTE = Stroke("heavy-lines", "route")


def draw_passages(chart: Chart, xs: range, ys: range, view: View, marks: Marks, look: Look) -> list[Line]:
    theme, wires = look.theme, chart.wires
    strokes, signs = _strokes(view), _signs(view, chart)
    path = [place for place in marks.preview.path if isinstance(place, str)]
    if path and marks.selected in view.squads:
        path.insert(0, view.squads[marks.selected].zone)
    route = {Ends(ends) for ends in pairwise(path)}

    def cell(at: Point) -> tuple[str, str]:
        if at not in wires:
            return " ", "passage"
        if at in signs:
            return theme.glyph(signs[at].sign), signs[at].role
        ways, ends = wires[at]
        stroke = ROUTE if ends in route else strokes.get(ends, PLAIN)
        return theme.glyph(stroke.lines)[ways], stroke.role

    def row(y: int) -> Line:
        runs = groupby([cell((x, y)) for x in xs], key=lambda each: each[1])
        return [Segment("".join([text for text, _ in run]), theme.style(role)) for role, run in runs]

    return [row(y) for y in ys]


@per_view
def _strokes(view: View) -> dict[Ends, Stroke]:
    """Of two passages between the same zones, one that is open shows."""
    shut_first = sorted(view.passages, key=lambda passage: not passage.shut)
    strokes = {Ends(passage.between): _stroke(passage) for passage in shut_first}
    for fight in view.skirmishes:
        ends = Ends((zone_of(view, fight.attacker) or fight.zone, fight.zone))
        if ends in strokes and not fight.inside:
            strokes[ends] = strokes[ends]._replace(role="fight", sign="fight")
    return strokes


def _stroke(passage: PassageView) -> Stroke:
    lines = "secret-lines" if passage.secret else "lines"
    if passage.shut:
        return Stroke(lines, "shut", "shut")
    if passage.worked_from:
        return Stroke(lines, "lift", "lift")
    return Stroke(lines, "secret") if passage.secret else PLAIN


@per_view
def _signs(view: View, chart: Chart) -> dict[Point, Stroke]:
    return {at: stroke for ends, stroke in _strokes(view).items() if stroke.sign and (at := chart.middle(ends))}
