"""The GM's table: who is there, and each seat's invitation."""

from collections.abc import Callable

from core.model.phrase import say
from core.table.seats import seats
from tui.dialogs.dialog import Dialog, Hint, Key, fitted, highlighted, span, window_top
from tui.draw.lines import wrap
from tui.draw.picture import Line
from tui.presence import Presence
from tui.state import Board


class TableDialog(Dialog):
    """No invitation is on the screen until it is asked for, since the screen may be shared."""

    width = 76

    def __init__(self, board: Board, hosting: Presence, copy: Callable[[str], None]) -> None:
        self.board, self.hosting, self.copy = board, hosting, copy
        self.title = board.look.lang("desk.table")
        self.at = self._top = 0
        self._renewing = False  # it takes a second press, for the old invitation cannot be had back

    @property
    def seats(self) -> list[str]:
        """The players first, and the GM's own last, where it is not copied by mistake."""
        assert self.board.session
        found = seats(self.board.session.game).values()
        return [seat.id for seat in sorted(found, key=lambda seat: (seat.is_gm, seat.watches))]

    @property
    def seat(self) -> str:
        return self.seats[min(self.at, len(self.seats) - 1)]

    def hints(self) -> list[Hint]:
        keys = [("enter", "desk.show"), ("c", "desk.copy"), ("d", "desk.drop"), ("r", "desk.renew")]
        return [*keys, ("escape", "hint.back")]

    def press(self, key: Key) -> None:
        board, seat, sure = self.board, self.seat, self._renewing
        self._renewing = False
        if key.name in ("up", "down", "tab"):
            self.at = (self.at + (-1 if key.name == "up" else 1)) % len(self.seats)
        elif key.name == "enter":
            board.dialog = Invitation(self)
        elif key.name == "c":
            self.copy_invitation()
        elif key.name == "d":
            self.hosting.table.drop(seat)
            board.notice = say("desk.dropped", seat=seat)
        elif key.name == "r" and sure:
            self.hosting.renew(seat)
            board.notice = say("desk.renewed", seat=seat)
        elif key.name == "r":
            self._renewing, board.notice = True, say("desk.renew-sure", seat=seat)

    def copy_invitation(self) -> None:
        self.copy("\n".join(self.hosting.invitation_lines(self.seat)))
        self.board.notice = say("desk.copied", seat=self.seat)

    def click(self, y: int) -> None:
        if self._top + y < len(self.seats):
            self.at = self._top + y

    def draw(self, width: int, height: int) -> list[Line]:
        look, listed, present = self.board.look, self.seats, self.hosting.table.present()
        key = wrap([span(look, look.lang("desk.host-key", key=self.hosting.fingerprint), "muted")], width)
        rows = max(1, height - len(key) - 1)
        self._top = window_top(self._top, self.at, len(listed), rows)
        return [*(self._row(seat, present.get(seat, 0), width) for seat in listed[self._top :][:rows]), [], *key][
            :height
        ]

    def _row(self, seat: str, here: int, width: int) -> Line:
        look, pointed = self.board.look, seat == self.seat
        line = [
            span(look, look.theme.glyph("selected") if pointed else " ", "accent"),
            *fitted(
                look, [span(look, f" {seat}", "key"), span(look, f"  {self._about(seat)}", "muted")], width * 2 // 3
            ),
            span(look, look.lang("desk.here", n=here), "good") if here else span(look, look.lang("desk.away"), "muted"),
        ]
        return highlighted(look, fitted(look, line, width)) if pointed else fitted(look, line, width)

    def _about(self, seat_id: str) -> str:
        assert self.board.session
        game, lang = self.board.session.game, self.board.look.lang
        seat = seats(game)[seat_id]
        if seat.is_gm or seat.watches:
            return lang("desk.seat-gm" if seat.is_gm else "desk.seat-public")
        side = lang.name(game.sides[seat.side or ""])
        return lang("desk.seat-side", side=side) if seat.owns is None else f"{side}: {', '.join(sorted(seat.owns))}"


class Invitation(Dialog):
    """One seat's lines, with no frame beside them to be caught in a selection."""

    bare = True

    def __init__(self, table: TableDialog) -> None:
        self.table, self.board = table, table.board
        self.title = self.board.look.lang("desk.invitation", seat=table.seat)
        self.width = 200

    def hints(self) -> list[Hint]:
        return [("enter", "desk.hide"), ("c", "desk.copy"), ("escape", "hint.back")]

    def press(self, key: Key) -> None:
        if key.name == "c":
            self.table.copy_invitation()
        elif key.name == "enter":
            self.board.dialog = self.table

    def draw(self, width: int, height: int) -> list[Line]:
        look = self.board.look
        lines: list[Line] = [[], [span(look, self.title, "title")], []]
        for text in self.table.hosting.invitation_lines(self.table.seat):
            lines += [*([span(look, text[at : at + width], "key")] for at in range(0, len(text), width)), []]
        return [*lines, *wrap([span(look, look.lang("desk.keep-secret"), "muted")], width), []][:height]
