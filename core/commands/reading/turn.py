"""What a sentence has said so far: where each piece will be by its next deed, and what was passed over."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.commands.reading.acts import ATTACKS, GOING
from core.commands.reading.clause import PLACES, Clause, Term, Unclear
from core.model.base import Named, put
from core.model.cell import Cell
from core.model.game import Game
from core.model.grid import Figure


class Turn:
    def __init__(self, game: Game, me: Sequence[Named]) -> None:
        self.game, self.me = game, me
        self.passed = list[Term]()  # what has no place in a command, and yet must not be at odds with one
        self._moved: dict[str, Cell | str] = {}

    def where(self, piece: Named) -> Cell | str | None:
        return self._moved.get(piece.id) or (piece.cell if isinstance(piece, Figure) else getattr(piece, "zone", None))

    def standing(self, figure: Named) -> Figure:
        assert isinstance(figure, Figure)
        return put({}, figure.id, replace(figure, at=str(self.where(figure))))

    def drop_whereabouts(self, clause: Clause) -> list[Term]:
        """`From E3` and `in the Camp` add nothing, if that is where he is."""
        places = clause.having(*PLACES)
        here = [term for term in places if all(self.where(each) == _place(term) for each in clause.actors)]
        if len(places) == 1 and clause.act in (*GOING, "scout", *([] if clause.having("piece") else ATTACKS)):
            return clause.drop([term for term in here if "from" in term.roles])
        return clause.drop(
            [term for term in here if clause.act not in GOING or term is places[0] or "from" in term.roles]
        )

    def route(self, clause: Clause, kind: str) -> list[str]:
        """Take the places of a move in their order. One who `takes up position at F6` goes there too."""
        through = clause.drop([term for term in clause.having(kind) if "via" in term.roles])
        ends = clause.take(kind, "to") or clause.drop(
            [term for term in clause.having(kind) if term.roles == {"at", "in"}]
        )
        if not ends:
            raise Unclear("where")
        if len(ends) > 1:
            raise Unclear("left-over", ends[1].text)
        self._moved |= {each.id: _place(ends[0]) for each in clause.actors}
        return [str(_place(term)) for term in through + ends]


def _place(term: Term) -> Cell | str:
    place: Cell | Named = term.value
    return place if isinstance(place, Cell) else place.id
