"""What an importer hands back. One that fails raises `BadFile`."""

from typing import Any

from msgspec import Struct

from core.model.phrase import Phrase


class Imported(Struct):
    tables: dict[str, Any]
    """As in a game file."""
    notes: list[Phrase] = []
    """What was found and what was assumed."""
    skipped: list[Phrase] = []
    """What was not understood, or has no place on the board."""
