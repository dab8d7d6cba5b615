"""The pages that open over the board to be read."""

from collections.abc import Callable
from functools import partial

from core.model.events import Event
from core.model.phrase import say
from core.views.sheets import sheet
from tui.actions import Action
from tui.dialogs.help import help_lines
from tui.dialogs.page import Page
from tui.draw.log import event_sum
from tui.draw.picture import Line
from tui.draw.sheet import sheet_lines
from tui.panes.logbook import briefing
from tui.state import Board


def open_help(board: Board, actions: tuple[Action, ...]) -> None:
    _open(board, "board.help", partial(help_lines, board.look, board.access, actions, board.scale, board.building))


def open_sum(board: Board, event: Event) -> None:
    _open(board, "board.sum", partial(event_sum, event, board.view, board.look))


def open_briefing(board: Board) -> None:
    if board.view.text:
        _open(board, "board.briefing", partial(briefing, board))
    else:
        board.notice = say("board.no-briefing")


def open_sheets(board: Board) -> None:
    """The figure's, or those of all who are in the squad."""
    if not board.selected:
        board.notice = say("board.no-piece")
        return
    squad = board.view.squads[board.selected] if board.scale == "war" else None
    keys = [*squad.heroes, *(squad.troops | squad.fallen)] if squad else [board.selected]
    sheets = [sheet(board.game, board.look.lang, key) for key in keys]

    def lines(width: int) -> list[Line]:
        return [line for each in sheets for line in (*sheet_lines(each, board.look, width), [])][:-1]

    _open(board, "board.sheets", lines)


def _open(board: Board, title: str, text: Callable[[int], list[Line]]) -> None:
    board.dialog = Page(board.look, board.look.lang(title), text, board.close_dialog)
