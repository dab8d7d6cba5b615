"""Which actions can be done now, and why the others cannot. The footer, the menu and the keys all ask here."""

from core.commands import foresee, kinds
from core.commands.grammar import Command, Form
from core.errors import NotUnderstood, Refusal
from core.model.preview import Aims
from tui.actions import Action, Scope
from tui.draft import Draft
from tui.state import Board

_CHOSEN_PIECE = ("WHO", "SQUAD", "FIG")


class Offers:
    def __init__(self, board: Board, actions: tuple[Action, ...]) -> None:
        self.board = board
        self.actions = actions
        self._view, self._acting = board.view, board.acting
        self._reasons: dict[str, Refusal | None] = {}
        self._aims: dict[str, Aims] = {}

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """Whose keys work now. Where two have the same key, the first has it."""
        board = self.board
        if board.aiming:
            return ("aiming", "board")
        return ("question", "board", "everywhere") if board.view.question else ("board", board.scale, "everywhere")

    def for_key(self, key: str) -> Action | None:
        """The first that can be done; or else the last, which will say why not."""
        for scope in self.scopes:
            if found := [action for action in self.actions if action.scope == scope and key in action.keys]:
                return next(filter(self._is_likely, found[:-1]), found[-1])
        return None

    def in_footer(self) -> list[Action]:
        shown = [action for action in self.actions if action.footer and action.keys and action.scope in self.scopes]
        return [action for action in shown if self.for_key(action.keys[0]) is action and not self.why_not(action)]

    def in_menu(self) -> list[Action]:
        """What the selected piece can do, what it cannot, and then the GM's own."""
        scale = self.board.scale
        commands = [action for action in self.actions if action.command and action.scope in (scale, "everywhere")]
        return sorted(commands, key=lambda action: (action.scope != scale, bool(self.why_not(action))))

    def draft(self, command: Command) -> Draft:
        """With the piece that is selected, or those that are marked, in its first place."""
        board, draft = self.board, Draft(command)
        first = command.params[0] if command.params else None
        if first and first.positional and first.kind.label in _CHOSEN_PIECE:
            return draft.given(first, ",".join(board.acting) if first.acts else board.selected or "")
        return draft

    def aims(self, command: Command) -> Aims:
        self._forget_if_stale()
        board = self.board
        if command.name not in self._aims:
            table = board.game.squads if board.scale == "war" else board.game.figures
            piece = table[board.acting[0]] if board.acting else None
            self._aims[command.name] = foresee.aims(board.game, command, piece) if piece else Aims()
        return self._aims[command.name]

    def why_not(self, action: Action) -> Refusal | None:
        self._forget_if_stale()
        if action.command and action.id not in self._reasons:
            try:
                self._reasons[action.id] = self._objection(action.command)
            except Refusal as refusal:
                self._reasons[action.id] = refusal
        return self._reasons.get(action.id) if action.command else None

    def _forget_if_stale(self) -> None:
        board = self.board
        if self._view is not board.view or self._acting != board.acting:
            self._view, self._acting, self._reasons, self._aims = board.view, list(board.acting), {}, {}

    def _is_likely(self, action: Action) -> bool:
        """It can be done, and has a target if it takes one."""
        command = action.command
        return not self.why_not(action) and not (command and Draft(command).pointed and not self.aims(command).targets)

    def _objection(self, command: Command) -> Refusal | None:
        board, session = self.board, self.board.session
        if not command.rule:
            able = {"undo": session.can_undo, "redo": session.can_redo}.get(command.name)
            able = bool(session.benny_chances()) if able is None else able
            return None if able else NotUnderstood(f"board.cannot-{command.name}")
        if command.actor and not board.acting:
            return NotUnderstood("board.no-piece")
        draft = self.draft(command)
        if command.aims:
            targets, pointed = self.aims(command).targets, draft.pointed
            needs_one = pointed and pointed.form is not Form.OPTIONAL and pointed.kind in (kinds.FIGURE, kinds.SQUAD)
            if needs_one and not targets:
                return NotUnderstood("board.no-target")
        return foresee.objection(session.game, draft.line) if draft.complete else None
