"""The key that forces what a rule has just refused."""

from collections.abc import Callable
from functools import partial

from core.commands.parse import name_of
from core.errors import Forbidden
from core.model.phrase import say
from tui.controls.orders import Orders
from tui.orders.offers import Offers
from tui.state import Board


class Force:
    def __init__(self, board: Board, offers: Offers, orders: Orders) -> None:
        self.board, self.offers, self.orders = board, offers, orders

    @property
    def keys(self) -> tuple[str, ...]:
        return next((action.keys for action in self.offers.actions if action.id == "force-it"), ())

    @property
    def way_past(self) -> Callable[[], None] | None:
        """The way past the rule whose refusal is showing."""
        board = self.board
        if not isinstance(board.notice or (board.aiming and board.objection), Forbidden) or board.side:
            return None
        line = board.typing or (board.aiming.draft_at(board.view, board.cursor).line if board.aiming else "")
        if line:
            return None if name_of(line) == "force" else partial(self._force_line, line)
        refusal, way = self.orders.refused or (None, None)
        return way if refusal is board.notice else None

    def nothing_refused(self) -> None:
        self.board.notice = say("build.nothing-to-force")

    def _force_line(self, line: str) -> None:
        if self.board.give(f"force {line}"):
            self.board.close_dialog()
