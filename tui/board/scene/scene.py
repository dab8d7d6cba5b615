"""What stands where on the board, and what a click there means. The GM's app and the seats' frames both show it."""

from typing import Literal

from tui.board.controls.routing import Controls
from tui.board.layout import FAIR_TEXT, LOG_ROWS, Layout, PaneName, arrange
from tui.board.scene.card import card, gist
from tui.board.scene.footer import footer, footer_key, footer_panel
from tui.board.scene.header import click_card, header
from tui.board.scene.pictures import MAPS, PANES, Pictures
from tui.board.scene.prompt import has_lessons, prompt, prompt_panel
from tui.board.scene.viewport import Frame
from tui.draw.card.question import answer_at
from tui.kit.dialog import Dialog, Key
from tui.kit.frame import DIALOG_EDGE, FRAME, Box, Panel, Size

Part = PaneName | Literal["header", "card", "dialog", "prompt", "footer"]
COVERS: tuple[Part, ...] = ("dialog", "card", "prompt")
DRAWING_ORDER: tuple[Part, ...] = ("prompt", "dialog", "card", "header", *PANES, "footer")
"""The prompt takes the rows that it needs, the card stands on it, and the panes show what those leave uncovered."""


class Scene:
    def __init__(self, controls: Controls) -> None:
        self.controls, self.board = controls, controls.board
        self.pictures = Pictures(controls)
        self.footer_keys: list[tuple[int, str]] = []
        self._window, self._keyless = Size(80, 24), False
        self._drawn: dict[Part, Panel | None] = {}
        self.lay_out()

    @property
    def panels(self) -> dict[str, Panel]:
        """A later one covers an earlier one."""
        stack: tuple[Part, ...] = ("header", *self._layout.panes, *COVERS, "footer")
        return {part: panel for part in stack if (panel := self._drawn.get(part))}

    def arrange(self, width: int, height: int, *, keyless: bool = False) -> dict[str, Panel]:
        """Draw every part, as a seat does. The GM's panes each draw their own."""
        self.resize(width, height, keyless=keyless)
        self.lay_out()
        for part in DRAWING_ORDER:
            self.put(part, self.draw(part))
        return self.panels

    def resize(self, width: int, height: int, *, keyless: bool = False) -> None:
        self._window, self._keyless = Size(width, height), keyless

    def lay_out(self) -> None:
        self._layout = self._fit(*self._window, keyless=self._keyless)

    def room(self, part: Part) -> object:
        """Return what a part's panel depends on, besides the model's values."""
        if part in PANES:
            return self.frame(part)
        if part in ("card", "dialog"):
            return self._layout, self._prompt_box
        return self._layout if part in ("prompt", "header") else self._window

    def draw(self, part: Part) -> Panel | None:
        """Return None for a part that has no place on the screen."""
        board, layout, (width, height) = self.board, self._layout, self._window
        is_open = board.panes.card_open or (board.panes.side_view and board.order.along_a_line)
        has_card = bool(is_open or board.dialog or not layout.gist_only)
        match part:
            case "header":
                return header(board, width)
            case "prompt":
                return self._prompt(layout, has_card=has_card)
            case "dialog":
                return _dialog(board.dialog, layout, self._prompt_box) if board.dialog else None
            case "card":
                return self._card(layout, self._prompt_box, is_open=is_open) if has_card and not board.dialog else None
            case "footer" if self._keyless:
                return None
            case "footer":
                hints, self.footer_keys = footer(self.controls, width - 1)
                return footer_panel(hints, width, height)
        frame = self.frame(part)
        return self.pictures.draw(part, frame) if frame else None

    def put(self, part: Part, panel: Panel | None) -> None:
        self._drawn[part] = panel

    def click(self, name: str, x: int, y: int, again: bool) -> None:
        """The place is counted from inside the edge of the panel that is named."""
        if name == "footer" and (key := footer_key(self.footer_keys, x)):
            self.controls.press(key)
        elif name == "header" and y:
            click_card(self.controls, self._window.width, x, again)
        elif name == "dialog" and self.board.dialog and y >= 0:
            self.board.dialog.click_at(x, y)
            self.controls.press(Key(""))
        elif not again and (answer := self._answer_at(name, x, y)):  # A double click must not answer two questions.
            self.controls.answers.give(answer)
            self.controls.press(Key(""))
        elif name in PANES and name in self.panels:
            if name == "log":
                self.controls.logbook.click(y, len(self.panels[name].lines))
            self.controls.click(name, self.pictures.viewports[name].picture.spot_at(x, y), again)

    def wheel(self, name: str, dy: int) -> None:
        if name == "dialog":
            self.controls.press(Key("down" if dy > 0 else "up"))
        elif name in PANES:
            self.controls.scroll(name, dy)

    def _answer_at(self, name: str, x: int, y: int) -> str | None:
        lines = self.panels[name].lines if name in self.panels and self.board.is_asked else []
        return answer_at(lines[y], x) if 0 <= y < len(lines) else None

    def drag(self, name: str, dx: int, dy: int) -> None:
        """A finger moves the grid along with the cursor, where a wheel moves it only once the cursor is at its edge."""
        if name == "grid":
            self.pictures.viewports["grid"].shift(dx, dy)
        if name in PANES and name in MAPS:
            self.controls.scroll(name, dy, dx)
        elif dy:
            self.wheel(name, dy)

    def _fit(self, width: int, height: int, *, keyless: bool) -> Layout:
        """A `keyless` screen gives the panes the footer's row, and the prompt's too unless that holds the gist."""
        ground, panes, lessons = self.pictures.ground(), self.board.panes, has_lessons(self.board)

        def within(rows: int) -> Layout:
            return arrange(Size(width, rows), ground, panes.in_use, filled=panes.filled, lessons=lessons)

        usual = within(height + keyless)
        if not keyless or usual.gist_only:
            return usual
        full = within(height + 1 + usual.prompt.height)._replace(prompt=Box(0, height, width, 0))
        log = full.panes["log"]
        if self.board.seat.watches and full.card.height > log.height >= LOG_ROWS:
            # A spectator has no order in hand, so the log is the better use of the taller place.
            return full._replace(panes=full.panes | {"log": full.card}, card=log, open_card=log)
        return full

    @property
    def _prompt_box(self) -> Box:
        return drawn.box if (drawn := self._drawn.get("prompt")) else self._layout.prompt

    def frame(self, pane: PaneName) -> Frame | None:
        layout, pictures = self._layout, self.pictures
        if not (box := layout.panes.get(pane)):
            return None
        in_use, is_first = pane == self.board.panes.in_use and not self.board.dialog, pane == next(iter(layout.panes))
        panel = Panel(
            box,
            [],
            pictures.title(pane),
            "in-use" if in_use else "framed",
            aside=pictures.others(layout.panes, with_card=layout.gist_only) if is_first else "",
            open_below=is_first and layout.gist_only and len(layout.panes) > 1,
            padded=pane == "log" and box.width >= FAIR_TEXT,
        )
        covers = [cover.box for part in COVERS if (cover := self._drawn.get(part))]
        uncovered = [each.y - box.y - 1 for each in covers if each.overlaps(box) and each.x <= box.x]
        return Frame(panel, in_sight=min([panel.rows, *uncovered]))

    def _prompt(self, layout: Layout, *, has_card: bool) -> Panel:
        """More lines than it has rows for cover the foot of the panes. If the log is out of sight, it has the news."""
        box, width = layout.prompt, max(1, layout.prompt.width - FRAME)
        lines = prompt(self.controls, width, [] if has_card else gist(self.controls, width))
        hides_log = layout.gist_only and has_card
        if hides_log or "log" not in layout.panes:
            lines = self.pictures.news(width) + lines
        least = 1 if hides_log else box.height
        return prompt_panel(lines, box.raised(min(max(len(lines), least), box.bottom - 1)))

    def _card(self, layout: Layout, prompt_box: Box, *, is_open: bool) -> Panel:
        board = self.board
        least, most = _card_boxes(layout, prompt_box)
        most = most if is_open else least
        title, lines = card(self.controls, max(1, most.width - DIALOG_EDGE), max(1, most.height - FRAME))
        box = most.raised(min(most.height, max(least.height, len(lines) + FRAME)))
        return Panel(box, lines, title, "dialog" if is_open or board.is_asked or board.proposal else "card")


def _dialog(dialog: Dialog, layout: Layout, prompt_box: Box) -> Panel:
    """It stands in the card's place, and takes as much of the open card's as it needs. A long page may take more."""
    room = Box(0, 1, prompt_box.width, prompt_box.y - 1)
    if dialog.bare:
        return Panel(room, dialog.draw(room.width, room.height))
    least, most = _card_boxes(layout, prompt_box)
    if dialog.long:
        _, most = room.split(max(0, room.width - max(least.width, dialog.width + DIALOG_EDGE)))
    lines = dialog.draw(max(1, most.width - DIALOG_EDGE), max(1, most.height - FRAME))
    return Panel(most.raised(max(most.bottom - least.y, len(lines) + FRAME)), lines, dialog.title, "dialog")


def _card_boxes(layout: Layout, prompt_box: Box) -> tuple[Box, Box]:
    """Return the least and the most that the card takes. Where it had only a gist, it reaches down to the prompt."""
    if not layout.gist_only:
        return layout.card, layout.open_card
    least, most = (each._replace(height=max(0, prompt_box.y - each.y)) for each in (layout.card, layout.open_card))
    return least, most
