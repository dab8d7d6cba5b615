"""The zone map: boxes on a lattice, and the passages between them."""

from itertools import groupby, pairwise

from rich.cells import cell_len
from rich.segment import Segment

from core.views.shapes import View
from core.war.lattice import Point
from tui.draw.chart import Chart, Ends, Form, Plan, chart_of
from tui.draw.lines import blank, crop, glyph, overlay
from tui.draw.memo import per_view
from tui.draw.picture import Line, Look, Marks, Picture, Window
from tui.draw.scroll import follow, notice
from tui.draw.zonebox import draw_box, holdings

ROOMY = Form(narrowest=21, widest=28, gap=3, rows=2)
SNUG = Form(narrowest=17, widest=22, gap=3, rows=2)
TIGHT = Form(narrowest=17, widest=17, gap=3, rows=2)
TINY = Form(narrowest=13, widest=13, gap=1, rows=2)
TALL_WINDOW = 18  # from here a map that scrolls anyway keeps two rows in a box
MARGIN = 8, 2


def zones_extent(view: View, look: Look) -> tuple[int, int]:
    if not view.zones:
        return 0, 0
    chart = chart_of(_plan(view), ROOMY)
    return chart.columns.extent, chart.rows.extent


def draw_zones(view: View, marks: Marks, look: Look, window: Window) -> Picture:
    """The origin is in screen cells."""
    if not view.zones:
        return notice(look.lang("draw.no-zones"), look, window)
    chart = _chart(view, window.width, window.height)
    origin = _origin(chart, view, marks, window)
    # A map that is smaller than the window stands in its middle.
    left = origin[0] - max(0, window.width - chart.columns.extent) // 2
    top = origin[1] - max(0, window.height - chart.rows.extent) // 2
    xs, ys = range(left, left + window.width), range(top, top + window.height)

    picture = Picture(_passages(chart, xs, ys, view, marks, look), origin)
    for box in chart.boxes(xs, ys):
        _paste(draw_box(box, chart, view, marks, look), picture, box.x - left, box.y - top, window.width)
    _point_beyond(picture.lines, chart, xs, ys, look)
    return picture


@per_view
def _plan(view: View) -> Plan:
    zones = []
    for key, zone in view.zones.items():
        signs = zone.key + bool(holdings(view)[key].entry_of)
        zones.append((key, zone.at, cell_len(zone.name) + signs + bool(signs)))
    return Plan(tuple(zones), tuple(dict.fromkeys(Ends(passage.between) for passage in view.passages)))


@per_view
def _chart(view: View, width: int, height: int) -> Chart:
    """The roomiest that fits. Across and down are chosen apart, since neither changes the other."""
    plan = _plan(view)
    form = next((form for form in (ROOMY, SNUG, TIGHT, TINY) if chart_of(plan, form).columns.extent <= width), TIGHT)
    fitting = (rows for rows in (3, 2, 1) if chart_of(plan, form._replace(rows=rows)).rows.extent <= height)
    return chart_of(plan, form._replace(rows=next(fitting, 2 if height >= TALL_WINDOW else 1)))


def _origin(chart: Chart, view: View, marks: Marks, window: Window) -> Point:
    squad = view.squads.get(marks.selected or "")
    zone = marks.cursor if isinstance(marks.cursor, str) and marks.cursor in view.zones else squad and squad.zone
    across = down = None
    if zone:
        box = chart.box(zone)
        across, down = range(box.x, box.x + box.width), range(box.y, box.y + box.height)
    return (
        follow(window.origin[0], window.width, chart.columns.extent, across, MARGIN[0]),
        follow(window.origin[1], window.height, chart.rows.extent, down, MARGIN[1]),
    )


@per_view
def _fronts(view: View, chart: Chart) -> dict[Ends, Point | None]:
    """The passages that are fought over, and where each has its sign."""
    fronts = (Ends((view.squads[fight.attacker].zone, fight.zone)) for fight in view.skirmishes if not fight.inside)
    return {ends: chart.middle(ends) for ends in fronts}


def _passages(chart: Chart, xs: range, ys: range, view: View, marks: Marks, look: Look) -> list[Line]:
    theme, wires = look.theme, chart.wires
    fronts = _fronts(view, chart)
    signs = set(fronts.values())
    path = [place for place in marks.preview.path if isinstance(place, str)]
    if path and marks.selected in view.squads:
        path.insert(0, view.squads[marks.selected].zone)
    roles = dict.fromkeys(fronts, "fight") | {Ends(ends): "route" for ends in pairwise(path)}

    def cell(at: Point) -> tuple[str, str]:
        if at not in wires:
            return " ", "passage"
        if at in signs:
            return theme.glyph("fight"), "fight"
        role = roles.get(wires[at].ends, "passage")
        return theme.glyph("heavy-lines" if role == "route" else "lines")[wires[at].ways], role

    def row(y: int) -> Line:
        runs = groupby([cell((x, y)) for x in xs], key=lambda each: each[1])
        return [Segment("".join([text for text, _ in run]), theme.style(role)) for role, run in runs]

    return [row(y) for y in ys]


def _paste(part: Picture, onto: Picture, x: int, y: int, width: int) -> None:
    if x >= width:
        return
    rows = range(len(onto.lines))
    for row, line in enumerate(part.lines, y):
        if row in rows:
            onto.lines[row] = overlay(onto.lines[row], max(0, x), crop(line, max(0, -x), width - x))
    onto.spots += [(y + row, x + left, x + right, spot) for row, left, right, spot in part.spots if y + row in rows]


def _point_beyond(lines: list[Line], chart: Chart, xs: range, ys: range, look: Look) -> None:
    """An arrow at each edge that has more of the map beyond it."""
    if len(xs) < 3 or not ys:
        return
    centre, middle = len(xs) // 2 - 1, len(ys) // 2
    for more, name, x, y, before, after in (
        (ys.start > 0, "more-up", centre, 0, 1, 1),
        (ys.stop < chart.rows.extent, "more-down", centre, -1, 1, 1),
        (xs.start > 0, "more-left", 0, middle, 0, 1),
        (xs.stop < chart.columns.extent, "more-right", len(xs) - 2, middle, 1, 0),
    ):
        if more:
            lines[y] = overlay(lines[y], x, blank(before) + glyph(name, look, "key") + blank(after))
