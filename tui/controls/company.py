"""The controls for playing with others: speaking, pointing out a place, the queue of orders, and the table."""

from functools import partial
from typing import TYPE_CHECKING

from core.model.cell import Cell
from core.model.phrase import say
from core.table.seats import seats
from tui.dialogs.menu import Item, Menu
from tui.looking.pointing import on_map
from tui.orders.command_line import CommandLine
from tui.state import Board

if TYPE_CHECKING:
    from tui.controls.keys import Host


class Company:
    def __init__(self, board: Board, host: "Host") -> None:
        self.board, self.host = board, host

    def speak(self, opening: str = "say ") -> None:
        board = self.board
        board.close_dialog()
        board.aiming, board.command_line = None, CommandLine(board, self.host.settings, opening)

    def whisper(self) -> None:
        board = self.board
        seated = seats(board.session.game if board.session else board.game)
        others = [key for key, seat in seated.items() if key != board.seat.id and not seat.watches]
        items = [Item(key, partial(self.speak, f"tell {key} ")) for key in others]
        board.dialog = Menu(board.look, board.look.lang("desk.to-whom"), items)

    def ping(self) -> None:
        """The order being aimed stays, so that he can ask "there?" before he gives it."""
        board = self.board
        aiming, cursor = board.aiming, board.cursor
        if cursor is not None:
            board.give(f"ping {cursor}")
            board.aiming, board.cursor = aiming, cursor

    def settle(self, verdict: str) -> None:
        """Only the order that he is shown, so that a key never approves one unseen."""
        board = self.board
        if waiting := board.proposal:
            shown = board.marks(board.scale).cursor
            if board.give(f"{verdict} {waiting.number}") and verdict == "approve" and on_map(board.view, shown):
                # The map stays where he saw the preview, to show what came of it.
                board.cursor = shown if isinstance(shown, Cell) == (board.scale == "grid") else board.cursor
        else:
            board.notice = say("desk.none-shown" if board.access.proposals() else "desk.none-waiting")

    def open_queue(self) -> None:
        from tui.dialogs.queue import Queue

        if self.board.access.proposals():
            self.board.aiming, self.board.dialog = None, Queue(self.board)
        else:
            self.board.notice = say("desk.none-waiting")

    def open_table(self) -> None:
        """The host calls this again when it has started hosting."""
        from tui.dialogs.table import TableDialog

        board = self.board
        if board.table:
            board.close_dialog()
            board.notice, board.dialog = None, TableDialog(board, board.table, self.host.copy_to_clipboard)
        else:
            board.notice = say("desk.starting")
            self.host.start_hosting()
