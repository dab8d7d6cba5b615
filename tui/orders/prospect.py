"""What the map shows ahead of time: the order in hand or in the GM's queue, or else an overlay."""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from core.commands import foresee
from core.commands.parse import parse
from core.errors import NotUnderstood, Refusal
from core.model.base import Named
from core.model.game import Game
from core.model.preview import Aims, Preview
from core.war.previews.overlays import OVERLAYS

if TYPE_CHECKING:
    from tui.state import Board


class Prospect(NamedTuple):
    aims: Aims
    preview: Preview
    objection: Refusal | None = None
    actor: str | None = None  # of a waiting order, who need not be the selected piece


def prospect(board: "Board") -> Prospect:
    if waiting := board.proposal:
        return _of_proposal(board, waiting.line)
    aiming, view, selected = board.aiming, board.view, board.selected
    line = board.typing or (aiming.draft_at(view, board.cursor).line if aiming else "")
    if board.overlay and not line and board.scale == "war" and selected and board.is_ours(selected):
        return Prospect(*OVERLAYS[board.overlay](board.game, board.game.squads[selected]))
    preview = foresee.preview(board.game, line) if line else Preview()
    if not aiming:
        return Prospect(Aims(), preview)
    if not board.typing and aiming.is_unpointed(view, board.cursor):
        return Prospect(aiming.aims, preview, NotUnderstood(aiming.prompt))
    return Prospect(aiming.aims, preview, None if _plainly_legal(board) else board.objection_to(line))


def aims_now(board: "Board") -> Aims:
    """Those of the order being aimed, after another's step. If it can no longer be given, its objection says why."""
    assert board.aiming
    table = board.game.squads if board.scale == "war" else board.game.figures
    pieces = [table[key] for key in board.acting]
    with suppress(Refusal):
        return foresee.aims(board.game, board.aiming.draft.command, *pieces) if pieces else Aims()
    return Aims()


def _of_proposal(board: "Board", line: str) -> Prospect:
    actor, *others = _pieces_in(board.game, line) or [None]
    targets = [key for key in others if key]
    return Prospect(Aims(targets), foresee.preview(board.game, line), board.objection_to(line), actor)


def _pieces_in(game: Game, line: str) -> list[str | None]:
    with suppress(Refusal):
        values = next(parse(game, line).calls()).values()
        named = (each for value in values for each in (value if isinstance(value, list) else [value]))
        return [each.id for each in named if isinstance(each, Named) and each.id in game.squads | game.figures]
    return []


def _plainly_legal(board: "Board") -> bool:
    """One figure's move to a cell in its reach, which saves playing it at every step of the cursor."""
    assert board.aiming
    alone = len(board.acting) == 1 and len(board.aiming.draft.values) == 1
    return alone and board.scale == "grid" and board.cursor in board.aiming.aims.reach
