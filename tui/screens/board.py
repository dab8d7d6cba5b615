"""The board's screen. It holds the model's values as reactives, and binds each pane to those that it draws."""

from contextvars import Context, copy_context
from functools import partial

from textual.app import ComposeResult
from textual.reactive import var
from textual.worker import Worker

from core.views.view_types import View
from tui.board.layout import PaneName
from tui.board.marks import pane_marks
from tui.board.places import Scale
from tui.board.scene.scene import DRAWING_ORDER, Scene
from tui.board.state import Forecast, Input, LogPlace, News, Notice, OrderInHand, Panes, Selection, Status
from tui.board.working import Work
from tui.draw.picture import Appearance, Marks
from tui.kit.dialog import Key, paragraph
from tui.kit.frame import Box, Panel
from tui.panes.game import DiceLog, Roster, TacticalGrid, ZoneMap
from tui.panes.in_hand import Card, DialogPane, Footer, Header, InHandPane, PromptBar
from tui.panes.pane import Pane, bound
from tui.screens.stage import Stage

WATCH_FILE_SECONDS = 1
WATCH_DIALOG_SECONDS = 0.2


class BoardScreen(Stage):
    """The keys are not bindings here: they go to the one table of actions, which the seats share."""

    view: var[View] = bound()
    look: var[Appearance] = bound()
    selection: var[Selection] = bound()
    order: var[OrderInHand] = bound()
    forecast: var[Forecast] = bound()
    input: var[Input] = bound()
    panes: var[Panes] = bound()
    history: var[LogPlace] = bound()
    news: var[News] = bound()
    status: var[Status] = bound()
    notice: var[Notice | None] = bound()

    # These follow from the values above, and change less often.
    scale: var[Scale] = bound()
    in_use: var[PaneName] = bound()
    past_step: var[int | None] = bound()
    zone_marks: var[Marks] = bound()
    grid_marks: var[Marks] = bound()
    roster_marks: var[Marks] = bound()

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene, self.controls, self.board = scene, scene.controls, scene.board
        self._drawn_in_order: list[Pane] = []
        self._app_context = Context()

    def compose(self) -> ComposeResult:
        for pane in (Header, ZoneMap, TacticalGrid, Roster, DiceLog, Card, DialogPane, PromptBar, Footer):
            yield pane(self.scene)

    def on_mount(self) -> None:
        self._bind_panes()
        self._drawn_in_order = [self.get_child_by_id(part, Pane) for part in DRAWING_ORDER]
        self._app_context = copy_context()
        self.board.watch(self._on_action)
        self.board.spawn_with(self._spawn)
        self.set_interval(WATCH_FILE_SECONDS, self.board.poll)
        self.set_interval(WATCH_DIALOG_SECONDS, self.board.poll_dialog)
        self.on_resize()

    def on_resize(self) -> None:
        with self.board.batch():
            self.scene.resize(*self.app.size)

    def press(self, key: Key) -> None:
        self.board.inputs.take(partial(self.controls.press, key), stops=key.name in ("escape", "ctrl+c"))

    def _spawn(self, work: Work) -> None:
        self._app_context.copy().run(self._start_worker, work)

    def _start_worker(self, work: Work) -> Worker[None]:
        return self.run_worker(work, "long work")

    def _bind_panes(self) -> None:
        of = BoardScreen
        in_hand = of.view, of.news, of.selection, of.order, of.forecast, of.input, of.panes, of.status, of.history
        self.query_one(ZoneMap).bind_to(of.look, of.view, marks=of.zone_marks)
        self.query_one(TacticalGrid).bind_to(of.look, of.view, marks=of.grid_marks)
        self.query_one(Roster).bind_to(of.look, of.view, of.scale, marks=of.roster_marks)
        self.query_one(DiceLog).bind_to(of.look, of.view, of.news, of.history, of.in_use)
        self.query_one(Header).bind_to(of.look, of.view, of.status, of.past_step)
        for pane in self.query(InHandPane):
            pane.bind_to(of.look)
            pane.follow(*in_hand, *([] if isinstance(pane, Card) else [of.notice]))

    def _on_action(self) -> None:
        """At a table, steps also come from other connections, in whose context Textual finds no app, or another one."""
        self._app_context.copy().run(self._show)

    def _show(self) -> None:
        """If drawing fails even with nothing in hand, the fault takes the whole screen, and the keys still work."""
        board = self.board
        for _ in range(2):
            with board.surviving_faults():
                self._read_model()
                self.scene.lay_out()
                for pane in self._drawn_in_order:
                    pane.catch_up()
                return
        lines = paragraph(board.look, board.notice_text, self.app.size.width, "warning")
        self.query_one(PromptBar).put(Panel(Box(0, 0, *self.app.size), lines), board.look.theme)

    def _read_model(self) -> None:
        board = self.board
        self.view, self.look, self.news, self.status = board.view, board.look, board.news, board.status
        self.selection, self.order, self.forecast = board.selection, board.order, board.forecast
        self.input, self.panes, self.history, self.notice = board.input, board.panes, board.history, board.notice
        self.scale, self.in_use, self.past_step = board.selection.scale, board.panes.in_use, board.history.step
        self.zone_marks = pane_marks(board, "zones")
        self.grid_marks = pane_marks(board, "grid")
        self.roster_marks = pane_marks(board, "roster")
