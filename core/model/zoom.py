"""A skirmish of the war that is being fought out on the grid (G41)."""

from typing import Literal

from core.model.base import Record, SquadId, TroopId

Roll = Literal["ranks", "rear", "dead"]


class Soldier(Record, kw_only=True):
    """The fighter of a squad that a figure stands for. The squad goes on counting him until the battle ends."""

    squad: SquadId
    kind: TroopId
    counted: Roll = "ranks"


class Zoom(Record, kw_only=True):
    attacker: SquadId
    defender: SquadId
    came_from: str = ""  # the zone behind the attacker's doorway; not a reference, since a side may not know it
    generated: bool = False  # and so its map goes when the board is cleared
    soldiers: dict[str, Soldier] = {}  # by figure; one whose figure is gone stays as he is counted
