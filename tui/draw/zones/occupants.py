"""The inside of a zone's box: squads, enemies that are glimpsed, and old reports."""

from rich.segment import Segment
from rich.style import Style

from core.views.shapes import Glimpse, SquadView, View
from tui.draw.lines import blank, fit, glyph, shorten, styled, width_of, words
from tui.draw.picture import Line, Look, Marks, Patch, Picture, Spot
from tui.draw.rosters.table import pointer
from tui.draw.sides import side_letters, side_styles
from tui.draw.zones.chart import Box
from tui.draw.zones.holdings import Occupant, holdings


def draw_occupants(box: Box, view: View, marks: Marks, look: Look) -> Picture:
    """A row for each; or, in a crowd, only its side and strength."""
    present = holdings(view)[box.zone].occupants
    width, rows = box.width - 2, box.height - 2
    if len(present) > rows:
        picture = _crowd(present, box, view, marks, look)
    else:
        lines = [_occupant(each, width, view, marks, look) for each in present]
        picture = Picture(lines, spots=[Patch(y, 0, width, _spot(box, each, view)) for y, each in enumerate(present)])
    picture.lines = [fit(line, width, look.theme.glyph("ellipsis")) for line in [*picture.lines, *[[]] * rows][:rows]]
    return picture


def state_signs(squad: SquadView, look: Look) -> Line:
    """What it is doing, and whether it hides."""
    doing = glyph("fight", look, "fight", squad.status == "fighting")
    doing += glyph("asleep", look, "muted", squad.status == "asleep")
    return (doing or glyph("work", look, "accent", bool(squad.work))) + glyph("hiding", look, "accent", squad.hiding)


def glimpsed_size(glimpse: Glimpse, look: Look) -> str:
    """Its strength, if that is known, and else about how many they are."""
    return f"{look.theme.glyph('glimpse')}{glimpse.about}" if glimpse.strength is None else str(glimpse.strength)


def _spot(box: Box, occupant: Occupant, view: View) -> Spot:
    return Spot(box.zone, occupant if isinstance(occupant, str) and occupant in view.squads else None)


def _crowd(present: list[Occupant], box: Box, view: View, marks: Marks, look: Look) -> Picture:
    width, rows = box.width - 2, box.height - 2
    picture = Picture([[]])
    shown = 0
    for each in present:
        chip = _occupant(each, None, view, marks, look)
        if width_of(picture.lines[-1] + chip) > width and len(picture.lines) < rows:
            picture.lines.append([])
        left, after = width_of(picture.lines[-1]), len(present) - shown - 1
        kept_free = len(f" +{after}") if after and len(picture.lines) == rows else 0
        if left + width_of(chip) + kept_free > width:
            break
        picture.lines[-1] += chip
        picture.spots.append(Patch(len(picture.lines) - 1, left, left + width_of(chip), _spot(box, each, view)))
        shown += 1
    if marks.selected in present[max(shown, 1) :]:
        return _crowd(sorted(present, key=lambda each: each != marks.selected), box, view, marks, look)
    if shown < len(present):
        picture.lines[-1] += words(f" +{len(present) - shown}", look, "muted")
    return picture


def _occupant(occupant: Occupant, width: int | None, view: View, marks: Marks, look: Look) -> Line:
    if isinstance(occupant, Glimpse):
        return blank(1) + _report(occupant, width, view, look)
    if glimpse := view.glimpses.get(occupant):
        name = view.glimpse_label(occupant)
        return blank(1) + _label(glimpse.side, name, [], glimpsed_size(glimpse, look), [], width, view, look)
    squad = view.squads[occupant]
    heroes = glyph("hero", look, "accent", bool(squad.heroes))
    label = _label(squad.side, squad.name, heroes, str(squad.strength), state_signs(squad, look), width, view, look)
    line = pointer(occupant, marks, look) + label
    return styled(line, look.theme.style("selected")) if occupant == marks.selected else line


def _report(report: Glimpse, width: int | None, view: View, look: Look) -> Line:
    when = look.lang("draw.report-turn", turn=report.turn or 0)
    label = _label(report.side, when, [], glimpsed_size(report, look), glyph("report", look), width, view, look)
    return styled(label, look.theme.style("stale"))


def _label(side: str, name: str, badge: Line, size: str, sign: Line, width: int | None, view: View, look: Look) -> Line:
    """`D Guard♠ 60×` in that width less a pointer's, or with none `D60×`."""
    theme, style = look.theme, side_styles(view, look.theme)[side]
    letter, number = (Segment(text, style + Style(bold=True)) for text in (side_letters(view)[side], size))
    if width is None:
        return [letter, number, *sign]
    named = [Segment(theme.spell(name), style)]
    room = width - 4 - len(size) - width_of(sign)  # a space always parts the name from the number
    if not sign and width_of(named + badge) < room:
        sign, room = blank(1), room - 1  # numbers stand in one column, unless that would cut the name
    named = shorten(named, room - width_of(badge), theme.glyph("ellipsis")) + badge
    return [letter, *blank(1), *fit(named, room, theme.glyph("ellipsis")), *blank(1), number, *sign]
