"""A list to pick from. What cannot be picked is greyed, and says why."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.cells import cell_len

from core.words import fold
from tui.dialogs.dialog import Dialog, Hint, Key, fitted, highlighted, span, window_top
from tui.dialogs.editor import Editor
from tui.draw.lines import wrap
from tui.draw.picture import Line, Look

ABOUT_LINES = 3
_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "pageup": -8, "pagedown": 8}


@dataclass
class Item:
    label: str
    pick: Callable[[], None]
    key: str = ""
    note: str = ""  # beside the label
    about: str = ""  # under the list, while the item is pointed at
    greyed: bool = False
    alias: str = ""  # another word that the search knows it by
    adjust: Callable[[], None] | None = None  # opens its options
    group: str = ""  # named beside the first of a run of items


class Menu(Dialog):
    width = 76

    def __init__(self, look: Look, title: str, items: list[Item], *, search: bool = False) -> None:
        self.look, self.title, self.items = look, title, items
        self.search = Editor() if search else None
        self.about_lines = ABOUT_LINES
        self.at = self._top = 0

    @property
    def shown(self) -> list[Item]:
        wanted = fold(self.search.text).strip() if self.search else ""
        named = [item for item in self.items if wanted in fold(f"{item.label} {item.alias}")]
        named.sort(key=lambda item: not (fold(item.label).startswith(wanted) or item.alias.startswith(wanted)))
        return named + [item for item in self.items if wanted in fold(item.about) and item not in named]

    def hints(self) -> list[Hint]:
        adjustable = any(item.adjust for item in self.shown[self.at : self.at + 1])
        return [("enter", "hint.pick"), *[("right", "control.options")] * adjustable, ("escape", "hint.back")]

    def press(self, key: Key) -> None:
        shown = self.shown
        if key.name in _STEPS and shown:
            step = _STEPS[key.name]
            self.at = (self.at + step) % len(shown) if abs(step) == 1 else min(max(self.at + step, 0), len(shown) - 1)
        elif key.name == "enter" and shown:
            shown[self.at].pick()
        elif key.name == "right" and shown and (adjust := shown[self.at].adjust):
            adjust()
        elif self.search:
            self.search.press(key)
            self.at = 0
        elif keyed := next((item for item in shown if item.key == key.name), None):
            keyed.pick()

    def click(self, y: int) -> None:
        row = self._top + y - bool(self.search)
        if row in range(self._top, min(self._top + self._rows, len(self.shown))):
            self.shown[row].pick()

    def draw(self, width: int, height: int) -> list[Line]:
        look, shown = self.look, self.shown
        lines = [[span(look, "/ ", "key"), *self.search.draw(look, width - 2)]] if self.search else []
        about = (
            min(self.about_lines, max(height // 3, height - len(self.items) - 2))
            if any(item.about for item in self.items)
            else 0
        )
        self._rows = max(1, min(len(self.items), height - len(lines) - about - bool(about)))
        self._top = window_top(self._top, self.at, len(shown), self._rows)
        labels = min(max((cell_len(item.label) for item in self.items), default=0), width * 2 // 3)
        groups = 0 if self.search else max((cell_len(item.group) + 1 for item in self.items if item.group), default=0)
        rows = [
            self._heading(shown, n, groups) + self._row(shown[n], n == self.at, labels, width - groups)
            for n in range(len(shown))[self._top :][: self._rows]
        ]
        lines += rows + [[]] * (self._rows - len(rows))
        if about:
            more = f" {look.theme.glyph('more-down')} " if self._top + self._rows < len(shown) else ""
            rule = look.theme.glyph("lines")[2] * (width - len(more))
            lines.append([span(look, rule, "faint"), span(look, more, "muted")])
            item = shown[self.at] if shown else None
            text = wrap([span(look, item.about, "warning" if item.greyed else "muted")], width) if item else []
            lines += (text + [[]] * about)[:about]
        return lines

    def _heading(self, shown: list[Item], n: int, width: int) -> Line:
        first = n == self._top or shown[n].group != shown[n - 1].group
        return fitted(self.look, [span(self.look, shown[n].group * first, "title")], width) if width else []

    def _row(self, item: Item, pointed: bool, labels: int, width: int) -> Line:
        look = self.look
        line = [
            span(look, look.theme.glyph("selected") if pointed else " ", "accent"),
            *fitted(look, [span(look, item.key, "muted" if item.greyed else "key")], 2),
            *fitted(look, [span(look, item.label, "muted" if item.greyed else "text")], labels + 2),
            span(look, item.note, "muted"),
        ]
        return highlighted(look, fitted(look, line, width)) if pointed else fitted(look, line, width)
