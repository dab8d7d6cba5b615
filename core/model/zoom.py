"""A skirmish of the war that is being fought out on the grid (G41)."""

from core.model.base import Record, SquadId


class Zoom(Record, kw_only=True):
    attacker: SquadId
    defender: SquadId
