"""The battle's maps and figures."""

from typing import Literal

from core.model.base import AreaText, CellText, Count, MapId, Named, Record, SheetId, SideId, WeaponId
from core.model.cell import Cell, cell_named
from core.model.sheets import Status

Posture = Literal["standing", "crouching", "prone"]


class Map(Named, kw_only=True):
    heights: str  # a row a line: 0-9 are levels, `.` is 0, `#` a wall, `+` a shut door, `/` an open one
    rough: list[AreaText] = []


class Battle(Record, kw_only=True):
    map: MapId
    round: Count = 0  # 0 before the start
    first: SideId | None = None
    side: SideId | None = None
    over: bool = False


class Figure(Named, kw_only=True):
    sheet: SheetId | None = None  # None: the sheet with the figure's own id
    side: SideId
    at: CellText
    posture: Posture = "standing"
    shaken: bool = False
    status: Status = "ok"  # an Extra's; a hero keeps his own, and his wounds
    wounds: Count = 0
    shots: dict[WeaponId, Count] = {}  # left; a weapon that is not listed is full

    @property
    def cell(self) -> Cell:
        return cell_named(self.at)
