"""One zone's box: its frame, its title, its owner, and the signs of what it holds."""

from rich.segment import Segment
from rich.style import Style

from core.views.shapes import View
from tui.draw.lines import blank, glyph, joined, overlay, shorten, styled, width_of, words
from tui.draw.picture import Line, Look, Marks, Patch, Picture, Spot
from tui.draw.sides import side_letters, side_styles
from tui.draw.zones.chart import Box, Chart
from tui.draw.zones.holdings import holdings
from tui.draw.zones.occupants import draw_occupants


def draw_box(box: Box, chart: Chart, view: View, marks: Marks, look: Look) -> Picture:
    """Its spots are counted from its own corner."""
    shape, style = _frame(box.zone, view, marks, look)
    parts = list(look.theme.glyph(shape))
    top_left, top_right, bottom_left, bottom_right, flat, upright, north, east, south, west = parts

    def edge(left: str, port: str, right: str, y: int) -> Line:
        cells = (port if (x, y) in chart.wires else flat for x in range(box.x + 1, box.x + box.width - 1))
        return [Segment(left + "".join(cells) + right, style)]

    def side(port: str, x: int, y: int) -> Segment:
        return Segment(port if (x, y) in chart.wires else upright, style)

    inside = draw_occupants(box, view, marks, look)
    lines = [overlay(edge(top_left, north, top_right, box.y), 1, _title(box, view, marks, look))]
    for y, line in enumerate(inside.lines, box.y + 1):
        lines.append([side(west, box.x, y), *line, side(east, box.x + box.width - 1, y)])
    bottom = edge(bottom_left, south, bottom_right, box.y + box.height - 1)
    works = _works(box.zone, view, look)
    lines.append(overlay(overlay(bottom, 1, _owner(box.zone, view, look)), box.width - 1 - width_of(works), works))
    spots = [Patch(y, 0, box.width, Spot(box.zone)) for y in range(box.height)]
    return Picture(lines, spots=spots + [each.moved(1, 1) for each in inside.spots])


def _frame(zone: str, view: View, marks: Marks, look: Look) -> tuple[str, Style]:
    theme = look.theme
    if zone in marks.pinged:
        return "heavy-box", theme.style("ping")
    if zone == marks.cursor:
        return "double-box", theme.style("route")
    if zone in marks.preview.cover:
        return "heavy-box", theme.style("fight")
    if zone in marks.preview.path:
        return "heavy-box", theme.style("route")
    if zone in marks.aims.reach:
        return "heavy-box", theme.style("near")
    if zone in marks.aims.stretch:
        return "dashed-box", theme.style("stretch")
    return "box", side_styles(view, theme).get(view.zones[zone].control or "", theme.style("passage"))


def _title(box: Box, view: View, marks: Marks, look: Look) -> Line:
    zone, held = view.zones[box.zone], holdings(view)[box.zone]
    signs = glyph("key", look, "accent", zone.key) + glyph("fight", look, "fight", held.fought_in)
    signs += glyph("choke", look, "fight", box.zone in marks.preview.cover)
    signs += glyph("ping", look, "ping", box.zone in marks.pinged)
    if held.entry_of:
        signs += styled(glyph("entry", look), side_styles(view, look.theme)[held.entry_of[0]])
    room = box.width - 4 - (width_of(signs) + 1 if signs else 0)
    name = shorten(words(zone.name, look, "title"), room, look.theme.glyph("ellipsis"))
    title = blank(1) + joined([name, signs], blank(1)) + blank(1)
    return styled(title, look.theme.style("cursor")) if box.zone == marks.cursor else title


def _owner(zone: str, view: View, look: Look) -> Line:
    side = view.zones[zone].control
    return [Segment(f"[{side_letters(view)[side]}]", side_styles(view, look.theme)[side])] if side else []


def _works(zone: str, view: View, look: Look) -> Line:
    held = holdings(view)[zone]
    traps = glyph("trap", look, "fight", True in held.traps) + glyph("spent-trap", look, "muted", False in held.traps)
    return traps + glyph("lift", look, "lift", held.works_lifts)
