"""What stands where on the board, and what a click there means. The GM's app and the seats' frames both show it."""

from core.views.shapes import View
from tui.controls.keys import Controls
from tui.dialogs.dialog import Dialog, Key, highlighted, span
from tui.draw.header import draw_header
from tui.draw.picture import Line
from tui.keyboard import key_of
from tui.panes import bars
from tui.panes.layout import FRAME, Box, PaneName, arrange
from tui.panes.pictures import PANES, Pictures
from tui.panes.plate import Edge, Plate
from tui.panes.side_view import side_view

PADDING = 2
SIDE_VIEW_ROWS = 18


class Scene:
    def __init__(self, controls: Controls) -> None:
        self.controls, self.board = controls, controls.board
        self.pictures = Pictures(controls)
        self.plates: dict[str, Plate] = {}  # a later one covers an earlier
        self.footer_keys: list[tuple[int, str]] = []
        self._lent: tuple[View | None, tuple[object, ...], int] = None, (), 0

    def arrange(self, width: int, height: int) -> dict[str, Plate]:
        board = self.board
        room = Box(0, 1, width, max(FRAME + 1, height - bars.PROMPT_LINES - 2))
        plates = {"header": Plate(Box(0, 0, width, 1), [self._header(width)])}

        prompt = [[bars.MARGIN, *line] for line in bars.prompt(self.controls, max(1, width - 2))]
        lent = self._lend(len(prompt) - bars.PROMPT_LINES, (width, height))
        prompt += [[]] * (bars.PROMPT_LINES + lent - len(prompt))

        boxes = arrange(room[2:], board.pane, board.chart, board.companion, self.pictures.needs(), board.filled, lent)
        for pane, box in sorted(boxes.items(), key=lambda placed: placed[1].x):
            picture = self.pictures.draw(pane, max(1, box.width - FRAME), max(1, box.height - FRAME))
            edge: Edge = "in-use" if pane == board.pane else "framed"
            plates[pane] = Plate(box._replace(y=box.y + room.y), picture.lines, self.pictures.title(pane), edge)

        plates["prompt"] = Plate(Box(0, height - 1 - len(prompt), width, len(prompt)), prompt)
        footer, self.footer_keys = bars.footer(self.controls, width - 1)
        plates["footer"] = footer_plate(footer, width, height)

        room = room._replace(height=max(FRAME + 1, height - len(prompt) - 2))
        board.roomy = len(boxes) == len(PANES)
        if side := self._side_view(room, boxes):
            plates["side"] = side
        if board.dialog:
            plate = dialog_plate(board.dialog, room, beside=board.dialog.beside_map)
            plates["dialog"] = self._clear_of_cursor(plate, plates) if board.dialog.beside_map else plate
        self.plates = plates
        return plates

    def _clear_of_cursor(self, dialog: Plate, plates: dict[str, Plate]) -> Plate:
        """A dialog that is about the map crosses to the left if it would hide the cursor, and can."""
        board, box = self.board, dialog.box
        if board.chart not in plates:
            return dialog
        chart, spots = plates[board.chart].box, self.pictures.last[board.chart].spots
        for y, left, right, spot in spots:
            if spot.place == board.cursor and chart.y + y + 1 >= box.y and chart.x + right >= box.x:
                return dialog._replace(box=box._replace(x=0)) if chart.x + left >= box.width else dialog
        return dialog

    def click(self, name: str, x: int, y: int, again: bool) -> None:
        """At a place inside that plate's edge."""
        if name == "footer" and (key := footer_key(self.footer_keys, x)):
            self.controls.press(key)
        elif name == "dialog" and self.board.dialog and y >= 0:
            self.board.dialog.click_at(x, y)
            self.controls.press(Key(""))
        elif name in PANES and name in self.plates:
            if name == "log":
                self.controls.logbook.click(y, self.plates[name].box.height - FRAME)
            picture = self.pictures.last.get(name)
            self.controls.click(name, picture.spot_at(x, y) if picture else None, again)

    def wheel(self, name: str, dy: int) -> None:
        if name == "dialog":
            self.controls.press(Key("down" if dy > 0 else "up"))
        elif name in PANES:
            self.controls.scroll(name, dy)

    def _header(self, width: int) -> Line:
        board, look = self.board, self.board.look
        if board.past is None:
            return bars.header(board, width)
        words = look.lang("amend.as-it-was", step=board.past) if board.past else look.lang("amend.as-it-began")
        return draw_header(board.view, look, width, highlighted(look, [span(look, f" {words} ", "warning")]))

    def _lend(self, rows: int, size: tuple[int, int]) -> int:
        """The prompt keeps the rows that it has taken until the game moves on, or the map would jump at each step."""
        board, (view, setting, lent) = self.board, self._lent
        now = size, board.chart, board.filled
        lent = max(rows, lent if view is board.view and setting == now else 0)
        self._lent = board.view, now, lent
        return lent

    def _side_view(self, room: Box, boxes: dict[PaneName, Box]) -> Plate | None:
        """Over the log, so that the map stays in sight."""
        board = self.board
        if not board.side_view_shows or (board.dialog and not board.roomy):
            return None
        under = boxes.get("log") or boxes.get("roster") or Box(0, 0, room.width, room.height)
        rows = min(SIDE_VIEW_ROWS, max(under.height, room.height // 2)) - FRAME
        lines = side_view(board, max(1, under.width - FRAME - PADDING), max(1, rows))
        height = len(lines) + FRAME
        box = Box(under.x, room.y + (under.y if board.dialog else room.height - height), under.width, height)
        return Plate(box, lines, board.look.lang("lookout.side-view"), "dialog") if lines else None


def dialog_plate(dialog: Dialog, room: Box, *, beside: bool = False) -> Plate:
    if dialog.bare:
        return Plate(room, dialog.draw(room.width, room.height))
    width = min(dialog.width + FRAME + PADDING, room.width)
    lines = dialog.draw(max(1, width - FRAME - PADDING), max(1, room.height - FRAME))
    height = len(lines) + FRAME
    share = 1 if beside else 2
    box = Box(room.x + (room.width - width) // share, room.y + (room.height - height) // share, width, height)
    return Plate(box, lines, dialog.title, "dialog")


def footer_plate(line: Line, width: int, height: int) -> Plate:
    return Plate(Box(1, height - 1, width - 1, 1), [line])


def footer_key(ends: list[tuple[int, str]], x: int) -> Key | None:
    return next((key_of(key.split()[-1], None) for end, key in ends if x < end), None)
