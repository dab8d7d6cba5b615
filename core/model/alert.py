"""What a figure is ready to react to, from the start of one of its turns to the next (G16, G17, G34)."""

from typing import Literal

from core.model.base import CellText, Record


class Alert(Record, kw_only=True):
    watching: list[CellText] = []
    ready: bool = False  # it has had a turn, and no prepared shot since that began
    # How it stood when the present turn began, whichever side's that is. Who saw whom then is worked out on demand.
    at: CellText | None = None
    posture: Literal["standing", "crouching", "prone"] = "standing"
    doors: list[CellText] = []  # those that it has worked since, once for each time
    # Enemies, by id. They may have left the game since.
    passed_up: list[str] = []  # it has had its chance of a prepared shot at these
    spared_by: list[str] = []  # these have had theirs at it
    struck_by: list[str] = []  # these have had their free attack on it
