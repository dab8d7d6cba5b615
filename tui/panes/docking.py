"""Where a dialog stands: over a corner of a large screen, and along an edge of a small one."""

from tui.dialogs.dialog import Dialog
from tui.panes.layout import FRAME, GLANCE, Box
from tui.panes.plate import DIALOG_EDGE, Plate


def centred(dialog: Dialog, room: Box) -> Plate:
    plate = _drawn(dialog, room, dialog.width + DIALOG_EDGE)
    box = plate.box
    return plate.moved(room.x + (room.width - box.width) // 2, room.y + (room.height - box.height) // 2)


def floating(dialog: Dialog, room: Box, cursor: Box | None) -> Plate:
    """On the right, over the text. It crosses to the left if it would hide the map's cursor, and there would not."""
    plate = _drawn(dialog, room, dialog.width + DIALOG_EDGE)
    y = room.bottom - plate.box.height if dialog.beside_map else room.y
    right, left = plate.moved(room.right - plate.box.width, y), plate.moved(room.x, y)
    return left if cursor and right.box.overlaps(cursor) and not left.box.overlaps(cursor) else right


def down_the_side(dialog: Dialog, room: Box) -> Plate | None:
    """Only if it leaves nearly half of the room."""
    width = dialog.width + DIALOG_EDGE
    if 2 * dialog.width > room.width:
        return None
    return _drawn(dialog, room, width)._replace(box=Box(room.right - width, room.y, width, room.height))


def along_the_bottom(dialog: Dialog, room: Box) -> Plate:
    """It takes the whole room rather than leave a scrap."""
    plate = _drawn(dialog, room, room.width)
    scrap = room.height - plate.box.height < GLANCE
    return plate._replace(box=room) if scrap else plate.moved(room.x, room.bottom - plate.box.height)


def left_free(room: Box, docked: Box) -> Box:
    return room._replace(width=docked.x - room.x) if docked.x > room.x else room._replace(height=docked.y - room.y)


def _drawn(dialog: Dialog, room: Box, width: int) -> Plate:
    if dialog.bare:
        return Plate(room, dialog.draw(room.width, room.height))
    width = min(width, room.width)
    lines = dialog.draw(max(1, width - DIALOG_EDGE), max(1, room.height - FRAME))
    return Plate(Box(room.x, room.y, width, len(lines) + FRAME), lines, dialog.title, "dialog")
