"""The key that forces what a rule has just refused."""

from collections.abc import Callable
from functools import partial

from core.commands.parse import name_of
from core.errors import Forbidden
from core.model.phrase import say
from tui.controls.offers import Offers
from tui.controls.ordering import Ordering
from tui.state import Board


class Force:
    def __init__(self, board: Board, offers: Offers, orders: Ordering) -> None:
        self.board, self.offers, self.orders = board, offers, orders

    @property
    def keys(self) -> list[str]:
        return self.offers.keys_of("force-it")

    @property
    def way_past(self) -> Callable[[], None] | None:
        """The way past the rule whose refusal is showing."""
        board, aiming = self.board, self.board.pointer.aiming
        showing = board.notice or (aiming and board.prospect.objection)
        if not isinstance(showing, Forbidden) or board.side:
            return None
        if line := board.typing or (aiming and aiming.draft_at(board.view, board.pointer.cursor).line):
            return None if name_of(line) == "force" else partial(self._force_line, line)
        refused = self.orders.refused
        return refused.way_past if refused and refused.notice is board.notice else None

    def nothing_refused(self) -> None:
        self.board.notice = say("build.nothing-to-force")

    def _force_line(self, line: str) -> None:
        if self.board.give(f"force {line}"):
            self.board.close_dialog()
