"""The start screen: carry on a saved game, or start a bundled scenario."""

from collections.abc import Callable
from functools import partial
from time import localtime, strftime

from textual.app import ComposeResult

from core.session import Session
from core.store.bundled import bundled_scenarios
from core.store.reading import BadFile, read_game
from core.store.shelf import saved_games
from core.text.language import LANGUAGES, Language
from tui.bars import hint_line
from tui.controls import Host
from tui.dialogs.dialog import Key, span
from tui.dialogs.menu import Item, Menu
from tui.draw.lines import wrap
from tui.draw.picture import Line, Look
from tui.layout import Box
from tui.panes.canvas import Canvas
from tui.screens.stage import Stage

ABOUT_LINES = 8


class StartScreen(Stage):
    def __init__(self, host: Host, look: Look, play: Callable[[Session], None]) -> None:
        super().__init__()
        self._host, self._look, self._play = host, look, play
        self._faults: list[str] = []
        self._menu = self._games()
        self.banner_canvas = Canvas("banner")

    def compose(self) -> ComposeResult:
        yield from (self.banner_canvas, self.footer_canvas, self.dialog_canvas)

    def press(self, key: Key) -> None:
        if key.name:
            self._faults = []
        if key.name in ("q", "escape", "ctrl+c", "ctrl+q"):
            self._host.leave(to_start=False)
        elif key.name == "L":
            self._look = self._look._replace(lang=Language(LANGUAGES[LANGUAGES.index(self._look.lang.code) - 1]))
            self._host.wear(self._look)
            self._menu = self._games()
        else:
            self._menu.press(key)
        if self.is_current:
            self.paint()

    def paint(self) -> None:
        look, (width, height) = self._look, self.app.size
        banner = self._banner(width)[: height // 2]
        self.banner_canvas.place(Box(0, 0, width, len(banner)))
        self.banner_canvas.show(banner)
        self.paint_dialog(self._menu, Box(0, len(banner), width, min(height - len(banner) - 1, 24)))
        hints = ("enter", "hint.play"), ("up down", "hint.pick"), ("L", "control.language"), ("q", "control.quit")
        self.paint_footer(*hint_line(look, hints, width - 1))

    def _banner(self, width: int) -> list[Line]:
        look = self._look
        name, motto = "W A R B O A R D".center(width), look.lang("start.motto").center(width)
        faults = [line for fault in self._faults for line in wrap([span(look, fault, "bad")], width, 2)]
        return [[], [span(look, name, "key")], [span(look, motto, "muted")], *(faults or [[]])]

    def _games(self) -> Menu:
        lang = self._look.lang
        saves = [
            Item(
                lang("start.carry-on", title=lang.pick(save.title) or save.path.stem),
                partial(self._open, str(save.path)),
                note=lang("start.saved", step=save.step, when=strftime("%Y-%m-%d %H:%M", localtime(save.modified))),
                about=str(save.path),
            )
            for save in saved_games()
        ]
        scenarios = [
            Item(
                lang("start.new", title=lang.pick(game.title) or name),
                partial(self._open, str(path)),
                note=lang("start.war" if game.zones else "start.battle"),
                about=" ".join(lang.pick(game.text).split()),
            )
            for name, path in bundled_scenarios().items()
            for game in [read_game(path)]
        ]
        # The latest games come first, and a shelf of old ones does not bury the scenarios.
        menu = Menu(self._look, lang("start.title"), saves[:3] + scenarios + saves[3:])
        menu.about_lines = ABOUT_LINES
        return menu

    def _open(self, game: str) -> None:
        try:
            self._play(Session.play(game))
        except BadFile as bad:
            self._faults = bad.lines(self._look.lang)
