"""What a side has found out (W26, W33)."""

from core.model.base import Record


class Knowledge(Record, kw_only=True):
    """Beyond what its squads see now."""
