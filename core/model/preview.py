"""What a command would do, for the board to show before Enter."""

from dataclasses import dataclass, field
from typing import Any

from core.model.cell import Cell
from core.model.events import Modifier
from core.model.phrase import Phrase

Place = Cell | str
"""A cell, or a zone's id."""


@dataclass
class Aims:
    """Where a piece can point a command."""

    targets: list[str] = field(default_factory=list)  # words for its next argument, the likeliest first
    reach: list[Place] = field(default_factory=list)
    stretch: list[Place] = field(default_factory=list)  # only at a run


@dataclass
class Odds:
    """What a command risks. The board shows it before all else, and `odds` logs it."""

    says: list[Phrase]
    facts: dict[str, Any]  # for `run --json`


@dataclass
class Preview:
    says: list[Phrase] = field(default_factory=list)
    modifiers: list[Modifier] = field(default_factory=list)
    path: list[Place] = field(default_factory=list)
    line: list[Cell] = field(default_factory=list)  # of fire
    area: list[Cell] = field(default_factory=list)  # a template, or cells to be watched
    cover: list[Place] = field(default_factory=list)  # cells that give cover or block the line; zones that choke supply
    odds: Odds | None = None

    @property
    def told(self) -> list[Phrase]:
        """The odds first, since a narrow screen cuts off the end."""
        return [*self.odds.says, *self.says] if self.odds else self.says
