"""An earlier step's command, open for editing, with what would come out otherwise."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from core.gm.talk import differ_only_in_talk
from core.model.errors import Refusal
from core.model.events import Entry
from core.model.phrase import Phrase, say
from core.session.rewind import differences
from core.session.rewind.amend import OtherRules
from tui.board.model import Board
from tui.board.working import Background
from tui.draw.lines import wrap
from tui.draw.picture import Line
from tui.kit.dialog import Dialog, Hint, Key, fitted, span
from tui.kit.line_editor import Editor
from tui.kit.lists import Scroll, block
from tui.kit.menu import Item, Menu

MOST_LISTED = 200
MOST_REPLAYED_LIVE = 20
"""A step further back than this is played again only when Enter asks, or typing would lag."""
_SCROLLS = ("up", "down", "pageup", "pagedown")

Row = tuple[Phrase, str]
_PRESENT_RULES: Row = say("amend.present-rules"), "warning"


class Amend(Dialog):
    width, long = 90, True

    def __init__(self, board: Board, entry: Entry) -> None:
        assert board.session and board.session.game.save
        self.board, self.session, self.entry = board, board.session, entry
        self.title = board.look.lang("amend.title", step=entry.step)
        self.editor = Editor(entry.command)
        self._near = board.session.game.save.step - entry.step <= MOST_REPLAYED_LIVE
        self._asked_for = ""
        self._shown_for, self._shown = ("", self.session.game), list[Row]()
        self._background = Background[list[Row]](board)
        self._scroll = Scroll()

    @property
    def line(self) -> str:
        return f"amend {self.entry.step} {self.editor.text.strip()}".rstrip()

    @property
    def _is_wanted(self) -> bool:
        return self._near or self._asked_for == self.line

    def hints(self) -> list[Hint]:
        enter = "control.confirm" if self._is_wanted else "amend.show"
        return [("enter", enter), ("ctrl+u", "amend.drop"), ("up down", "hint.scroll"), ("escape", "hint.back")]

    def press(self, key: Key) -> None:
        if key.name in _SCROLLS:
            self._scroll.press(key)
        elif key.name != "enter":
            self.editor.press(key)
        elif not self._is_wanted:
            self._asked_for = self.line
        else:
            self._background.drop()
            # The GM forces only what he has been shown.
            is_warned = self._shown_for[0] == self.line and _PRESENT_RULES in self._shown
            if self.board.give(f"force {self.line}" if is_warned else self.line, on_the_past=True):
                self.board.close_dialog()

    def draw(self, width: int, height: int) -> list[Line]:
        look, rows = self.board.look, self._rows()
        body = [line for phrase, role in rows for line in wrap([span(look, look.lang.word(phrase), role)], width, 2)]
        room = max(1, height - 3)
        shown = [body[n] for n in self._scroll.show(len(body), room)]
        was = look.lang("amend.was", command=self.entry.command or say("session.an-edit"))
        head = [
            fitted(look, [span(look, was, "muted")], width),
            [span(look, ": ", "key"), *self.editor.draw(look, width - 2)],
            self._scroll.rule(look, width),
        ]
        return (head + block(look, shown, width, room))[:height]

    def close(self) -> None:
        self._background.drop()

    def _rows(self) -> list[Row]:
        if not self._is_wanted:
            return [(say("amend.press-enter"), "muted")]
        line, game = self.line, self.session.game
        if self._shown_for[0] != line or not differ_only_in_talk(self._shown_for[1], game):
            if self.board.is_waiting:
                return []
            if not (rows := self._background.get(line, game, partial(self._foresee, line, self.editor.text.strip()))):
                return []
            self._shown_for, self._shown, self._scroll = (line, game), rows, Scroll()
        return self._shown

    def _foresee(self, line: str, command: str) -> list[Row]:
        try:
            amendment = self.session.preview_amendment(line)
        except OtherRules:
            return [_PRESENT_RULES, *self._foresee(f"force {line}", command)]
        except Refusal as refusal:
            return [(refusal.phrase, "warning")]
        rows = [] if command else [(say("amend.would-drop"), "warning")]
        for outcome in differences.outcomes(amendment):
            rows.append((say("amend.outcome", step=outcome.step, command=outcome.command), "title"))
            rows += [(say("amend.gained", what=each), "good") for each in outcome.gained]
            rows += [(say("amend.lost", what=each), "bad") for each in outcome.lost]
        if state := differences.in_the_game(self.session.game, amendment):
            rows += [(say("amend.in-the-game"), "title"), *((each, "text") for each in state)]
        return rows or [(say("amend.same"), "muted")]


def open_step(board: Board, step: int) -> None:
    assert board.session
    entries = (each for each in _commands(board) if each.step <= step)
    if (entry := next(entries, None)) and entry.step == step:
        board.show_dialog(Amend(board, entry))
    else:
        board.notify(say("amend.point-at-a-step"))


def open_steps(board: Board) -> None:
    """List the latest steps, to pick one from."""
    items = [
        Item(f"{each.step} {each.command or board.look.lang('session.an-edit')}", partial(open_step, board, each.step))
        for each in islice(_commands(board), MOST_LISTED)
    ]
    if items:
        board.show_dialog(Menu(board.look, board.look.lang("verb.amend"), items, search=True))
    else:
        board.notify(say("amend.no-steps"))


def _commands(board: Board) -> Iterator[Entry]:
    return board.session.story.steps() if board.session else iter(())
