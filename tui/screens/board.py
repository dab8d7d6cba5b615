"""The board: four panes and their bars, repainted whenever the model changes."""

from functools import partial

from textual.app import ComposeResult

from core.views.shapes import View
from tui import bars
from tui.controls import Controls
from tui.dialogs.dialog import Key
from tui.layout import FRAME, Box, PaneName, arrange
from tui.panes.canvas import Canvas
from tui.panes.pictures import PANES, Pictures
from tui.screens.stage import PADDING, Stage
from tui.side_view import side_view

WATCH_FILE_SECONDS = 1
SIDE_VIEW_ROWS = 18


class BoardScreen(Stage):
    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls, self.board = controls, controls.board
        self.pictures = Pictures(controls)
        self._lent: tuple[View | None, tuple[object, ...], int] = None, (), 0
        self.header_canvas = Canvas("header")
        self.prompt_canvas = Canvas("prompt")
        self.side_canvas = Canvas("side", "in-use dialog")
        self.panes = {
            pane: Canvas(pane, "framed", partial(self._click_pane, pane), partial(controls.scroll, pane))
            for pane in PANES
        }

    def compose(self) -> ComposeResult:
        yield from (self.header_canvas, *self.panes.values(), self.prompt_canvas, self.footer_canvas)
        yield from (self.side_canvas, self.dialog_canvas)

    def on_mount(self) -> None:
        self.board.watch(self.paint)
        self.set_interval(WATCH_FILE_SECONDS, self.board.poll)

    def press(self, key: Key) -> None:
        self.controls.press(key)

    def paint(self) -> None:
        board, (width, height) = self.board, self.app.size
        room = Box(0, 1, width, max(FRAME + 1, height - bars.PROMPT_LINES - 2))
        self.header_canvas.place(Box(0, 0, width, 1))
        self.header_canvas.show([bars.header(board, width)])

        prompt = [[bars.MARGIN, *line] for line in bars.prompt(self.controls, max(1, width - 2))]
        lent = self._lend(len(prompt) - bars.PROMPT_LINES)
        prompt += [[]] * (bars.PROMPT_LINES + lent - len(prompt))

        needs = self.pictures.needs()
        boxes = arrange(room[2:], board.pane, board.chart, board.companion, needs, board.filled, lent)
        for pane, canvas in self.panes.items():
            box = boxes.get(pane)
            canvas.place(box and box._replace(y=box.y + room.y), self.pictures.title(pane))
            canvas.set_class(pane == board.pane, "in-use")
            if box:
                canvas.show(self.pictures.draw(pane, max(1, box.width - FRAME), max(1, box.height - FRAME)).lines)

        self.prompt_canvas.place(Box(0, height - 1 - len(prompt), width, len(prompt)))
        self.prompt_canvas.show(prompt)
        self.paint_footer(*bars.footer(self.controls, width - 1))
        room = room._replace(height=max(FRAME + 1, height - len(prompt) - 2))
        board.roomy = len(boxes) == len(PANES)
        self._paint_side_view(room, boxes)
        self.paint_dialog(board.dialog, room, beside=bool(board.dialog and board.dialog.beside_map))

    def _lend(self, rows: int) -> int:
        """The prompt keeps the rows that it has taken until the game moves on, or the map would jump at each step."""
        board, (view, setting, lent) = self.board, self._lent
        now = self.app.size, board.chart, board.filled
        lent = max(rows, lent if view is board.view and setting == now else 0)
        self._lent = board.view, now, lent
        return lent

    def _paint_side_view(self, room: Box, boxes: dict[PaneName, Box]) -> None:
        """Over the log, so that the map stays in sight."""
        board = self.board
        under = boxes.get("log") or boxes.get("roster") or Box(0, 0, room.width, room.height)
        shows = board.side_view_shows and (board.roomy or not board.dialog)
        rows = min(SIDE_VIEW_ROWS, max(under.height, room.height // 2)) - FRAME
        lines = side_view(board, max(1, under.width - FRAME - PADDING), max(1, rows)) if shows else []
        height = len(lines) + FRAME
        y = room.y + (under.y if board.dialog else room.height - height)
        self.side_canvas.place(
            Box(under.x, y, under.width, height) if lines else None, board.look.lang("lookout.side-view")
        )
        if lines:
            self.side_canvas.show(lines)

    def _click_pane(self, pane: PaneName, x: int, y: int, again: bool) -> None:
        if pane == "log":
            self.controls.logbook.click(y, self.panes[pane].size.height)
        picture = self.pictures.last.get(pane)
        self.controls.click(pane, picture.spot_at(x, y) if picture else None, again)
