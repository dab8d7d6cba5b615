"""A screen of canvases, with a footer and room for a dialog."""

from abc import abstractmethod

from textual.screen import Screen

from tui.dialogs.dialog import Dialog, Key
from tui.draw.picture import Line
from tui.keyboard import key_of
from tui.layout import FRAME, Box
from tui.panes.canvas import Canvas

PADDING = 2


class Stage(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = "Stage { layers: base dialog; overflow: hidden; }"

    def __init__(self) -> None:
        super().__init__()
        self.dialog_canvas = Canvas("dialog", "in-use dialog", self._click_dialog, self._wheel_dialog)
        self.footer_canvas = Canvas("footer", click=self._click_footer)
        self._dialog: Dialog | None = None
        self._footer_keys: list[tuple[int, str]] = []

    @abstractmethod
    def press(self, key: Key) -> None: ...

    @abstractmethod
    def paint(self) -> None: ...

    def on_mount(self) -> None:
        self.paint()

    def on_resize(self) -> None:
        self.paint()

    def paint_footer(self, line: Line, keys: list[tuple[int, str]]) -> None:
        width, height = self.app.size
        self._footer_keys = keys
        self.footer_canvas.place(Box(1, height - 1, width - 1, 1))
        self.footer_canvas.show([line])

    def paint_dialog(self, dialog: Dialog | None, room: Box, beside: bool = False) -> None:
        self._dialog = dialog
        if not dialog:
            self.dialog_canvas.place(None)
            return
        width = min(dialog.width + FRAME + PADDING, room.width)
        lines = dialog.draw(max(1, width - FRAME - PADDING), max(1, room.height - FRAME))
        height = len(lines) + FRAME
        share = 1 if beside else 2
        box = Box(room.x + (room.width - width) // share, room.y + (room.height - height) // share, width, height)
        self.dialog_canvas.place(box, dialog.title)
        self.dialog_canvas.show(lines)

    def _click_footer(self, x: int, y: int, again: bool) -> None:
        if key := next((key for end, key in self._footer_keys if x < end), None):
            self.press(key_of(key.split()[-1], None))

    def _click_dialog(self, x: int, y: int, again: bool) -> None:
        if self._dialog and y >= 0:
            self._dialog.click_at(x, y)
            self.press(Key(""))

    def _wheel_dialog(self, dy: int) -> None:
        self.press(Key("down" if dy > 0 else "up"))
