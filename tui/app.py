"""The Textual app: it owns the terminal, and hands each key to the screen in the order that it was typed."""

import asyncio
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.screen import Screen
from textual.theme import Theme as TextualTheme

from core.check.fault import printable
from core.errors import Refusal
from core.session import Session
from core.store.reading import BadFile
from core.table.access import Access
from core.table.seats import GM
from core.text.language import Language
from tui.controls.keys import Controls
from tui.dialogs.dialog import Key
from tui.dialogs.prompt import Prompt
from tui.draw.picture import Look
from tui.draw.theme import DEFAULT_THEME, Theme, load_theme, theme_names
from tui.keyboard import key_of
from tui.screens.board import BoardScreen
from tui.screens.stage import Stage
from tui.screens.start import StartScreen
from tui.settings import Settings
from tui.state import Board

if TYPE_CHECKING:
    from tui.table.hosting import Hosting


class OwnScreen(BoardScreen):
    """At a table, steps also come from other connections, in whose context Textual finds no app, or another one."""

    def __init__(self, controls: Controls, app: App[None]) -> None:
        super().__init__(controls)
        self._owner = app

    def paint(self) -> None:
        with self._owner._context():
            super().paint()


class Warboard(App[None], inherit_bindings=False):
    TITLE = "Warboard"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, session: Session | None, lang: Language, theme: str | None = None) -> None:
        self.settings = Settings.load()
        self.look = Look(load_theme(theme or _usual_theme(self.settings)), lang)
        super().__init__()
        self.session = session
        self.board: Board | None = None
        self.hosting: Hosting | None = None
        self.failure = ""
        self._opening: asyncio.Task[None] | None = None
        self._unwatch: Callable[[], None] = lambda: None
        self.wear(self.look)

    def get_default_screen(self) -> Screen[None]:
        return self._board_screen(self.session) if self.session else StartScreen(self, self.look, self._play)

    def on_mount(self) -> None:
        self._catch_signals()

    async def on_unmount(self) -> None:
        self.put_away()
        await self._stop_hosting()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and isinstance(self.screen, Stage):
            self.screen.press(key_of(event.key, event.character))
        elif isinstance(event, events.Paste) and isinstance(self.screen, Stage):
            self.screen.press(Key("", event.text.strip()))
        else:
            await super().on_event(event)

    def wear(self, look: Look) -> None:
        self.look = look
        self.register_theme(textual_theme(look.theme))
        self.theme = look.theme.name

    def leave(self, *, to_start: bool) -> None:
        """A game that is not on the disk is not left without the offer of another place."""
        board, session = self.board, self.session
        if session:
            session.poll()
        if board and session and (trouble := session.trouble):
            lang, then = self.look.lang, partial(self._save_elsewhere, board, session, to_start)
            suggested = str(Path.home() / (session.path or Path("game.toml")).name)
            board.dialog = Prompt(
                self.look, lang("board.not-saved"), lang("board.elsewhere", why=trouble), suggested, then
            )
        else:
            self._close(to_start)

    def play_built(self) -> None:
        """Leave the editor for a new game of its scenario."""
        from core.editing import Editing

        board, editing = self.board, self.session
        if not board or not isinstance(editing, Editing):
            return
        try:
            session = editing.play_built()
        except Refusal as refusal:
            board.notice = refusal
        except BadFile as bad:
            board.tell(" ".join(bad.lines(self.look.lang)))
        else:
            self.put_away()
            editing.close()
            self._play(session)

    def start_hosting(self) -> None:
        if self.board and self.session and self.session.editing:
            self.board.tell(self.look.lang("edit.no-hosting"))
        elif self.board and self.session and not (self.hosting or self._opening):
            self._opening = asyncio.create_task(self._host(self.board, self.session))

    def put_away(self) -> None:
        """The board stops listening to the game and the table."""
        self._unwatch()
        if self.board:
            self.board.close()
            self.board = None

    async def _host(self, board: Board, session: Session) -> None:
        from tui.table.address import usual_address
        from tui.table.hosting import Hosting

        try:
            hosting = Hosting(session, self.look.lang, usual_address())
            await hosting.start(has_board=True)
        except Refusal as refusal:
            board.notice = refusal
        except BadFile as bad:
            board.tell(" ".join(bad.lines(self.look.lang)))
        else:
            self.hosting = hosting
            self._show_table(board, hosting)
            self._controls.company.open_table()
        self._opening = None
        board.changed()

    async def _stop_hosting(self) -> None:
        if self._opening:
            await self._opening
        hosting, self.hosting = self.hosting, None
        if hosting:
            await hosting.stop()

    def _show_table(self, board: Board, hosting: "Hosting") -> None:
        board.table = hosting
        self._unwatch = hosting.table.watch(board.changed)

    def _catch_signals(self) -> None:
        # Killed politely, it gives the terminal back as it was. Windows has no such handlers.
        if not self.is_headless:
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

    def _fatal_error(self) -> None:
        """Textual's own report prints every local, and the seed is among them."""
        cause = f"{type(self._exception).__name__}: {self._exception}"
        details = traceback.format_exc() if os.environ.get("WARBOARD_DEBUG") else ""
        self.failure = self.failure or details + printable(self.look.lang("cli.failed", cause=cause))
        self._close_messages_no_wait()

    def _save_elsewhere(self, board: Board, session: Session, to_start: bool, path: str) -> None:
        try:
            if path:
                session.save_as(Path(os.path.expanduser(path)))  # noqa: PTH111 - Path's raises for an unknown user
        except BadFile as bad:
            board.tell(" ".join(bad.lines(self.look.lang)))
        else:
            self._close(to_start)

    def _close(self, to_start: bool) -> None:
        if not to_start:
            self.exit()
        elif self.hosting or self._opening:
            self.call_next(self._close_table)
        else:
            self.put_away()
            if self.session:
                self.session.close()
            self.session = None
            self._show(StartScreen(self, self.look, self._play))

    async def _close_table(self) -> None:
        await self._stop_hosting()
        self._close(to_start=True)

    def _play(self, session: Session) -> None:
        self.session = session
        self._show(self._board_screen(session))

    def _board_screen(self, session: Session) -> BoardScreen:
        as_side = None if session.editing else session.game.table.solo
        self.board = Board(Access(session, GM, as_side), self.look, self.settings.faults)
        if self.hosting:
            self._show_table(self.board, self.hosting)
        self._controls = Controls(self.board, self)
        return OwnScreen(self._controls, self)

    def _show(self, screen: Stage) -> None:
        # The default screen cannot be switched, only covered.
        self.switch_screen(screen) if len(self.screen_stack) > 1 else self.push_screen(screen)


def textual_theme(theme: Theme) -> TextualTheme:
    color = {role: f"ansi_{value}" if theme.ansi else value for role, value in theme.colors.items()}
    return TextualTheme(
        name=theme.name,
        primary=color["accent"],
        accent=color["accent"],
        foreground=color["foreground"],
        background=color["background"],
        surface=color["surface"],
        dark=theme.dark,
        ansi=theme.ansi,
        variables={"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"} if theme.ansi else {},
    )


def _usual_theme(settings: Settings) -> str:
    if settings.theme in theme_names():
        return settings.theme
    plain = os.environ.get("TERM", "") in ("linux", "vt100", "vt220", "ansi")
    return "ascii" if plain else DEFAULT_THEME


def run_board(session: Session | None, lang: Language, theme: str | None) -> int:
    """With no session, from the start screen."""
    app = Warboard(session, lang, theme)
    try:
        # Textual swaps these for each app, and a GM's app over SSH may outlast this one.
        with redirect_stdout(sys.stdout), redirect_stderr(sys.stderr):
            app.run()
    finally:
        path = app.session and app.session.path  # a closed session has none
        if app.session:
            app.session.close()
    if app.failure:
        print(app.failure, file=sys.stderr)
    if path and app.session and not app.session.trouble:
        print(app.look.lang("edit.goodbye" if app.session.editing else "board.goodbye", path=str(path)))
    return app.return_code or 0
