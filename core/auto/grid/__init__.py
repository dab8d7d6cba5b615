"""The autopilot on the grid."""

from core.auto.grid.answers import answer
from core.auto.grid.tactics import orders

__all__ = ["answer", "orders"]
