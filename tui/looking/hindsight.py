"""While the GM moves through the log, his board shows the game as it was at that step."""

from typing import TYPE_CHECKING, NamedTuple

from core.errors import Refusal
from core.model.preview import Place
from core.views.shapes import View
from tui.looking import pointing
from tui.looking.pointing import Scale

if TYPE_CHECKING:
    from tui.state import Board


class Present(NamedTuple):
    """What he comes back to."""

    view: View
    scale: Scale
    selected: str | None
    marked: list[str]
    cursor: Place | None


def step_wanted(board: "Board") -> int | None:
    """None is the present."""
    save = board.session.game.save if board.session and not board.side else None
    browsing = board.pane == "log" and not board.command_line and not board.building
    return board.log_step if browsing and save and board.log_step is not None and board.log_step < save.step else None


def go_back(board: "Board", step: int) -> None:
    assert board.session
    try:
        then = board.session.story.after(step)
    except Refusal as refusal:
        board.notice, board.log_step = refusal, None
        return
    present = Present(board.view, board.scale, board.selected, board.marked, board.cursor)
    board.present, board.past = present, step
    board.game, board.view = then.game, then.view(None, board.look.lang)
    battle = board.view.battle
    if not pointing.first_place(board.view, board.scale) or (battle and not battle.over and not present.view.battle):
        board.scale, board.cursor = "grid" if battle else "war", None


def come_back(board: "Board") -> None:
    if board.present:
        pane_moved_on = board.pane in ("zones", "grid")
        board.view, board.scale, board.selected, board.marked, board.cursor = board.present
        board.game, board.present, board.past = board.access.game, None, None
        if pane_moved_on:
            board.pane = board.chart
