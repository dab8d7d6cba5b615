"""What has been done for a hurt figure, and by a medic (G35-G39)."""

from core.model.base import Count, Record


class Care(Record, kw_only=True):
    fell_in: Count | None = None  # the round in which an Extra went down
    aided: bool = False  # he has had first aid since
    out_for: Count = 0  # hours until he wakes from a nonlethal blow (G19)
    treated: bool = False  # an Extra's wound has had its one try; a hero keeps count of his own
    kit_out: bool = False
    patients: Count = 0  # treated after the battle
