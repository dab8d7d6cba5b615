"""From an action to a command: at once, by aiming on the map, or through a form."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.commands.complete import offered, subject
from core.commands.grammar import Command, Param
from core.commands.parse import headed, name_of
from core.commands.table import COMMANDS
from core.commands.tidy import tidy
from core.errors import NotUnderstood
from core.model.phrase import say
from core.model.preview import Aims
from core.words import tokens
from tui.actions import Action
from tui.dialogs.form import OrderForm
from tui.dialogs.menu import Item, Menu
from tui.dialogs.volley import volley
from tui.orders.aiming import Aiming
from tui.orders.draft import Draft
from tui.orders.offers import Offers
from tui.state import Board

_NOT_REPEATED = ("undo", "redo", "answer", "dice", "policy", "say", "tell", "ping", "approve", "reject")
_ATTACKS = ("shoot", "strike", "charge")


def _words_to_choose(draft: Draft) -> list[Param]:
    return [each for each in draft.command.params if each.required and each.offers and each is not draft.pointed]


class Orders:
    def __init__(self, board: Board, offers: Offers) -> None:
        self.board, self.offers = board, offers
        self.refused: tuple[object, Callable[[], None]] | None = None  # the refusal, and how to get past it

    def begin(self, action: Action, *, form: bool = False) -> None:
        board, command = self.board, action.command
        assert command
        board.close_dialog()
        if refusal := self.offers.why_not(action):
            board.notice, self.refused = refusal, (refusal, partial(self._begin_forced, command))
            return
        draft = self.offers.draft(command)
        if command.name == "benny":
            self._choose_benny()
        elif form and command.name in _ATTACKS and draft.pointed:
            board.aim(Aiming(draft, draft.pointed, self.offers.aims(command)))
            self.adjust()
        elif (form or action.form) and command.params:
            board.dialog = OrderForm(board, draft)
        elif draft.pointed and command.actor:
            board.aim(Aiming(self._with_usual_words(draft), draft.pointed, self.offers.aims(command)))
        else:
            self._finish(draft)

    def confirm(self) -> None:
        board = self.board
        assert board.aiming
        draft = board.aiming.draft_at(board.view, board.cursor)
        if draft.value(board.aiming.param) and _words_to_choose(draft):
            board.dialog = OrderForm(board, draft)
        elif draft.value(board.aiming.param):
            self._finish(draft)
        elif not board.aiming.is_unpointed(board.view, board.cursor):
            board.notice = NotUnderstood("board.nobody-there")

    def adjust(self) -> None:
        board = self.board
        assert board.aiming
        draft = board.aiming.draft_at(board.view, board.cursor)
        if draft.command.name in _ATTACKS and draft.complete:
            from tui.dialogs.attack import AttackForm

            board.dialog = AttackForm(board, draft)
        else:
            board.dialog = OrderForm(board, draft)

    def add_target(self) -> None:
        board = self.board
        assert board.aiming
        board.aiming = board.aiming.with_word(board.aiming.word_at(board.view, board.cursor))
        if board.aiming.draft.command.name in _ATTACKS:
            board.aim_at_next(1)

    def repeat(self) -> None:
        """The last order again, for the piece that is selected now."""
        board = self.board
        lines = (entry.command for entry in board.access.log() if entry.seat == board.seat.id and entry.command)
        line = next((each for each in lines if name_of(each) not in _NOT_REPEATED), "")
        if not line:
            board.notice = NotUnderstood("board.nothing-to-repeat")
            return
        line = tidy(line)
        command, words = headed(tokens(line))
        if command.actor and board.acting and self._at_this_scale(command):
            line = line[: words[0].start] + ",".join(board.acting) + line[words[0].end :]
        self.give(line)

    def give(self, line: str) -> None:
        if not self.board.give(line):
            self.refused = self.board.notice, partial(self.give, f"force {line}")

    def reply(self, choice: str, *, always: bool = False) -> None:
        board = self.board
        asked = board.view.question
        assert asked
        if choice not in asked.choices:
            return
        if not always or board.give(f"policy {asked.who} {asked.kind} {choice}"):
            board.give(f"answer {asked.who} {asked.kind} {choice}")

    def reply_freely(self) -> None:
        if ticks := volley(self.board, self._type_reply):
            self.board.dialog = ticks
        else:
            self._type_reply()

    def _type_reply(self) -> None:
        board, asked = self.board, self.board.view.question
        assert asked
        values = {"who": asked.who, "kind": asked.kind, "choice": asked.choices[-1]}
        board.dialog = form = OrderForm(board, Draft(COMMANDS["answer"], values))
        form.at = len(form.fields) - 1

    def _with_usual_words(self, draft: Draft) -> Draft:
        """So that a push or a trick has a preview while it is aimed, before the form asks which kind it is."""
        game = self.board.game
        for param in _words_to_choose(draft):
            piece = subject(game, draft.command, ",".join(self.board.acting))
            draft = draft.given(param, next(iter(offered(game, param, piece)), ""))
        return draft

    def _at_this_scale(self, command: Command) -> bool:
        scopes = {action.scope for action in self.offers.actions if action.command is command}
        return bool(scopes & {self.board.scale, "everywhere"})

    def _finish(self, draft: Draft) -> None:
        if not draft.complete:
            self.board.dialog = OrderForm(self.board, draft)
        else:
            self.give(draft.line)

    def _begin_forced(self, command: Command) -> None:
        draft = replace(self.offers.draft(command), forced=True)
        if draft.pointed and command.actor:
            self.board.aim(Aiming(self._with_usual_words(draft), draft.pointed, Aims()))
        else:
            self._finish(draft)

    def _choose_benny(self) -> None:
        board, lang = self.board, self.board.look.lang
        chances = board.access.benny_chances()

        def spend(who: str, kind: str) -> None:
            board.close_dialog()
            board.give(f"benny {who} {kind}")

        names = {key: each.name for table in (board.view.heroes, board.view.figures) for key, each in table.items()}
        items = [
            Item(
                lang("roll.head", who=names.get(who, who), what=say(f"kind.{kind}")),
                partial(spend, who, kind),
                note=lang.word(odds) if (odds := board.access.benny_buys(who, kind)) else "",
            )
            for who, kind in chances
        ]
        board.dialog = Menu(board.look, lang("board.benny-on"), items)
