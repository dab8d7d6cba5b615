"""The board: a canvas for each plate of the scene, repainted whenever the model changes."""

from functools import partial

from textual.app import ComposeResult

from tui.controls import Controls
from tui.dialogs.dialog import Key
from tui.panes.canvas import Canvas
from tui.panes.pictures import PANES
from tui.panes.scene import Scene
from tui.screens.stage import Stage

WATCH_FILE_SECONDS = 1


class BoardScreen(Stage):
    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self.controls, self.board = controls, controls.board
        self.scene = scene = Scene(controls)
        self.prompt_canvas = Canvas("prompt")
        self.canvases: dict[str, Canvas] = {
            "header": Canvas("header"),
            **{pane: Canvas(pane, "framed", partial(scene.click, pane), partial(scene.wheel, pane)) for pane in PANES},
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

    def press(self, key: Key) -> None:
        self.controls.press(key)

    def paint(self) -> None:
        plates = self.scene.arrange(*self.app.size)
        self._dialog, self._footer_keys = self.board.dialog, self.scene.footer_keys
        for name, canvas in self.canvases.items():
            canvas.put(plates.get(name))
