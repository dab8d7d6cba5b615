"""The board: four panes and their bars, repainted whenever the model changes."""

from functools import partial

from textual.app import ComposeResult

from tui import bars
from tui.controls import Controls
from tui.dialogs.dialog import Key
from tui.layout import FRAME, Box, PaneName, arrange
from tui.panes.canvas import Canvas
from tui.panes.pictures import PANES, Pictures
from tui.screens.stage import Stage

WATCH_FILE_SECONDS = 1


class BoardScreen(Stage):
    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls, self.board = controls, controls.board
        self.pictures = Pictures(controls)
        self.header_canvas = Canvas("header")
        self.prompt_canvas = Canvas("prompt")
        self.panes = {
            pane: Canvas(pane, "framed", partial(self._click_pane, pane), partial(controls.scroll, pane))
            for pane in PANES
        }

    def compose(self) -> ComposeResult:
        yield from (self.header_canvas, *self.panes.values(), self.prompt_canvas, self.footer_canvas)
        yield self.dialog_canvas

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

        needs = self.pictures.needs()
        boxes = arrange(room[2:], board.pane, board.chart, board.companion, needs, board.filled)
        for pane, canvas in self.panes.items():
            box = boxes.get(pane)
            canvas.place(box and box._replace(y=box.y + room.y), self.pictures.title(pane))
            canvas.set_class(pane == board.pane, "in-use")
            if box:
                canvas.show(self.pictures.draw(pane, max(1, box.width - FRAME), max(1, box.height - FRAME)).lines)

        # A long prompt lies over the panes' last lines, so that they do not jump.
        prompt = [[bars.MARGIN, *line] for line in bars.prompt(self.controls, max(1, width - 2))]
        self.prompt_canvas.place(Box(0, height - 1 - len(prompt), width, len(prompt)))
        self.prompt_canvas.show(prompt)
        self.paint_footer(*bars.footer(self.controls, width - 1))
        self.paint_dialog(board.dialog, room, beside=bool(board.dialog and board.dialog.beside_map))

    def _click_pane(self, pane: PaneName, x: int, y: int, again: bool) -> None:
        if pane == "log":
            self.controls.logbook.click(y, self.panes[pane].size.height)
        picture = self.pictures.last.get(pane)
        self.controls.click(pane, picture.spot_at(x, y) if picture else None, again)
