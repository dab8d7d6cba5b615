"""A Line API widget that shows a panel, and sends the terminal only the rows that have changed."""

from collections.abc import Callable
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget

from tui.draw.lines import shared_start, width_of
from tui.draw.picture import Line
from tui.draw.theme import Theme
from tui.kit.frame import Edged, Panel

KEPT_INKS, KEPT_SEGMENTS = 512, 2048
FEW_ROWS = 16
"""Up to so many changed rows are cut short, to save bytes. A step changes more, and then time matters more."""


class Canvas(Widget):
    ALLOW_SELECT = False
    virtual_size = Reactive(Size(0, 0), repaint=False)  # or each new size would lay out and paint the screen twice

    def __init__(
        self,
        name: str,
        click: Callable[[int, int, bool], None] | None = None,
        wheel: Callable[[int], None] | None = None,
    ) -> None:
        super().__init__(id=name)
        self._click, self._wheel = click, wheel
        self._panel: Panel | None = None
        self._theme: Theme | None = None
        self._edged: Edged | None = None
        self._lines: list[Line] = []
        self._strips: dict[int, Strip] = {}
        self._ink = ink = lru_cache(maxsize=KEPT_INKS)(self._filtered)
        self._inked = lru_cache(maxsize=KEPT_SEGMENTS)(lambda segment: Segment(segment.text, ink(segment.style)))

    def put(self, panel: Panel | None, theme: Theme) -> None:
        """Show the panel, or hide the widget if there is none."""
        if (panel, theme) == (self._panel, self._theme):
            return
        moved = (panel and panel.box, theme) != (self._panel and self._panel.box, self._theme)
        self._edged = panel.edged(theme, self._edged) if panel else None
        before, self._lines = self._lines, self._edged.lines if self._edged else []
        self._panel, self._theme = panel, theme
        if moved:
            self._move()
        else:
            self._refresh_changes(before)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own pass would add borders and padding, at twice the cost of all the rest of a frame."""
        strips = [self._strips.get(y) or self.render_line(y) for y in crop.line_range]
        return [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        if not (self._panel and self._theme and y < len(self._lines)):
            return Strip.blank(self.size.width)
        segments = [self._inked(each) for each in self._lines[y] if each.text]
        self._strips[y] = Strip(segments, self._panel.box.width)
        return self._strips[y]

    def on_click(self, event: events.Click) -> None:
        if self._click and self._panel:
            self._click(*self._panel.inside(event.screen_x, event.screen_y), event.chain > 1)

    def on_mouse_scroll_down(self) -> None:
        if self._wheel:
            self._wheel(1)

    def on_mouse_scroll_up(self) -> None:
        if self._wheel:
            self._wheel(-1)

    def _filtered(self, style: Style | None) -> Style | None:
        """Put a style on the theme's paper, and pass it through the app's filters, such as that of NO_COLOR."""
        assert self._theme
        sample = [Segment(" ", self._theme.paper + style)]
        for each in self.get_line_filters():
            sample = each.apply(sample, self.styles.background)
        return sample[0].style

    def _move(self) -> None:
        self._strips.clear()
        self._ink.cache_clear()
        self._inked.cache_clear()
        self.display = self._panel is not None
        if self._panel:
            x, y, self.styles.width, self.styles.height = self._panel.box
            self.styles.offset = x, y
        self.refresh()

    def _refresh_changes(self, before: list[Line]) -> None:
        rows = [y for y, (old, new) in enumerate(zip(before, self._lines, strict=True)) if old != new]
        for y in rows:
            self._strips.pop(y, None)
        if len(rows) > FEW_ROWS:
            width = width_of(before[0])
            self.refresh(*(Region(0, y, width, 1) for y in rows))
        elif rows:
            self.refresh(*(Region(0, y, _end_of_change(before[y], self._lines[y]), 1) for y in rows))


def _end_of_change(old: Line, new: Line) -> int:
    """Textual writes a line from its start in any case."""
    return width_of(new[: len(new) - shared_start(old[::-1], new[::-1])])
