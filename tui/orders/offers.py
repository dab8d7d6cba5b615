"""Which actions can be done now, and why the others cannot. The footer, the menu and the keys all ask here."""

from core.commands import foresee, kinds
from core.commands.grammar import Command, Form
from core.errors import NotUnderstood, Refusal
from core.model.phrase import Phrase, say
from core.model.preview import Aims
from core.sides import allied
from core.war.skirmish.fight import zoom_under_way
from tui.actions import Action, Scope
from tui.orders.draft import Draft
from tui.orders.entitlement import entitled
from tui.state import Board

_CHOSEN_PIECE = ("WHO", "SQUAD", "FIG")
_OF_THE_TABLE = ("say", "tell", "ping", "approve", "reject")  # each has a control of its own

_OF_A_PIECE = ("benny", "damage", "heal", "place", "undo", "redo")
_WHILE_PICKING = ("up", "down", "left", "right", "help", "fill", "quit")
_ONLY_IN_PLAY = (
    *("aftermath", "speak", "whisper", "ping-here", "table", "queue"),
    *("repeat", "force-it", "mark", "autopilot", "simulate", "post-bbcode", "post-markdown"),
)


class Offers:
    def __init__(self, board: Board, actions: tuple[Action, ...]) -> None:
        self.board = board
        self._all = actions
        self._mine: tuple[object, tuple[Action, ...]] = None, ()  # with the rights that they follow from
        self._seen = board.game, board.entries
        self._reasons: dict[tuple[str, ...], Refusal | None] = {}
        self._aims: dict[tuple[str, str], Aims] = {}
        self._targeted: dict[tuple[str, str], bool] = {}

    @property
    def actions(self) -> tuple[Action, ...]:
        """Those of this seat, whose rights the GM may change at any step."""
        access = self.board.access
        if self._mine[0] != (rights := access.rights):
            self._mine = rights, tuple(action for action in self._all if entitled(access, action))
        return self._mine[1]

    @property
    def scopes(self) -> tuple[Scope, ...]:
        """Whose keys work now. Where two have the same key, the first has it."""
        board = self.board
        if board.aiming:
            return ("aiming", "board")
        if board.picking:
            return ("picking", "board")
        if board.building:
            return ("zoning" if board.scale == "war" else "painting", "building", "board", "everywhere")
        if board.view.question:
            return ("question", "board", "everywhere") if board.is_asked else ("board", "everywhere")
        return ("board", board.scale, "everywhere")

    @property
    def battle_is_decided(self) -> bool:
        """It is over, or only friends are left on their feet. A side cannot tell, for an enemy may be hiding."""
        board, battle = self.board, self.board.view.battle
        if not battle or battle.over:
            return battle is not None
        sides = {figure.side for figure in board.view.figures.values() if figure.status == "ok"}
        return bool(battle.round) and not board.side and all(allied(board.game, a, b) for a in sides for b in sides)

    def for_key(self, key: str) -> Action | None:
        """The first that can be done; or else the last, which will say why not."""
        keyed = [action for action in self.actions if key in action.keys]
        for scope in self.scopes:
            if found := [action for action in keyed if action.scope == scope]:
                if not self._has_a_use(found[-1]):
                    return None
                return next(filter(self._is_likely, found[:-1]), found[-1])
        return None

    def elsewhere(self, key: str) -> Phrase | None:
        """What to say of a key of the war that is pressed on the grid."""
        board = self.board
        action = next((each for each in self.actions if each.scope == "war" and key in each.keys), None)
        if not action or "grid" not in self.scopes or not board.view.zones:
            return None
        if action.id == "zoom" and zoom_under_way(board.game):
            return say("pick.zoomed")
        return say("pick.on-zones", what=say(action.label))

    def in_footer(self) -> list[Action]:
        scopes = self.scopes
        shown = [action for action in self.actions if action.footer and action.keys and action.scope in scopes]
        if not self.battle_is_decided or self.board.aiming:
            shown = [action for action in shown if action.id != "aftermath"]
        shown = [action for action in shown if self._is_timely(action.id)]
        return [action for action in shown if not self.why_not(action) and self.for_key(action.keys[0]) is action]

    def in_menu(self, *, whole: bool = False) -> list[Action]:
        """What the selected piece can do, what it cannot, and then the GM's own."""
        scale = self.board.scale
        also = ("sheet", "heal", "autopilot", "simulate", *["aftermath"] * bool(self.board.view.battle))
        listed = [each for each in self.actions if each.scope in (scale, "everywhere") or each.id in also]
        listed = [each for each in listed if each.id not in _OF_THE_TABLE and (whole or not self._is_the_hands(each))]
        listed += [each for each in self.actions if each.id == "hand"]
        return sorted(
            listed, key=lambda action: (action.scope == "everywhere", bool(self.why_not(action)), action.rank)
        )

    def draft(self, command: Command) -> Draft:
        """With the piece that is selected, or those that are marked, in its first place."""
        board, draft = self.board, Draft(command)
        first = command.params[0] if command.params else None
        if first and first.positional and first.kind.label in _CHOSEN_PIECE:
            return draft.given(first, ",".join(board.acting) if first.acts else board.selected or "")
        if first and first.kind.label == "HERO" and board.scale == "war" and board.selected:
            return draft.given(first, next(iter(board.view.squads[board.selected].heroes), ""))
        return draft

    def aims(self, command: Command) -> Aims:
        board = self.board
        if not board.acting:
            return Aims()
        self._forget_if_stale()
        key = command.name, ",".join(board.acting)
        if key not in self._aims:
            table = board.game.squads if board.scale == "war" else board.game.figures
            self._aims[key] = foresee.aims(board.game, command, *(table[each] for each in board.acting))
        return self._aims[key]

    def why_not(self, action: Action) -> Refusal | None:
        if not (command := action.command):
            return self._why_no_control(action.id)
        self._forget_if_stale()
        draft = self.draft(command)
        if (key := (command.name, *draft.values.values())) not in self._reasons:
            try:
                self._reasons[key] = self._objection(draft)
            except Refusal as refusal:
                self._reasons[key] = refusal
        return self._reasons[key]

    def why_no_roles(self) -> Refusal | None:
        view, squad = self.board.view, self.board.selected
        fights = [(each.attacker, each.defender) for each in view.skirmishes if squad in (each.attacker, each.defender)]
        squads = [view.squads[key] for key in (fights[0] if fights else (squad,)) if key in view.squads]
        able = any(view.heroes[hero].status == "ok" for each in squads for hero in each.heroes)
        return None if able else NotUnderstood("board.no-heroes")

    def _is_the_hands(self, action: Action) -> bool:
        """It is left to the menu of the GM's hand, so that a piece's own stays short."""
        return self.board.seat.is_gm and action.scope == "everywhere" and action.id not in _OF_A_PIECE

    def _has_a_use(self, action: Action) -> bool:
        """While a place is picked only the cursor moves, and a scenario has no dice and no table."""
        board = self.board
        if board.picking:
            return action.scope == "picking" or action.id.removeprefix("far-") in _WHILE_PICKING
        if board.editing and action.scope == "everywhere":
            return action.id in ("undo", "redo")
        return not (board.editing and action.id in _ONLY_IN_PLAY)

    def _is_timely(self, name: str) -> bool:
        """The keys of the table are in the footer only when there is a use for them."""
        board = self.board
        if name in ("approve-shown", "reject-shown"):
            return board.proposal is not None
        if name == "queue":
            return len(board.access.proposals()) > bool(board.proposal) and not board.aiming
        if name in ("speak", "ping-here"):
            return not board.seat.is_gm or board.table is not None
        if name == "hand":
            return not (board.busy or board.is_asked or board.proposal)
        if name == "menu":
            return not board.seat.watches
        return name != "quit" or not board.seat.is_gm

    def _why_no_control(self, name: str) -> Refusal | None:
        asked, aiming = self.board.view.question, self.board.aiming
        if name == "aftermath" and not self.board.view.battle:
            return NotUnderstood("grid.no-battle")
        if name == "side-view" and not self.board.along_a_line:
            return NotUnderstood("lookout.no-line")
        if name == "add-target" and aiming and not aiming.takes_more:
            return NotUnderstood("lookout.only-one")
        if asked and name in ("yes", "no", "other-words"):
            fits = asked.free if name == "other-words" else name in asked.choices
            return None if fits else NotUnderstood("board.not-an-answer")
        return self.why_no_roles() if name == "roles" else None

    def _forget_if_stale(self) -> None:
        if self._seen[0] is not self.board.game or self._seen[1] != self.board.entries:
            self._seen, self._reasons, self._aims, self._targeted = (self.board.game, self.board.entries), {}, {}, {}

    def _is_likely(self, action: Action) -> bool:
        """It can be done, and has a target if it takes one."""
        command = action.command
        return not self.why_not(action) and not (command and Draft(command).pointed and not self._has_target(command))

    def _has_target(self, command: Command) -> bool:
        board = self.board
        if not command.has_target or len(board.acting) != 1:
            return bool(self.aims(command).targets)
        if (key := (command.name, board.acting[0])) not in self._targeted:
            self._targeted[key] = command.has_target(board.game, board.game.figures[board.acting[0]])
        return self._targeted[key]

    def _objection(self, draft: Draft) -> Refusal | None:
        board, session, command = self.board, self.board.session, draft.command
        if command.name == "benny":
            return None if board.access.benny_chances() else NotUnderstood("board.cannot-benny")
        if session and command.name in ("undo", "redo"):
            able = session.can_undo if command.name == "undo" else session.can_redo
            return None if able else NotUnderstood(f"board.cannot-{command.name}")
        if command.actor and not draft.value(command.actor):
            return NotUnderstood("board.no-heroes" if board.acting else "board.no-piece")
        if command.actor and not all(map(board.is_ours, board.acting)):
            return NotUnderstood("fog.not-ours" if board.seat.is_gm else "desk.not-yours")
        if command.name == "enter":
            # An order that names nobody is told who waits, if anybody does.
            refusal = board.objection_to("enter A1")
            return refusal if refusal and refusal.phrase.key != "zoom.only-waiting" else None
        if command.aims:
            found, pointed = self._has_target(command), draft.pointed
            needs_one = pointed and pointed.form is not Form.OPTIONAL and pointed.kind in (kinds.FIGURE, kinds.SQUAD)
            return NotUnderstood("board.no-target") if needs_one and not found else None
        return board.objection_to(draft.line) if draft.complete else None
