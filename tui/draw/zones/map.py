"""The zone map: boxes on a lattice, and the passages between them. Rows are cached by all that shows in them."""

from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from msgspec import msgpack
from rich.cells import cell_len

from core.model.recent import Recent
from core.rules.war.zone_layout import Point
from core.views.view_types import View
from tui.draw.lines import crop, glyph, overlay
from tui.draw.memo import KEPT, per_view
from tui.draw.picture import Appearance, LazyPatches, Line, Marks, Patch, Picture, Window
from tui.draw.scroll import follow, notice
from tui.draw.theme import Theme
from tui.draw.zones.box import TITLE_MARGIN, DrawnBox, draw_boxes
from tui.draw.zones.chart import Axis, Chart, Ends, Form, Plan, Site, chart_of
from tui.draw.zones.holdings import holdings
from tui.draw.zones.passages import Strokes, draw_passages, strokes_by_row

ROOMY = Form(narrowest=21, widest=32, gap=3, rows=2)
"""This is the form of a printed map, and of one that must scroll anyway."""
FORMS = (
    *(ROOMY._replace(narrowest=width, gap=max(3, width // 5)) for width in range(32, 14, -1)),
    *(ROOMY._replace(narrowest=width, widest=widest, gap=2) for width, widest in ((15, 32), (14, 20), (13, 17))),
)
"""A map takes the first of these that fits across its window."""
TALL_WINDOW = 18  # From this height a map that scrolls anyway has a row for remarks.
MOST_ROWS = 5
TOKEN_MARGIN = 11  # A token has this much beside its name: edges, a pointer, a letter, a strength and a sign.
MARGIN_ACROSS, MARGIN_DOWN = 8, 2

Crowds = tuple[tuple[int, int], ...]
"""These are the rows of the lattice that have several squads in one zone, with the lines that they need."""

_plans = Recent[Plan](KEPT)


def zones_extent(view: View, look: Appearance) -> tuple[int, int]:
    """Measure the room in which a printed map has every name whole."""
    if not view.zones:
        return 0, 0
    longest = max((cell_len(squad.name) + TOKEN_MARGIN for squad in view.squads.values()), default=0)
    form = next((form for form in reversed(FORMS) if form.narrowest >= max(ROOMY.narrowest, longest)), FORMS[0])
    chart = chart_of(_plan(view), _for_crowds(_crowds(view), form))
    return chart.columns.extent, chart.rows.extent


def draw_zones(view: View, marks: Marks, look: Appearance, window: Window) -> Picture:
    """The origin is in screen cells."""
    if not view.zones:
        return notice(look.lang("draw.no-zones"), look, window)
    chart = _chart(_plan(view), _crowds(view), window.width, window.height)
    origin = _origin(chart, view, marks, window)
    # A map that is smaller than the window stands in its middle.
    left = origin[0] - max(0, window.width - chart.columns.extent) // 2
    top = origin[1] - max(0, window.height - chart.rows.extent) // 2
    xs, ys = range(left, left + window.width), range(top, top + window.height)

    boxes = draw_boxes(chart.boxes(xs, ys), chart, view, marks, look)
    boxes_in: dict[int, tuple[DrawnBox, ...]] = {}
    for (y, height), abreast in groupby(boxes, key=attrgetter("box.y", "box.height")):
        boxes_in |= dict.fromkeys(range(y, y + height), tuple(abreast))
    strokes = strokes_by_row(chart, view, marks)
    lines = [_row(chart, xs, y, boxes_in.get(y, ()), strokes.get(y, ()), look.theme) for y in ys]
    for (x, y), arrow in _arrows(chart, xs, ys).items():
        lines[y - top] = overlay(lines[y - top], x - left, glyph(arrow, look, "key"))
    return Picture(lines, origin, LazyPatches(lambda: [spot for each in boxes for spot in _spots(each, left, ys)]))


def _spots(drawn: DrawnBox, left: int, ys: range) -> list[Patch]:
    box = drawn.box
    return [spot.moved(box.x - left, box.y - ys.start) for spot in drawn.spots if box.y + spot.y in ys]


@per_view
def _plan(view: View) -> Plan:
    """Few steps change the ground, so its plan is kept under all that it is made from."""
    ground = view.zones, view.passages, view.traps, [side.entry for side in view.sides.values()]
    return _plans.get(msgpack.encode(ground), lambda: _surveyed(view))


def _surveyed(view: View) -> Plan:
    zones = []
    for key, held in holdings(view).items():
        zone = view.zones[key]
        signs = zone.key + bool(held.entry_of) + held.works_lifts + bool(held.traps)
        zones.append(Site(key, zone.at, TITLE_MARGIN + cell_len(zone.name) + signs))
    known = filter(frozenset(view.zones).issuperset, [Ends(passage.between) for passage in view.passages])
    return Plan(tuple(zones), tuple(dict.fromkeys(known)))


@lru_cache(maxsize=64)
def _chart(plan: Plan, crowds: Crowds, width: int, height: int) -> Chart:
    """Choose the roomiest chart that fits. Its height does not bear on its width."""
    form = _across(plan, width)
    spare = height - Chart(plan, form._replace(rows=1)).rows.extent
    if spare < 0:
        return chart_of(plan, _for_crowds(crowds, form._replace(rows=2 if height >= TALL_WINDOW else 1)))
    forms = (_for_crowds(crowds, form._replace(rows=rows)) for rows in range(MOST_ROWS, 0, -1))
    if fitting := next((each for each in forms if Chart(plan, each).rows.extent <= height), None):
        return chart_of(plan, fitting)
    return chart_of(plan, form._replace(rows=1, crowds=tuple((row, 2) for row, _ in crowds[:spare])))


@lru_cache(maxsize=64)
def _across(plan: Plan, width: int) -> Form:
    scrolling = ROOMY._replace(narrowest=min(ROOMY.narrowest, max(13, (width - ROOMY.gap) // 2)))
    return next((form for form in FORMS if Chart(plan, form).columns.extent <= width), scrolling)


def _for_crowds(crowds: Crowds, form: Form) -> Form:
    """Make the boxes taller in the rows where that lets every squad show its name."""
    return form._replace(crowds=tuple((row, needed) for row, needed in crowds if needed > form.rows))


@per_view
def _crowds(view: View) -> Crowds:
    crowds: dict[int, int] = {}
    for zone, held in holdings(view).items():
        row, needed = view.zones[zone].at[1], min(len(held.occupants), MOST_ROWS)
        if needed > crowds.get(row, 1):
            crowds[row] = needed
    return tuple(sorted(crowds.items()))


def _origin(chart: Chart, view: View, marks: Marks, window: Window) -> Point:
    squad = view.squads.get(marks.selected or "")
    place = marks.cursor or marks.camera
    zone = place if isinstance(place, str) and place in view.zones else squad and squad.zone
    across = down = None
    if zone and zone in view.zones:
        box = chart.box(zone)
        across, down = range(box.x, box.x + box.width), range(box.y, box.y + box.height)
    return (
        _scroll(chart.columns, window.origin[0], window.width, across, MARGIN_ACROSS),
        _scroll(chart.rows, window.origin[1], window.height, down, MARGIN_DOWN),
    )


def _scroll(axis: Axis, origin: int, room: int, focus: range | None, margin: int) -> int:
    """Scroll by whole boxes, and as little as shows the focus, with a margin round it if that can be had."""
    stops = axis.stops(room)
    if focus:
        wide = range(max(0, focus.start - margin), min(axis.extent, focus.stop + margin))
        roomy, bare = ([at for at in stops if at <= span.start and span.stop <= at + room] for span in (wide, focus))
        stops = roomy or bare
    return min(stops, key=lambda at: abs(at - origin), default=follow(origin, room, axis.extent, focus, margin))


@lru_cache(maxsize=1024)
def _row(chart: Chart, xs: range, y: int, boxes: tuple[DrawnBox, ...], strokes: Strokes, theme: Theme) -> Line:
    """Draw a row from left to right: the passages up to each box, and then its line."""
    line: Line = []
    x = xs.start
    for drawn in boxes:
        box = drawn.box
        line += draw_passages(chart, range(x, box.x), y, strokes, theme)
        line += crop(drawn.lines[y - box.y], xs.start - box.x, xs.stop - box.x)
        x = max(x, box.x + box.width)
    return line + draw_passages(chart, range(x, xs.stop), y, strokes, theme)


def _middle_first(cells: range) -> list[int]:
    return sorted(cells, key=lambda at: abs(2 * at - cells.start - cells.stop))


@lru_cache(maxsize=64)
def _arrows(chart: Chart, xs: range, ys: range) -> dict[Point, str]:
    """Put an arrow at each edge that has more of the map beyond it, on the nearest cell where it hides nothing."""
    across, down = _middle_first(xs), _middle_first(ys)
    arrows: dict[Point, str] = {}
    for more, name, cells in (
        (ys.start > 0, "more-up", ((x, y) for y in ys for x in across)),
        (ys.stop < chart.rows.extent, "more-down", ((x, y) for y in reversed(ys) for x in across)),
        (xs.start > 0, "more-left", ((x, y) for x in xs for y in down)),
        (xs.stop < chart.columns.extent, "more-right", ((x, y) for x in reversed(xs) for y in down)),
    ):
        bare = (at for at in cells if at not in arrows and chart.is_bare(*at))
        if more and (at := next(bare, None)):
            arrows[at] = name
    return arrows
