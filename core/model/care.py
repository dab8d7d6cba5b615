"""What has been done for a hurt figure, and by a medic (G35-G39)."""

from core.model.base import Count, Record


class Care(Record, kw_only=True):
    fell_in: Count | None = None  # the round in which an Extra went down
