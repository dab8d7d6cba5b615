"""The board's key for a forum post."""

from collections.abc import Callable

from tui.state import Board


def copy_post(board: Board, form: str, copy: Callable[[str], None]) -> None:
    """For the side whose eyes the GM is looking through; from his own view, for everyone."""
    from tui.export import clipboard

    if board.session:
        board.notice = clipboard.copy_post(board.session, board.side, board.look.lang, form, copy)
