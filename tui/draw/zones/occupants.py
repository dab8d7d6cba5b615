"""The tokens in a zone's box: squads, enemies that are glimpsed, and old reports."""

from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from core.views.view_types import Glimpse, SquadView, View
from tui.draw.lines import blank, crop, fit, joined, text_of, width_of, words
from tui.draw.picture import Appearance, Line, Marks, Patch, Picture, Spot
from tui.draw.sides import side_letters, side_order
from tui.draw.theme import BOLD
from tui.draw.zones.chart import Box
from tui.draw.zones.holdings import Occupant

UNKNOWN = "?"


class Remark(NamedTuple):
    """A remark is written under a token if there is room, and is otherwise a sign on it."""

    text: str
    role: str
    sign: str = ""


class Label(NamedTuple):
    letter: str  # of its side
    style: Style
    name: str
    strength: str
    remarks: tuple[Remark, ...] = ()
    badge: str = ""
    squad: str | None = None  # Only a squad that is known in full can be selected.
    guess: str = ""  # A guess at heads stands in for the name, where it has no row of its own.
    stub: str = ""  # This stands in for a name that would be cut.


def label_inputs(occupant: Occupant, view: View) -> object:
    """Give all that `label_of` reads of a view, besides its sides."""
    if isinstance(occupant, Glimpse):
        return occupant
    if seen := view.glimpses.get(occupant):
        return seen, occupant, view.seen_as
    return occupant, view.squads[occupant]


def label_of(occupant: Occupant, view: View, look: Appearance) -> Label:
    theme, letters, order = look.theme, side_letters(view), side_order(view)
    if isinstance(occupant, Glimpse):
        mark, when = theme.glyph("report"), look.lang("draw.report-turn", turn=occupant.turn or 0)
        size = head_count(occupant, look) if occupant.strength is None else str(occupant.strength)
        return Label(letters[occupant.side], theme.style("stale"), f"{mark} {when}", size, stub=mark)
    if seen := view.glimpses.get(occupant):
        label = Label(
            letters[seen.side], theme.token(order[seen.side]), view.glimpse_label(occupant, look.lang), UNKNOWN
        )
        if seen.strength is not None:
            return label._replace(strength=str(seen.strength))
        return label._replace(remarks=(Remark(head_count(seen, look), "text"),), guess=head_count(seen, look))
    squad = view.squads[occupant]
    style = theme.token(order[squad.side], "ready" if squad.can_act else "spent")
    worn = Remark(look.lang("ails.worn", n=squad.strength), "warning", theme.glyph("lost-token"))
    remarks = (*[worn] * (squad.fighting_strength < squad.strength), *ailments(squad, look))
    badge = theme.glyph("hero") if squad.heroes else ""
    return Label(letters[squad.side], style, squad.name, str(squad.fighting_strength), remarks, badge, occupant)


def ailments(squad: SquadView, look: Appearance) -> list[Remark]:
    """List what ails or occupies a squad, the gravest first."""
    states = (
        (not squad.supplied, "draw.cut-off", "bad", "cut-off"),
        (squad.status == "fighting", "status.fighting", "bad", "fight"),
        (squad.status == "asleep", "status.asleep", "muted", "asleep"),
        (squad.hiding, "draw.hiding", "muted", "hiding"),
        (squad.work, "sign.work", "muted", "work"),
    )
    return [Remark(look.lang(key), role, look.theme.glyph(sign)) for so, key, role, sign in states if so]


def head_count(glimpse: Glimpse, look: Appearance) -> str:
    return look.lang("ails.heads", mark=look.theme.glyph("glimpse"), n=glimpse.about)


def draw_occupants(box: Box, labels: list[Label], owner: str, marks: Marks, look: Appearance) -> Picture:
    """Draw the rows under a box's title. Remarks get the rows that the tokens leave, and a crowd gets no names."""
    rows = box.height - 1
    if len(labels) > rows:
        return _crowd(labels, box, marks, look)
    picture, spare = Picture([]), rows - len(labels)
    for label in labels:
        note = _note(label.remarks, box.width - 3, look) if spare else []
        signed = label.remarks if not note else [each for each in label.remarks if each.text not in text_of(note)]
        name = label.name if note else label.guess or label.name
        # The box's own letter serves for the squads of the side that holds it.
        name = name if label.letter == owner else f"{label.letter}:{name}"
        shown = label._replace(name=name, remarks=tuple(signed))
        picture.spots.append(Patch(len(picture.lines), 0, box.width, Spot(box.zone, label.squad)))
        picture.lines += filter(None, [_token(shown, box.width, marks, look), note])
        spare -= bool(note)
    return picture


def _note(remarks: tuple[Remark, ...], width: int, look: Appearance) -> Line:
    """Write as many remarks as fit whole."""
    note: Line = []
    for text, role, _ in remarks:
        if width_of(longer := joined([note, words(text, look, role)], words(", ", look, "muted"))) <= width - 2:
            note = longer
    return blank(1) + note + blank(1) if note else []


def _token(label: Label, width: int, marks: Marks, look: Appearance) -> Line:
    """A name that is short of room takes the hero's badge, and then the box's edges, before it is cut."""
    pointer, signs = _pointer(label, marks, look), "".join(each.sign for each in label.remarks)
    name, number = words(label.name, look), words(f" {label.strength}{signs or ' '}", look)
    room = width - 2 - len(pointer) - width_of(number)
    if width_of(badged := name + words(label.badge, look)) <= room:
        name = badged
    elif width_of(name) > room:
        pointer, number = pointer.strip(), words(f" {label.strength}{signs}", look)
        room = width - 2 - len(pointer) - width_of(number)
        room += 2 if width_of(name) > room else 0
    style = _style(label, marks)
    name = words(label.stub, look) if label.stub and width_of(name) > room else name
    name = fit(name, room, look.theme.glyph("ellipsis"))
    return [Segment(pointer + text_of(name), style), Segment(text_of(number), style + Style(bold=bool(label.squad)))]


def _crowd(labels: list[Label], box: Box, marks: Marks, look: Appearance) -> Picture:
    width, rows = box.width - 2, box.height - 1
    picture = Picture([[]])
    shown = 0
    for each in labels:
        text = _pointer(each, marks, look).strip() + each.letter + each.strength.partition(" ")[0]
        chip = [Segment(text + "".join(remark.sign for remark in each.remarks[:1]), _style(each, marks)), *blank(1)]
        if width_of(picture.lines[-1] + chip) > width + 1 and len(picture.lines) < rows:
            picture.lines.append([])
        left, after = width_of(picture.lines[-1]), len(labels) - shown - 1
        kept_free = len(f"+{after}") if after and len(picture.lines) == rows else -1
        if left + width_of(chip) + kept_free > width:
            break
        picture.lines[-1] += chip
        spot = Spot(box.zone, each.squad)
        picture.spots.append(Patch(len(picture.lines) - 1, left + 1, left + width_of(chip), spot))
        shown += 1
    if marks.selected and any(each.squad == marks.selected for each in labels[max(shown, 1) :]):
        return _crowd(sorted(labels, key=lambda each: each.squad != marks.selected), box, marks, look)
    if shown < len(labels):
        picture.lines[-1] += words(f"+{len(labels) - shown}", look)
    picture.lines = [crop(line, 0, width) for line in picture.lines]
    return picture


def _pointer(label: Label, marks: Marks, look: Appearance) -> str:
    if label.squad in marks.marked:
        return look.theme.glyph("marked")
    return look.theme.glyph("selected") if label.squad and label.squad == marks.selected else " "


def _style(label: Label, marks: Marks) -> Style:
    return label.style + BOLD if label.squad and label.squad == marks.selected else label.style
