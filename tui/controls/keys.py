"""What each key and click does to the board. A control's method has its id in the table of actions."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from core.commands.parse import is_blank
from core.commands.tidy import tidy
from core.model.cell import Cell
from core.model.phrase import say
from core.text.language import LANGUAGES, Language
from core.views.fog import PUBLIC
from tui.actions import Action
from tui.controls import marking, menus, posting, readings
from tui.controls.company import Company
from tui.controls.force import Force
from tui.controls.orders import Orders
from tui.dialogs.dialog import Key
from tui.dialogs.roles import Roles
from tui.draw.picture import Look, Spot
from tui.draw.theme import load_theme, theme_names
from tui.editor.keys import KEYS as TOOLS
from tui.looking import pointing
from tui.orders.command_line import CommandLine
from tui.orders.offers import Offers
from tui.panes.layout import PaneName
from tui.panes.logbook import Logbook
from tui.settings import Settings
from tui.state import Board

if TYPE_CHECKING:
    from tui.editor.tools import Tools

FAR = 5
_WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_PANES: tuple[PaneName, ...] = ("zones", "roster", "grid", "log")


class Host(Protocol):
    """The app around a board."""

    settings: Settings

    def wear(self, look: Look) -> None: ...
    def leave(self, *, to_start: bool) -> None: ...
    def play_built(self) -> None: ...
    def copy_to_clipboard(self, text: str) -> None: ...

    def start_hosting(self) -> None:
        """When the table is up, the host gives it to the board and calls `Company.open_table`."""


class Controls:
    def __init__(self, board: Board, host: Host) -> None:
        self.board, self.host = board, host
        self.offers = Offers(board, host.settings.actions)
        self.orders = Orders(board, self.offers)
        self.logbook = Logbook(board)
        self.company = Company(board, host)
        self.force = Force(board, self.offers, self.orders)
        self._put_off: list[str] = []  # pasted orders that wait for the answer to a question
        board.editing = board.building = bool(board.session and board.session.editing)

    @cached_property
    def tools(self) -> "Tools":
        from tui.editor.tools import Tools

        return Tools(self.board, self.host)

    def press(self, key: Key) -> None:
        board = self.board
        way_past, board.notice = self.force.way_past, None
        if way_past and key.name in self.force.keys:
            way_past()
        elif len(orders := self._pasted_orders(key)) > 1:
            self._list(orders)
        elif typist := board.dialog or board.command_line:
            if key.name not in ("escape", "ctrl+c"):
                typist.press(Key("", orders[0]) if orders else key)
            elif not (key.name == "escape" and board.dialog and board.dialog.back()):
                board.close_dialog()
        elif len(key.text) > 1:
            self._paste(key)
        elif key.name == "e" and board.pane == "log" and board.session and not (board.building or board.busy):
            self.logbook.amend()
        elif action := self.offers.for_key(key.name):
            self.do(action, key.name)
        else:
            board.notice = self.offers.elsewhere(key.name)
        if self._put_off and not (board.view.question or board.dialog or board.command_line):
            self._list(self._put_off)
        if board.building or board.wet or board.picking:
            self.tools.brush.follow()
        if board.picking and board.picking.reworded:
            board.picking = board.picking._replace(prompt=board.picking.reworded())
        if board.picking and board.picking.order and not board.dialog:
            board.typing = f"{board.picking.order}{board.cursor}"
        board.changed()

    def do(self, action: Action, key: str = "") -> None:
        if action.command:
            self.orders.begin(action)
        elif action.scope in TOOLS:
            self.board.close_dialog()
            self.tools.use(action, key)
        else:
            self.board.close_dialog()
            self._control(action.id)()
            if action.id in (*_PANES, "next-piece", "previous-piece"):
                self.board.look_round()

    def click(self, pane: PaneName, spot: Spot | None, again: bool) -> None:
        """One click points, and a second is Enter."""
        board = self.board
        board.notice = None
        board.close_dialog()
        board.look_round()
        if not board.aiming:
            board.use(pane)
        if spot and spot.place is not None and pane == board.chart:
            board.point(spot.place)
        if spot and spot.piece and board.aiming:
            board.aim_at(spot.piece)
        elif spot and spot.piece:
            board.select(spot.piece)
        self.press(Key("enter" if again else ""))

    def scroll(self, pane: PaneName, dy: int) -> None:
        self._move(0, dy, pane)
        self.board.changed()

    def _paste(self, key: Key) -> None:
        if not self.board.seat.watches:
            self.command_line()
            self.press(key)

    def _pasted_orders(self, key: Key) -> list[str]:
        """Lines that are pasted into a form, or after a command that is begun, are text."""
        board, lines = self.board, key.text.splitlines()
        if len(lines) < 2 or board.dialog or board.seat.watches or (board.command_line and board.typing):
            return []
        return [tidy(line) for line in lines if not is_blank(line)]

    def _list(self, orders: list[str]) -> None:
        from tui.dialogs.paste import MOST_ORDERS, Paste

        self._put_off = []
        self.board.close_dialog()
        if len(orders) > MOST_ORDERS:
            self.board.notice = say("paste.too-many", most=MOST_ORDERS)
        else:
            self.board.aiming, self.board.dialog = None, Paste(self.board, orders, self._put_off.extend)

    def _control(self, name: str) -> Callable[[], None]:
        board, orders, company = self.board, self.orders, self.company
        way = name.removeprefix("far-")
        if way in _WAYS:
            dx, dy = (each * (1 if way == name else FAR) for each in _WAYS[way])
            return partial(self._move, dx, dy, board.pane)
        brief: dict[str, Callable[[], None]] = {
            **{pane: partial(board.use, pane) for pane in _PANES},
            "confirm": orders.confirm,
            "options": orders.adjust,
            "add-target": orders.add_target,
            "repeat": orders.repeat,
            "next-target": partial(board.aim_at_next, 1),
            "previous-target": partial(board.aim_at_next, -1),
            "raise-mod": partial(board.change_mod, 1),
            "lower-mod": partial(board.change_mod, -1),
            "cancel": board.stop_aiming,
            "next-piece": partial(board.select_next, 1),
            "previous-piece": partial(board.select_next, -1),
            "yes": partial(orders.reply, "yes"),
            "no": partial(orders.reply, "no"),
            "always": partial(self.reply, always=True),
            "other-words": orders.reply_freely,
            "help": partial(readings.open_help, board, self.offers.actions),
            "briefing": partial(readings.open_briefing, board),
            "sheet": partial(readings.open_sheets, board),
            "speak": company.speak,
            "whisper": company.whisper,
            "ping-here": company.ping,
            "approve-shown": partial(company.settle, "approve"),
            "reject-shown": partial(company.settle, "reject"),
            "queue": company.open_queue,
            "table": company.open_table,
            "games": partial(self._leave, to_start=True),
            "quit": partial(self._leave, to_start=False),
            "menu": partial(menus.open_menu, self),
            "palette": partial(menus.open_palette, self),
            "force-it": self.force.nothing_refused,
            "pick-here": board.pick_here,
            "drop-pick": board.drop_pick,
            "overlay": partial(marking.next_overlay, board),
            "lookout": partial(marking.next_lookout, board),
            "mark": partial(marking.mark, board),
            "mark-waiting": partial(marking.mark_waiting, board),
            "mark-kind": partial(marking.mark_kind, board),
            "post-bbcode": partial(posting.copy_post, board, "bbcode", self.host.copy_to_clipboard),
            "post-markdown": partial(posting.copy_post, board, "markdown", self.host.copy_to_clipboard),
        }
        return brief.get(name) or getattr(self, name.replace("-", "_"))

    def _leave(self, *, to_start: bool) -> None:
        if self.board.building:
            self.tools.tidy()
        self.host.leave(to_start=to_start)

    def _move(self, dx: int, dy: int, pane: PaneName) -> None:
        board = self.board
        board.look_round()
        if pane == "log":
            self.logbook.scroll(-dy)
        elif pane == "roster" and not board.aiming:
            listed = pointing.pieces(board.view, board.scale)
            at = listed.index(board.selected) + dy if board.selected in listed else 0
            board.select(listed[min(max(at, 0), len(listed) - 1)] if listed else None)
        elif board.cursor is not None and isinstance(board.cursor, Cell) == (board.scale == "grid"):
            board.point(pointing.stepped(board.view, board.cursor, dx, dy))

    def reply(self, *, always: bool = False) -> None:
        assert self.board.view.question
        self.orders.reply(self.board.view.question.choices[self.board.choice], always=always)

    def other_choice(self) -> None:
        assert self.board.view.question
        self.board.choice = (self.board.choice + 1) % len(self.board.view.question.choices)

    def back(self) -> None:
        board = self.board
        if board.marked or board.overlay:
            board.marked, board.overlay = [], None
        elif board.session and board.side != board.game.table.solo and board.pane == board.chart and not board.unread:
            board.look_as(board.game.table.solo)
        else:
            board.filled, board.companion = False, "log"
            board.use(board.chart)

    def fill(self) -> None:
        self.board.filled = not self.board.filled

    def command_line(self) -> None:
        self.board.aiming = None
        self.board.command_line = CommandLine(self.board, self.host.settings)

    def hand(self) -> None:
        from tui.dialogs.hand import HandMenu

        self.board.aiming, self.board.dialog = None, HandMenu(self)

    def autopilot(self) -> None:
        from tui.dialogs.plan import open_plan

        open_plan(self.board)

    def simulate(self) -> None:
        from tui.dialogs.simulation import open_simulation

        open_simulation(self.board)

    def roles(self) -> None:
        if refusal := self.offers.why_no_roles():
            self.board.notice = refusal
        else:
            self.board.dialog = Roles(self.board, self.board.acting[0])

    def aftermath(self) -> None:
        from tui.dialogs.aftermath import Aftermath

        if self.board.view.battle:
            self.board.aiming, self.board.dialog = None, Aftermath(self.board)
        else:
            self.board.notice = say("grid.no-battle")

    def side_view(self) -> None:
        self.board.side_view = not self.board.side_view_shows

    def look_as(self) -> None:
        assert self.board.session
        sides = [None, *self.board.session.game.sides, PUBLIC]
        self.board.look_as(sides[(sides.index(self.board.side) + 1) % len(sides)])

    def theme(self) -> None:
        look, names = self.board.look, theme_names()
        name = names[(names.index(look.theme.name) + 1) % len(names)]
        self.host.settings.keep_theme(name)
        self._wear(look._replace(theme=load_theme(name)))
        self.board.notice = say("board.theme", name=name)

    def language(self) -> None:
        look = self.board.look
        self._wear(look._replace(lang=Language(LANGUAGES[LANGUAGES.index(look.lang.code) - 1])))

    def _wear(self, look: Look) -> None:
        self.board.restyle(look)
        self.host.wear(look)
