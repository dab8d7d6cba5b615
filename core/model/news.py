"""What a side has yet to be told in this step. It is never saved."""

from dataclasses import dataclass, field

from core.model.knowledge import Glance
from core.model.war import Zone


@dataclass
class News:
    """Enemies go by the ids of their squads."""

    mapped: list[Zone] = field(default_factory=list)
    sighted: set[str] = field(default_factory=set)
    moved_from: dict[str, str] = field(default_factory=dict)
    lost: dict[str, Glance] = field(default_factory=dict)

    def lose(self, enemy: str, last: Glance) -> None:
        """One that has only passed through sight is no news."""
        if enemy in self.sighted:
            self.sighted.remove(enemy)
        else:
            self.lost[enemy] = last
