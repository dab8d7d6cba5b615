"""What an importer hands back. One that fails raises `BadFile`."""

from dataclasses import dataclass, field
from typing import Any

from core.model.phrase import Phrase


@dataclass
class Imported:
    tables: dict[str, Any]
    """As in a game file."""
    notes: list[Phrase] = field(default_factory=list)
    """What was found and what was assumed."""
    skipped: list[Phrase] = field(default_factory=list)
    """What was not understood, or has no place on the board."""
