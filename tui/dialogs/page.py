"""Text to read and scroll: the help, a roll's sum, the briefing."""

from collections.abc import Callable

from tui.dialogs.dialog import Dialog, Hint, Key, span
from tui.draw.picture import Line, Look


class Page(Dialog):
    def __init__(
        self, look: Look, title: str, text: Callable[[int], list[Line]], close: Callable[[], None], width: int = 76
    ) -> None:
        self.look, self.title, self.width = look, title, width
        self._text, self._close = text, close
        self._top = self._rows = 0

    def hints(self) -> list[Hint]:
        return [("up down", "hint.scroll"), ("space", "hint.page"), ("escape", "hint.back")]

    def press(self, key: Key) -> None:
        page, end = self._rows, 1_000_000
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "space": page, "home": -end, "end": end}
        if key.name in steps:
            self._top = max(0, self._top + steps[key.name])
        elif key.name in ("enter", "q", "?"):
            self._close()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = self._text(width)
        if len(lines) <= height:
            return lines
        self._rows = max(1, height - 1)
        self._top = min(self._top, len(lines) - self._rows)
        end = self._top + self._rows
        arrow = self.look.theme.glyph("more-down" if end < len(lines) else "more-up")
        return [*lines[self._top : end], [span(self.look, f"{arrow} {end}/{len(lines)}".rjust(width), "muted")]]
