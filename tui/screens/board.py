"""The board: a canvas for each plate of the scene, repainted whenever the model changes."""

from functools import partial

from textual.app import ComposeResult

from tui.controls.keys import Controls
from tui.dialogs.dialog import Key
from tui.panes.canvas import Canvas
from tui.panes.pictures import PANES
from tui.panes.scene import Scene
from tui.screens.stage import Stage

WATCH_FILE_SECONDS = 1
WATCH_DIALOG_SECONDS = 0.2


class BoardScreen(Stage):
    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls, self.board = controls, controls.board
        self.scene = scene = Scene(controls)
        self._pressing = self._owed = False
        self.prompt_canvas = Canvas("prompt")
        self.canvases: dict[str, Canvas] = {
            "header": Canvas("header"),
            **{pane: Canvas(pane, "", partial(scene.click, pane), partial(scene.wheel, pane)) for pane in PANES},
            "prompt": self.prompt_canvas,
            "footer": self.footer_canvas,
            "side": Canvas("side", "dialog"),
            "dialog": self.dialog_canvas,
        }

    def compose(self) -> ComposeResult:
        yield from self.canvases.values()

    def on_mount(self) -> None:
        self.board.watch(self.paint)
        self.set_interval(WATCH_FILE_SECONDS, self.board.poll)
        self.set_interval(WATCH_DIALOG_SECONDS, self._follow_dialog)

    def press(self, key: Key) -> None:
        """An order changes the model more than once, and only the last of it is worth painting."""
        self._pressing = True
        try:
            self.controls.press(key)
        finally:
            self._pressing = False
        if self._owed:
            self.paint()

    def paint(self) -> None:
        self._owed = self._pressing
        if self._owed:
            return
        plates = self.scene.arrange(*self.app.size)
        self._dialog, self._footer_keys = self.board.dialog, self.scene.footer_keys
        for name, canvas in self.canvases.items():
            canvas.put(plates.get(name), self.board.look.theme)

    def _follow_dialog(self) -> None:
        if self.board.dialog and self.board.dialog.has_moved():
            self.paint()
