"""The panes that show what the viewer has in hand, and the header that shows how things stand."""

from typing import Any

from textual.reactive import Reactive, var

from core.views.view_types import View
from tui.board.state import Status
from tui.panes.pane import Pane, bound


class Header(Pane):
    PART = "header"

    view: var[View] = bound()
    status: var[Status] = bound()
    past_step: var[int | None] = bound()


class InHandPane(Pane):
    """It draws from nearly all of the screen's values, so it watches them there and keeps no copy."""

    def follow(self, *values: Reactive[Any]) -> None:
        for value in values:
            self.watch(self.screen, value.name, self._outdate, init=False)


class Card(InHandPane):
    """It shows the piece under the cursor, the order being aimed, a skirmish or a question."""

    PART = "card"


class DialogPane(InHandPane):
    """A menu or a form stands in the card's place."""

    PART = "dialog"


class PromptBar(InHandPane):
    """It shows a lesson, the order's words or a refusal, and on a small screen the card's gist."""

    PART = "prompt"


class Footer(InHandPane):
    """It shows the keys that work now, or the command line."""

    PART = "footer"
