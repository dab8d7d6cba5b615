"""The ladder of harm (C7, M7). The roll, the odds and the autopilot all read this one."""

from msgspec import Struct
from msgspec.structs import replace

from core.model.events import RAISE

NEVER = 10**9
"""No damage is as high as this."""


class Ladder(Struct, frozen=True):
    """What each amount of damage does to one target, before any soak."""

    toughness: int  # with the armour that counts against this blow
    tie_shakes: bool
    shaken: bool = False
    second_shaken_wounds: bool = True
    added: int = 0  # to the damage, by his resistance or weakness
    can_shake: bool = True
    can_wound: bool = True

    @property
    def shakes_at(self) -> int:
        """Return the least damage that does anything."""
        return self.toughness - self.added + (not self.tie_shakes) if self.can_shake else NEVER

    @property
    def wounds_at(self) -> int:
        """Return the least damage that wounds."""
        if not self.can_wound:
            return NEVER
        return self.shakes_at if self.shaken and self.second_shaken_wounds else self.toughness - self.added + RAISE

    def wounds_from(self, wounds: int) -> int:
        """Return the least damage that deals so many wounds."""
        return self.wounds_at if wounds == 1 else max(self.wounds_at, self.toughness - self.added + RAISE * wounds)

    def raises(self, damage: int) -> int:
        return (damage + self.added - self.toughness) // RAISE

    def wounds(self, damage: int) -> int | None:
        """None is no harm at all, and 0 only shakes."""
        if damage < self.shakes_at:
            return None
        return max(1, self.raises(damage)) if damage >= self.wounds_at else 0

    def behind(self, armor: int) -> "Ladder":
        return replace(self, toughness=self.toughness + armor)
