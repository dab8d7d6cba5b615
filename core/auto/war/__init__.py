"""The war's autopilot."""

from core.auto.war.answers import answer
from core.auto.war.turn import orders

__all__ = ["answer", "orders"]
