"""Undo and redo at a table. Talk is part of the step before it, and is said again when that step goes or comes."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.model.game import Game
from core.model.table import Proposal
from core.store.history import Line
from core.store.store import Store
from core.table.talk import put_back, take_out, with_talk


def undo(store: Store, seat: str) -> list[Line]:
    """Gives the lines that it takes back. The orders that they approved wait again."""
    talked, waiting = store.game, store.progress.proposals
    step = store.undo(seat)
    talk = [replace(line, again=True) for line in step if line.kind == "talk"]
    _say_again(store, talk, put_back(waiting, _approved(step)), talked)
    return [line for line in step if line.kind != "talk"]


def redo(store: Store, seat: str) -> list[Line]:
    """Gives the lines that it brings back."""
    talked, waiting = store.game, store.progress.proposals
    step, since = store.redo(seat)
    _say_again(store, [line for line in since if not line.again], take_out(waiting, _approved(step)), talked)
    return [line for line in step if line.kind != "talk"]


def _approved(step: list[Line]) -> list[Proposal]:
    first = step[0]
    return first.tape.orders if first.kind == "play" and first.tape else []


def _say_again(store: Store, talk: Iterable[Line], proposals: list[Proposal], talked: Game) -> None:
    for line in talk:
        store.record(replace(line, step=store.progress.step), with_talk(store.game, proposals, talked))
