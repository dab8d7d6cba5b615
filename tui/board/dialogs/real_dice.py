"""The form for real dice, which takes real cards too (B1)."""

from core.commands.registry import COMMANDS
from tui.board.dialogs.field import ParamField
from tui.board.dialogs.form import OrderForm
from tui.board.model import Board
from tui.board.orders.draft import Draft

CARD = "card"


class DiceAndCardsForm(OrderForm):
    """A card is one more kind of roll, and what is typed for the numbers is then its faces."""

    def __init__(self, board: Board, draft: Draft) -> None:
        super().__init__(board, draft)
        self.title = board.look.lang("strip.dice-or-cards")
        self.fields[1].choices = [CARD, *self.fields[1].choices]

    @property
    def _has_cards(self) -> bool:
        return self.fields[1].text.strip() == CARD

    @property
    def draft(self) -> Draft:
        who, _, faces = (field.text.strip() for field in self.fields)
        return Draft(COMMANDS[CARD], {"figure": who, "cards": faces}) if self._has_cards else super().draft

    def label(self, field: ParamField) -> tuple[str, str]:
        text, role = super().label(field)
        is_faces = field is self.fields[2] and self._has_cards
        return self.look.lang("strip.cards") if is_faces else text, role

    def submit(self) -> None:
        self.field.leave()
        if not self._has_cards:
            super().submit()
        elif not self.draft.complete:
            self.point(2 if self.fields[0].text else 0)
        elif self.board.give(self.draft.line):
            self.board.close_dialog()
