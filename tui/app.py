"""The Textual app: it owns the terminal, and hands each key to the screen in the order that it was typed."""

import os
import signal
import traceback
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App
from textual.screen import Screen

from core.language.language import Language
from core.language.words import printable
from core.model.errors import Refusal
from core.model.phrase import Phrase
from core.session.session import Session
from core.store.reading import BadFile
from tui.board.gm_scene import gm_scene
from tui.board.model import Board
from tui.board.scene.scene import Scene
from tui.board.settings import Settings
from tui.draw.picture import Appearance
from tui.draw.theme import load_theme
from tui.driver import LocalDriver, SecondDriver
from tui.hosted import HostedTable
from tui.kit.dialog import Key
from tui.kit.keyboard import key_of
from tui.screens.board import BoardScreen
from tui.screens.stage import Stage
from tui.screens.start import StartScreen
from tui.screens.theme import textual_theme
from tui.signals import end_on, hang_ups


class Warboard(App[None], inherit_bindings=False):
    """The app is the `Host` of the GM's board. With no session, it opens on the start screen."""

    TITLE = "Warboard"
    CSS_PATH = Path(__file__).with_name("warboard.tcss")
    ENABLE_COMMAND_PALETTE = False

    def __init__(
        self, session: Session | None, lang: Language, theme: str | None, table: HostedTable, shown: Scene | None = None
    ) -> None:
        """`shown` is the session's scene, if that is on the terminal already."""
        self.settings = Settings.load()
        self.look = Appearance(load_theme(theme or self.settings.usual_theme), lang)
        driver = SecondDriver if shown else LocalDriver
        # Textual would otherwise obey NO_COLOR with greys, and make the terminal's own colours black on black.
        super().__init__(driver_class=driver, ansi_color=True if "NO_COLOR" in os.environ else None)
        self.session = session
        self.board: Board | None = None
        self.table = table
        self._shown = shown
        self.failure = ""  # to be printed once the terminal is given back
        self.set_appearance(self.look)

    def get_default_screen(self) -> Screen[None]:
        return self._board_screen(self.session) if self.session else self._start_screen()

    def on_mount(self) -> None:
        self._catch_signals()

    async def on_unmount(self) -> None:
        self.put_away()
        await self.table.stop()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and isinstance(self.screen, Stage):
            await self.screen.take(key_of(event.key, event.character))
        elif isinstance(event, events.Paste) and isinstance(self.screen, Stage):
            self.screen.press(Key("", event.text.strip()))
        else:
            await super().on_event(event)

    def set_appearance(self, look: Appearance) -> None:
        self.look = look
        self.register_theme(textual_theme(look.theme))
        self.theme = look.theme.name

    def play(self, session: Session) -> None:
        self._close_game()
        self.session = session
        self._show(self._board_screen(session))

    def play_built(self) -> None:
        """Leave the editor for a new game of its scenario."""
        from core.session.editing import Editing

        if self.board and isinstance(self.session, Editing):
            try:
                self.play(self.session.play_built(self.look.lang.code))
            except (Refusal, BadFile) as error:
                self.board.report(error)

    def start_hosting(self) -> None:
        assert isinstance(self.screen, BoardScreen)
        self.table.start(self, self.screen.controls)

    def leave(self, *, to_start: bool) -> None:
        if not to_start:
            self.exit()
        elif self.table.is_up:
            self.call_next(self._stop_hosting_and_leave)
        else:
            session = self.session
            self._close_game()
            self._show(self._start_screen(session.trouble if session else None))

    def put_away(self) -> None:
        """The board stops listening to the game and the table."""
        self.table.detach()
        if self.board:
            self.board.close()
            self.board = None

    async def _stop_hosting_and_leave(self) -> None:
        await self.table.stop()
        self.leave(to_start=True)

    def _close_game(self) -> None:
        self.put_away()
        if self.session:
            self.session.end()
            self.session = None

    def _start_screen(self, news: Phrase | None = None) -> StartScreen:
        return StartScreen(self, self.look, self.play, news)

    def _board_screen(self, session: Session) -> BoardScreen:
        scene, self._shown = self._shown or gm_scene(session, self.look, self), None
        scene.controls.hand_to(self)
        self.board = scene.board
        self.table.attach(self.board)
        return BoardScreen(scene)

    def _show(self, screen: Stage) -> None:
        if len(self.screen_stack) > 1:
            self.switch_screen(screen)
        else:  # the default screen cannot be switched, only covered
            self.push_screen(screen)

    def _catch_signals(self) -> None:
        # Killed politely, it gives the terminal back as it was.
        if not self.is_headless:
            end_on([signal.SIGINT, signal.SIGTERM], self.exit)
            for each in hang_ups():
                end_on([each], partial(self._hang_up, each))

    def _hang_up(self, number: signal.Signals) -> None:
        """There is no terminal to give back, and Textual would wait for it."""
        self._close_game()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    def _fatal_error(self) -> None:
        """Textual's own report prints every local, and the seed is among them."""
        cause = f"{type(self._exception).__name__}: {self._exception}"
        details = traceback.format_exc() if os.environ.get("WARBOARD_DEBUG") else ""
        self.failure = self.failure or details + printable(self.look.lang("cli.failed", cause=cause))
        self._close_messages_no_wait()
