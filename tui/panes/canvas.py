"""The one kind of widget that the board needs: lines of span text, of which only what changed is sent."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tui.draw.picture import Line
from tui.layout import FOLDED, Box
from tui.panes.scene import Edge, Plate


class Canvas(Widget):
    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Canvas {
        position: absolute;
        display: none;
        &.framed { border: $frame $frame-color; border-title-color: $muted; }
        &.in-use { border: $frame $accent; border-title-color: $accent; border-title-style: bold; }
        &.framed.folded { border-left: none; border-right: none; border-bottom: none; }
        &.dialog { layer: dialog; }
        &.padded { padding: 0 1; }
    }
    """

    def __init__(
        self,
        name: str,
        classes: str = "",
        click: Callable[[int, int, bool], None] | None = None,
        wheel: Callable[[int], None] | None = None,
    ) -> None:
        super().__init__(id=name, classes=classes)
        self._click, self._wheel = click, wheel
        self._box: Box | None = None
        self._caption = ""
        self._edge: Edge = "none"
        self._lines: list[Line] = []

    def put(self, plate: Plate | None) -> None:
        if plate:
            self.place(plate.box, plate.title)
            self.show(plate.lines)
            if plate.edge != self._edge:
                self._edge = plate.edge
                self.set_class(plate.edge in ("in-use", "dialog"), "in-use")
                self.set_class(plate.edge == "dialog", "padded")
        else:
            self.place(None)

    def place(self, box: Box | None, title: str = "") -> None:
        """With no box it is hidden."""
        if title != self._caption:
            # Content is not markup, so a map called `[/]` is harmless.
            self._caption, self.border_title = title, Content(title)
        if box != self._box:
            self._box, self.display = box, box is not None
            if box:
                self.set_class(box.height == FOLDED, "folded")
                self.styles.offset, self.styles.width, self.styles.height = (box.x, box.y), box.width, box.height

    def show(self, lines: list[Line]) -> None:
        old, self._lines = self._lines, lines
        for y in range(max(len(old), len(lines))):
            before, after = (each[y] if y < len(each) else [] for each in (old, lines))
            if before != after:
                left, right = _changed(before, after)
                self.refresh(Region(left, y, right - left, 1))

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        return Strip(line).adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        if self._click:
            at = event.get_content_offset_capture(self)
            self._click(at.x, at.y, event.chain > 1)

    def on_mouse_scroll_down(self) -> None:
        if self._wheel:
            self._wheel(1)

    def on_mouse_scroll_up(self) -> None:
        if self._wheel:
            self._wheel(-1)


def _changed(before: Line, after: Line) -> tuple[int, int]:
    """The columns between the segments that two lines share at their ends."""
    widths = Segment.get_line_length(before), Segment.get_line_length(after)
    if widths[0] != widths[1]:
        return _shared(before, after), max(widths)
    return _shared(before, after), widths[0] - _shared(before[::-1], after[::-1])


def _shared(one: Line, other: Line) -> int:
    width = 0
    for mine, theirs in zip(one, other, strict=False):
        if mine != theirs:
            break
        width += mine.cell_length
    return width
