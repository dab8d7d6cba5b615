"""All who may fire, as a list to tick (G16, G17)."""

from collections.abc import Callable

from core.model.phrase import Name
from tui.dialogs.dialog import Dialog, Hint, Key, fitted, highlighted, span, window_top
from tui.draw.picture import Line
from tui.state import Board


class Volley(Dialog):
    width = 40
    beside_map = True

    def __init__(self, board: Board, who: str, figures: list[str], type_it: Callable[[], None]) -> None:
        self.board, self.who, self.figures = board, who, figures
        self.title = board.look.lang("lookout.who-fires")
        self._type_it = type_it
        self.firing = set(figures)
        self.at = self._top = 0

    def stands(self) -> bool:
        asked = self.board.view.question
        return bool(asked and asked.who == self.who) and all(key in self.board.view.figures for key in self.figures)

    def hints(self) -> list[Hint]:
        return [
            ("enter", "control.confirm"),
            ("space", "hint.toggle"),
            ("o", "control.other-words"),
            ("escape", "hint.back"),
        ]

    def press(self, key: Key) -> None:
        if key.name in ("up", "down", "tab"):
            self.at = (self.at + (-1 if key.name == "up" else 1)) % len(self.figures)
        elif key.name == "space":
            self.firing ^= {self.figures[self.at]}
        elif key.name == "o":
            self._type_it()
        elif key.name == "enter":
            firing = [each for each in self.figures if each in self.firing]
            answer = "yes" if firing == self.figures else " ".join(["only", *firing]) if firing else "no"
            self.board.close_dialog()
            self.board.give(f"answer {self.who} fire {answer}")

    def click(self, y: int) -> None:
        if self._top + y < len(self.figures):
            self.at = self._top + y
            self.press(Key("space"))

    def draw(self, width: int, height: int) -> list[Line]:
        self._top = window_top(self._top, self.at, len(self.figures), height)
        return [self._row(n, width) for n in range(len(self.figures))[self._top :][:height]]

    def _row(self, n: int, width: int) -> Line:
        look, key = self.board.look, self.figures[n]
        figure = self.board.view.figures[key]
        line = [
            span(look, look.theme.glyph("selected") if n == self.at else " ", "accent"),
            span(look, "[x] " if key in self.firing else "[ ] ", "key"),
            span(look, figure.name),
            span(look, f"  {figure.at}", "muted"),
        ]
        return highlighted(look, fitted(look, line, width)) if n == self.at else fitted(look, line, width)


def volley(board: Board, type_it: Callable[[], None]) -> Volley | None:
    """If the open question is which of several figures fire."""
    save = (board.session.game if board.session else board.game).save
    if not save or not save.pending or (asked := save.pending.question).kind != "fire":
        return None
    listed = asked.prompt.args.get("figures")
    named = [each.id for each in listed if isinstance(each, Name)] if isinstance(listed, list) else []
    figures = [key for key in named if key in board.view.figures]
    return Volley(board, asked.who, figures, type_it) if len(figures) > 1 else None
