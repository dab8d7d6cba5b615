"""Which actions can be done now, and why the others cannot. The footer, the menu and the keys all ask here."""

from msgspec.structs import replace

from core.commands import kinds
from core.commands.grammar import Command, Form, Right
from core.model.errors import NotUnderstood, Refusal
from core.model.phrase import Phrase, say
from core.model.preview import Aims
from core.rules.war.skirmish.fight import zoom_under_way
from core.session.access import Access
from tui.board.actions import Action, Scope, Trait
from tui.board.availability import is_reading_log
from tui.board.model import Board
from tui.board.orders.aiming import aims_of
from tui.board.orders.draft import Draft

_CHOSEN_PIECE = ("WHO", "SQUAD", "FIG")


def entitled(access: Access, action: Action) -> bool:
    """Tell whether a seat is offered the action at all. The game itself refuses the rest, whatever a board sends."""
    if access.seat.is_gm:
        return True
    if Trait.GM_ONLY in action.traits:
        return False
    if command := action.leads_to:
        return access.may(command)
    for_players = Trait.NO_SPECTATORS in action.traits or action.scope in ("aiming", "joining", "question")
    return not (for_players and access.seat.watches)


class Offers:
    def __init__(self, board: Board, actions: tuple[Action, ...]) -> None:
        self.board = board
        self._all = actions
        self._rights: object = None
        self._entitled: tuple[Action, ...] = ()
        self._by_key: dict[tuple[Scope, str], list[Action]] = {}
        self._first_keys: dict[str, str] = {}
        self._footed: list[Action] = []
        # Trying a command out is slow, so what is found is kept until the game changes.
        self._game = board.game
        self._heard = board.news.heard
        self._reasons: dict[tuple[str, ...], Refusal | None] = {}
        self._aims: dict[tuple[str, ...], Aims] = {}
        self._targeted: dict[tuple[str, str], bool] = {}

    @property
    def actions(self) -> tuple[Action, ...]:
        """List this seat's actions, since the GM may change its rights at any step.

        A game with no war has none of the war's.
        """
        self._follow_rights()
        return self._entitled

    @property
    def first_keys(self) -> dict[str, str]:
        """Map each action's id to its first key."""
        self._follow_rights()
        return self._first_keys

    def _follow_rights(self) -> None:
        access, game = self.board.access, self.board.game
        if (rights := (access.rights, game.has_war, game.options)) != self._rights:
            self._rights = rights
            usable = (each for each in self._all if game.has_war or not each.is_of_the_war)
            usable = (each for each in usable if not (gives := each.leads_to) or gives.is_offered_in(game))
            if game.options.deals_cards:
                usable = (replace(each, renamed="strip.end-turn") if each.ends_turn else each for each in usable)
            self._entitled = tuple(each for each in usable if entitled(access, each))
            keyed = [each for each in self._entitled if each.keys]
            self._first_keys = {each.id: each.keys[0] for each in keyed}
            self._footed = [each for each in keyed if each.footer]
            self._by_key = {}
            for action in keyed:
                for key in action.keys:
                    self._by_key.setdefault((action.scope, key), []).append(action)

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """List whose keys work now. Where two have the same key, the first has it."""
        board = self.board
        if board.order.aiming:
            return ("aiming", "board", *([board.selection.scale] if board.order.earlier else []))
        if board.order.earlier:
            return ("joining", "board", board.selection.scale)
        if board.order.picking:
            return ("picking", "board")
        if board.building:
            return ("zoning" if board.selection.scale == "war" else "painting", "building", "board", "everywhere")
        log: tuple[Scope, ...] = ("log",) if board.panes.in_use == "log" else ()
        if board.is_asked:
            return ("question", *log, "board", "everywhere")
        if board.view.question:
            return (*log, "board", "everywhere")
        return (*log, *self._of_free_time(), "board", board.selection.scale, "everywhere")

    def _of_free_time(self) -> tuple[Scope, ...]:
        """In the log and the roster the arrows keep their usual work."""
        board = self.board
        if not board.in_free_time:
            return ()
        if not board.is_walking or board.panes.in_use != "grid" or board.history.step is not None:
            return ("free",)
        return ("halted", "walking", "free") if board.selection.arrows == "halted" else ("walking", "free")

    def keys_of(self, action_id: str) -> list[str]:
        return next((action.keys for action in self.actions if action.id == action_id), [])

    def for_key(self, key: str) -> Action | None:
        self._follow_rights()
        return self._keyed(key, self.scopes)

    def _keyed(self, key: str, scopes: tuple[Scope, ...]) -> Action | None:
        for scope in scopes:
            if found := self._by_key.get((scope, key)):
                return self._likeliest(found) if self._has_a_use(found[-1]) else None
        return None

    def sequel_to(self, part: Command) -> Action | None:
        """Find the usual next part of an order at this scale. It can be done, and an attack has a target."""
        after, scale = "move" if part.moves else "action", self.board.selection.scale
        usual = (each for each in self.actions if each.scope == scale and each.on_board.follows == after)
        return next((each for each in usual if (self._is_likely(each) if part.moves else not self.why_not(each))), None)

    def elsewhere(self, key: str) -> Phrase | None:
        """Return what to say of a key of the war that is pressed on the grid."""
        board = self.board
        action = next((each for each in self.actions if each.scope == "war" and key in each.keys), None)
        if not action or "grid" not in self.scopes or not board.view.has_war:
            return None
        if action.on_board.zooms and zoom_under_way(board.game):
            return say("pick.zoomed")
        return say("pick.on-zones", what=say(action.label))

    def in_footer(self) -> list[Action]:
        self._follow_rights()
        board, scopes = self.board, self.scopes
        shown = [each for each in self._footed if each.scope in scopes and each.footer and each.footer(board)]
        if board.order.aiming:  # A tap on another order, such as the end of the turn, would drop the aimed one.
            shown = [each for each in shown if each.scope != board.selection.scale]
        if is_reading_log(board):
            shown = [each for each in shown if each.scope == "log" or Trait.ANY_TIME in each.traits]
        return [each for each in shown if not self.why_not(each) and self._keyed(each.keys[0], scopes) is each]

    def in_menu(self) -> list[Action]:
        """List what the selected piece can do now. All else is left to the search, which says why not."""
        own = (each for each in self._for_the_piece() if each.scope != "everywhere" or Trait.IN_MENU in each.traits)
        usual = (each for each in own if Trait.ONLY_SEARCHED not in each.traits and each.in_menu(self.board))
        possible = [each for each in usual if not self.why_not(each)]
        return sorted(possible, key=lambda each: each.rank) + [each for each in self.actions if each.id == "palette"]

    def in_palette(self) -> list[Action]:
        orders = [] if self.board.building else self._for_the_piece()
        scopes = set(self.scopes) & {"board", "free", "zoning", "painting", "building"}
        controls = [each for each in self.actions if each.scope in scopes and Trait.UNLISTED not in each.traits]
        return list(dict.fromkeys(orders + controls))

    def draft(self, command: Command) -> Draft:
        """Begin an order with the piece that is selected, or those that are marked, in its first place."""
        board, draft = self.board, Draft(command)
        first = command.params[0] if command.params else None
        if first and first.positional and first.kind.label in _CHOSEN_PIECE:
            return draft.given(
                first, ",".join(board.selection.acting) if first.acts else board.selection.selected or ""
            )
        if first and first.kind.label == "HERO" and board.selection.scale == "war" and board.selection.selected:
            return draft.given(first, next(iter(self.board.view.squads[board.selection.selected].heroes), ""))
        return draft

    def aims(self, command: Command) -> Aims:
        board = self.board
        self._forget_if_stale()
        key = command.name, *board.selection.acting
        if key not in self._aims:
            scale, acting = board.selection.scale, board.selection.acting
            self._aims[key] = aims_of(board.game, command, scale, acting, later=bool(board.order.earlier))
        return self._aims[key]

    def why_not(self, action: Action) -> Refusal | None:
        if not action.command:
            return action.needs(self.board) if action.needs else None
        self._forget_if_stale()
        draft = self.draft(action.command)
        key = action.id, *draft.values.values()
        if key not in self._reasons:
            try:
                self._reasons[key] = action.needs(self.board) if action.needs else self._objection(draft)
            except Refusal as refusal:
                self._reasons[key] = refusal
        return self._reasons[key]

    def _for_the_piece(self) -> list[Action]:
        """List what the selected piece can do, what it cannot, and then the GM's own."""
        scopes = self.board.selection.scale, "everywhere"

        def belongs(action: Action) -> bool:
            if action.scope in scopes:
                return Trait.UNLISTED not in action.traits
            if action.scope == "free" and not self.board.in_free_time:
                return False
            return Trait.IN_MENU in action.traits and bool(action.command or not self.why_not(action))

        listed = filter(belongs, self.actions)
        return sorted(listed, key=lambda each: (each.scope == "everywhere", bool(self.why_not(each)), each.rank))

    def _has_a_use(self, action: Action) -> bool:
        """While a place is picked only the cursor moves, and a scenario has no dice and no table."""
        if self.board.order.picking:
            return action.scope == "picking" or Trait.ANY_TIME in action.traits
        if not self.board.editing:
            return True
        return Trait.IN_EDITOR in action.traits if action.scope == "everywhere" else Trait.IN_PLAY not in action.traits

    def _likeliest(self, sharing: list[Action]) -> Action:
        """Of the actions of one key, the first that can be done; or else the one whose refusal is to the point."""
        *preferred, last = sharing
        if likely := next(filter(self._is_likely, preferred), None):
            return likely
        if not preferred or not self.why_not(last):
            return last
        return next((each for each in preferred if each.meant and each.meant(self.board)), last)

    def _is_likely(self, action: Action) -> bool:
        """Tell whether it can be done, and has a target if it takes one."""
        if self.why_not(action) or (action.yields and action.yields(self.board)):
            return False
        return not action.command or not Draft(action.command).pointed or self._has_target(action.command)

    def _has_target(self, command: Command) -> bool:
        game, acting = self.board.game, self.board.selection.acting
        if not command.has_target or len(acting) != 1:
            return bool(self.aims(command).targets)
        key = command.name, acting[0]
        if key not in self._targeted:
            self._targeted[key] = command.has_target(game, game.figures[acting[0]])
        return self._targeted[key]

    def _objection(self, draft: Draft) -> Refusal | None:
        board, command, acting = self.board, draft.command, self.board.selection.acting
        if command.actor and not draft.value(command.actor):
            return NotUnderstood("board.no-heroes" if acting else "board.no-piece")
        if command.actor and not all(map(board.is_ours, acting)):
            return NotUnderstood("fog.not-ours" if board.seat.is_gm else "desk.not-yours")
        if command.aims:
            found, pointed = self._has_target(command), draft.pointed
            needs_one = pointed and pointed.form is not Form.OPTIONAL and pointed.kind in (kinds.FIGURE, kinds.SQUAD)
            return NotUnderstood("board.no-target") if needs_one and not found else None
        needs_the_turn = command.right is Right.TURN and not board.seat.is_gm
        if command.requires and not (board.view.question or needs_the_turn):
            command.requires(board.game)
            return None
        return board.objection_to(draft.line) if draft.complete else None

    def _forget_if_stale(self) -> None:
        if self._game is not self.board.game or self._heard != self.board.news.heard:
            self._game = self.board.game
            self._heard = self.board.news.heard
            self._reasons.clear()
            self._aims.clear()
            self._targeted.clear()
