"""One zone's box: its title, its owner, and the squads in it."""

from dataclasses import dataclass, field

from rich.segment import Segment
from rich.style import Style

from core.views.shapes import View
from tui.draw.chart import Box, Chart
from tui.draw.lines import blank, fit, glyph, joined, overlay, shorten, styled, width_of, words
from tui.draw.memo import per_view
from tui.draw.picture import Line, Look, Marks, Picture, Spot
from tui.draw.roster import pointer
from tui.draw.sides import side_letters, side_styles

GONE = ("captured", "destroyed")


@dataclass
class Holdings:
    """What the view has in one zone."""

    squads: list[str] = field(default_factory=list)
    entry_of: list[str] = field(default_factory=list)
    fought_in: bool = False


@per_view
def holdings(view: View) -> dict[str, Holdings]:
    found = {zone: Holdings() for zone in view.zones}
    for key, squad in view.squads.items():
        if squad.status not in GONE:
            found[squad.zone].squads.append(key)
    for key, side in view.sides.items():
        for zone in side.entry:
            found[zone].entry_of.append(key)
    for fight in view.skirmishes:
        found[fight.zone].fought_in |= fight.inside or view.squads[fight.attacker].zone == fight.zone
    return found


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

    inside = _squads(box, view, marks, look)
    lines = [overlay(edge(top_left, north, top_right, box.y), 1, _title(box, view, marks, look))]
    for y, line in enumerate(inside.lines, box.y + 1):
        lines.append([side(west, box.x, y), *line, side(east, box.x + box.width - 1, y)])
    bottom = edge(bottom_left, south, bottom_right, box.y + box.height - 1)
    lines.append(overlay(bottom, 1, _owner(box.zone, view, look)))
    spots = [(y, 0, box.width, Spot(box.zone)) for y in range(box.height)]
    return Picture(lines, spots=spots + [(y + 1, left + 1, right + 1, spot) for y, left, right, spot in inside.spots])


def _frame(zone: str, view: View, marks: Marks, look: Look) -> tuple[str, Style]:
    theme = look.theme
    if zone == marks.cursor:
        return "double-box", theme.style("route")
    if zone in marks.preview.path:
        return "heavy-box", theme.style("route")
    if zone in marks.aims.reach:
        return "heavy-box", theme.style("near")
    return "box", side_styles(view, theme).get(view.zones[zone].control or "", theme.style("passage"))


def _title(box: Box, view: View, marks: Marks, look: Look) -> Line:
    zone, held = view.zones[box.zone], holdings(view)[box.zone]
    signs = glyph("key", look, "accent", zone.key) + glyph("fight", look, "fight", held.fought_in)
    if held.entry_of:
        signs += styled(glyph("entry", look), side_styles(view, look.theme)[held.entry_of[0]])
    room = box.width - 4 - (width_of(signs) + 1 if signs else 0)
    name = shorten(words(zone.name, look, "title"), room, look.theme.glyph("ellipsis"))
    title = blank(1) + joined([name, signs], blank(1)) + blank(1)
    return styled(title, look.theme.style("cursor")) if box.zone == marks.cursor else title


def _owner(zone: str, view: View, look: Look) -> Line:
    side = view.zones[zone].control
    return [Segment(f"[{side_letters(view)[side]}]", side_styles(view, look.theme)[side])] if side else []


def _squads(box: Box, view: View, marks: Marks, look: Look) -> Picture:
    """A row for each squad; or, in a crowd, only its side and strength."""
    squads = holdings(view)[box.zone].squads
    width, rows = box.width - 2, box.height - 2
    if len(squads) > rows:
        picture = _crowd(squads, box, view, marks, look)
    else:
        lines = [_squad(key, width, view, marks, look) for key in squads]
        picture = Picture(lines, spots=[(y, 0, width, Spot(box.zone, key)) for y, key in enumerate(squads)])
    picture.lines = [fit(line, width, look.theme.glyph("ellipsis")) for line in [*picture.lines, *[[]] * rows][:rows]]
    return picture


def _crowd(squads: list[str], box: Box, view: View, marks: Marks, look: Look) -> Picture:
    width, rows = box.width - 2, box.height - 2
    picture = Picture([[]])
    shown = 0
    for key in squads:
        chip = _squad(key, None, view, marks, look)
        if width_of(picture.lines[-1] + chip) > width and len(picture.lines) < rows:
            picture.lines.append([])
        left, after = width_of(picture.lines[-1]), len(squads) - shown - 1
        kept_free = len(f" +{after}") if after and len(picture.lines) == rows else 0
        if left + width_of(chip) + kept_free > width:
            break
        picture.lines[-1] += chip
        picture.spots.append((len(picture.lines) - 1, left, left + width_of(chip), Spot(box.zone, key)))
        shown += 1
    if marks.selected in squads[max(shown, 1) :]:
        return _crowd(sorted(squads, key=lambda key: key != marks.selected), box, view, marks, look)
    if shown < len(squads):
        picture.lines[-1] += words(f" +{len(squads) - shown}", look, "muted")
    return picture


def _squad(key: str, width: int | None, view: View, marks: Marks, look: Look) -> Line:
    """`D Guard  60×` in that width, or with none `D60×`."""
    squad, theme = view.squads[key], look.theme
    style = side_styles(view, theme)[squad.side]
    letter = Segment(side_letters(view)[squad.side], style + Style(bold=True))
    strength = [Segment(str(squad.strength), style + Style(bold=True))]
    state = state_sign(squad.status, look)
    if width is None:
        line = [letter, *strength, *state]
    else:
        room = width - 5 - width_of(strength)
        name = fit([Segment(theme.spell(squad.name), style)], room, theme.glyph("ellipsis"))
        line = [letter, *blank(1), *name, *blank(1), *strength, *fit(state, 1)]
    line = pointer(key, marks, look) + line
    return styled(line, theme.style("selected")) if key == marks.selected else line


def state_sign(status: str, look: Look) -> Line:
    if status == "fighting":
        return glyph("fight", look, "fight")
    return glyph("asleep", look, "muted") if status == "asleep" else []
