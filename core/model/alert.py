"""What a figure is ready to react to, from the start of one of its turns to the next (G16, G17, G34)."""

from core.model.base import CellText, Record


class Alert(Record, kw_only=True):
    watching: list[CellText] = []
