"""What the rules ask of all of a game's sheets at once, after every order."""

from functools import cached_property

import msgspec

from core.model.sheets import Hero, Troop


class SheetIndex:
    """It holds while the tables do, since whatever changes a sheet's size or edges puts a new sheet in its place."""

    def __init__(self, heroes: dict[str, Hero], troops: dict[str, Troop]) -> None:
        self.tables = dict(heroes), dict(troops)
        self._sheets = (troops | heroes).items()
        self.large = {key for key, each in self._sheets if (each.span or each.size) and each.cells_across > 1}

    @cached_property
    def talents(self) -> bytes:
        """Encode each sheet's id, edges and abilities, as a key under which work is kept for every copy of the game."""
        listed = [(key, each.edges + each.hindrances, each.abilities) for key, each in self._sheets]
        return msgspec.msgpack.encode(listed)
