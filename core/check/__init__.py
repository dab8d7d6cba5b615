"""From the tables of a file to a game that the rules can trust, or to all that is wrong with them."""

from core.check.doubts import warnings
from core.check.fault import Fault, Faulty
from core.check.game import checked

__all__ = ["Fault", "Faulty", "checked", "warnings"]
