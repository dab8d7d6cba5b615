"""Marking pieces for one order, and going through the overlays of the one that is selected."""

from collections.abc import Callable

from core.model.grid import Figure
from core.war.previews.overlays import OVERLAYS
from tui.looking import pointing
from tui.state import Board


def mark(board: Board) -> None:
    if board.selected in board.marked:
        board.marked.remove(board.selected)
    elif board.selected:
        board.marked.append(board.selected)


def mark_waiting(board: Board) -> None:
    _mark_all(board, lambda figure, _: board.view.figures[figure.id].can_act)


def mark_kind(board: Board) -> None:
    _mark_all(board, lambda figure, model: (figure.sheet or figure.id) == (model.sheet or model.id))


def next_overlay(board: Board) -> None:
    _turn_overlay(board, [None, *OVERLAYS])


def next_lookout(board: Board) -> None:
    from core.grid.previews import overlays

    _turn_overlay(board, [None, *overlays.OVERLAYS])


def _turn_overlay(board: Board, names: list[str | None]) -> None:
    board.overlay = names[(names.index(board.overlay) + 1) % len(names)]


def _mark_all(board: Board, alike: Callable[[Figure, Figure], bool]) -> None:
    """Of the selected figure's side. A second time, it unmarks them."""
    if model := board.game.figures.get(board.selected or ""):
        playing = (board.game.figures[key] for key in pointing.in_play(board.view, "grid"))
        found = [figure.id for figure in playing if figure.side == model.side and alike(figure, model)]
        board.marked = [] if board.marked == found else found
