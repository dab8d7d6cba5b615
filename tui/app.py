"""The Textual app: it owns the terminal, and hands each key to the screen in the order that it was typed."""

import asyncio
import os
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual import events
from textual.app import App
from textual.screen import Screen
from textual.theme import Theme as TextualTheme

from core.session import Session
from core.store.reading import BadFile
from core.text.language import Language
from tui.controls import Controls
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


class Warboard(App[None], inherit_bindings=False):
    TITLE = "Warboard"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, session: Session | None, lang: Language, theme: str | None = None) -> None:
        self.settings = Settings.load()
        self.look = Look(load_theme(theme or _usual_theme(self.settings)), lang)
        super().__init__()
        self.session = session
        self.board: Board | None = None
        self.wear(self.look)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return textual_theme(self.look.theme).variables

    def get_default_screen(self) -> Screen[None]:
        return self._board_screen(self.session) if self.session else StartScreen(self, self.look, self._play)

    def on_mount(self) -> None:
        # Killed politely, it gives the terminal back as it was. Windows has no such handlers.
        if not self.is_headless:
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)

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
        board = self.board
        if board:
            board.session.poll()
        if board and (trouble := board.session.trouble):
            lang, then = self.look.lang, partial(self._save_elsewhere, board, to_start)
            suggested = str(Path.home() / (board.session.path or Path("game.toml")).name)
            board.dialog = Prompt(
                self.look, lang("board.not-saved"), lang("board.elsewhere", why=trouble), suggested, then
            )
        else:
            self._close(to_start)

    def _save_elsewhere(self, board: Board, to_start: bool, path: str) -> None:
        try:
            if path:
                board.session.save_as(Path(os.path.expanduser(path)))  # noqa: PTH111 - Path's raises for an unknown user
        except BadFile as bad:
            board.tell(" ".join(bad.lines(self.look.lang)))
        else:
            self._close(to_start)

    def _close(self, to_start: bool) -> None:
        if self.board:
            self.board.close()
            self.board = None
        if to_start:
            self.session = None
            self._show(StartScreen(self, self.look, self._play))
        else:
            self.exit()

    def _play(self, session: Session) -> None:
        self.session = session
        self._show(self._board_screen(session))

    def _board_screen(self, session: Session) -> BoardScreen:
        self.board = Board(session, self.look, self.settings.faults)
        return BoardScreen(Controls(self.board, self))

    def _show(self, screen: Stage) -> None:
        # The default screen cannot be switched, only covered.
        self.switch_screen(screen) if len(self.screen_stack) > 1 else self.push_screen(screen)


def textual_theme(theme: Theme) -> TextualTheme:
    color = {role: f"ansi_{value}" if theme.ansi else value for role, value in theme.colors.items()}
    variables = {"frame": theme.border, "frame-color": color["border"], "muted": color["muted"]}
    if theme.ansi:
        variables |= {"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"}
    return TextualTheme(
        name=theme.name,
        primary=color["accent"],
        accent=color["accent"],
        foreground=color["foreground"],
        background=color["background"],
        surface=color["surface"],
        dark=theme.dark,
        ansi=theme.ansi,
        variables=variables | {"accent": color["accent"]},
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
        app.run()
    finally:
        if app.session:
            app.session.close()
    if app.session and app.session.path and not app.session.trouble:
        print(app.look.lang("board.goodbye", path=str(app.session.path)))
    return app.return_code or 0
