"""The start screen: carry on a saved game, start a scenario, or write one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import localtime, strftime
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType

from core.language.words import printable
from core.model.game import Game
from core.model.options import Edition
from core.model.phrase import Phrase
from core.session.session import Session
from core.store.bundled import bundled_scenarios
from core.store.library import own_scenarios, saved_games
from core.store.reading import BadFile, read_game
from tui.board.controls.viewing import in_next_language
from tui.board.dialogs.edition import edition_menu
from tui.board.host import Host
from tui.board.scene.footer import KeyEnds, footer_key, footer_panel, hint_line
from tui.draw.lines import wrap
from tui.draw.picture import Appearance, Line
from tui.kit.dialog import Dialog, Key, span
from tui.kit.frame import DIALOG_EDGE, FRAME, Box, Panel
from tui.kit.line_editor import Overflow
from tui.kit.menu import Item, Menu
from tui.kit.prompt import Prompt
from tui.panes.canvas import Canvas
from tui.screens.stage import Stage

ABOUT_LINES = 8
HINTS = (
    ("enter", "hint.play"),
    ("b", "solo.hint"),
    ("n", "edit.hint-new"),
    ("e", "edit.hint-edit"),
    ("up down", "hint.pick"),
    ("L", "control.language"),
    ("q", "control.quit"),
)


class StartScreen(Stage):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("ctrl+q", "quit"),
        ("escape,ctrl+c", "back"),
        ("q", "leave"),
        ("e", "edit"),
        ("L", "next_language"),
    ]

    def __init__(
        self, host: Host, look: Appearance, play: Callable[[Session], None], news: Phrase | None = None
    ) -> None:
        super().__init__()
        self._host, self._look, self._play = host, look, play
        self._faults = [printable(look.lang.word(news))] if news else []
        self._menu = self._games()
        self._asking: Prompt | Menu | None = None
        self._footer_keys: KeyEnds = []
        self.banner_canvas = Canvas("banner")
        self.footer_canvas = Canvas("footer", self._click_footer)
        self.dialog_canvas = Canvas("dialog", self._click_dialog, self._wheel_dialog)

    def compose(self) -> ComposeResult:
        yield from (self.banner_canvas, self.footer_canvas, self.dialog_canvas)

    def on_mount(self) -> None:
        self.paint()

    def on_resize(self) -> None:
        self.paint()

    async def take(self, key: Key) -> None:
        if key.name:
            self._faults = []
        await super().take(key)
        if self.is_current:
            self.paint()

    def press(self, key: Key) -> None:
        try:
            self._dialog.press(key)
        except Overflow as refusal:
            self._faults = [self._look.lang.refusal(refusal)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While a question is open, letters go to it."""
        return action in ("quit", "back") or not self._asking

    def action_quit(self) -> None:
        self._host.leave(to_start=False)

    action_leave = action_quit

    def action_back(self) -> None:
        if self._asking:
            self._asking = None
        else:
            self.action_quit()

    def action_edit(self) -> None:
        if edit := self._menu.shown[self._menu.at].adjust:
            edit()

    def action_next_language(self) -> None:
        self._look = in_next_language(self._look)
        self._host.set_appearance(self._look)
        self._menu = self._games()

    def paint(self) -> None:
        look, (width, height) = self._look, self.app.size
        banner = self._banner(width)[: height // 2]
        self.banner_canvas.put(Panel(Box(0, 0, width, len(banner)), banner), look.theme)
        room = Box(0, len(banner), width, min(height - len(banner) - 1, 24))
        self.dialog_canvas.put(_centred(self._dialog, room), look.theme)
        footer, self._footer_keys = hint_line(look, tuple(self._asking.hints()) if self._asking else HINTS, width - 1)
        self.footer_canvas.put(footer_panel(footer, width, height), look.theme)

    @property
    def _dialog(self) -> Dialog:
        return self._asking or self._menu

    def _click_footer(self, x: int, y: int, again: bool) -> None:
        if key := footer_key(self._footer_keys, x):
            self._send(key)

    def _click_dialog(self, x: int, y: int, again: bool) -> None:
        if y >= 0:
            self._dialog.click_at(x, y)
            self._send(Key(""))

    def _wheel_dialog(self, dy: int) -> None:
        self._send(Key("down" if dy > 0 else "up"))

    def _send(self, key: Key) -> None:
        self.app.post_message(events.Key(key.name, key.text or None))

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
                adjust=partial(self._edit, save.path),
            )
            for save in saved_games()
        ]
        scenarios = [
            Item(
                lang("start.new", title=lang.pick(game.title) or name),
                partial(self._start, game, partial(Session.play, str(path), None, language=lang.code)),
                note=lang(_genre(game)),
                about=" ".join(lang.pick(game.text).split()),
                adjust=partial(self._edit, path),
            )
            for name, path in bundled_scenarios().items()
            for game in [read_game(path)]
        ]
        own = [
            Item(
                lang("start.new", title=lang.pick(each.title) or each.path.stem),
                partial(self._open, str(each.path)),
                note=lang("edit.yours"),
                about=str(each.path),
                adjust=partial(self._edit, each.path),
            )
            for each in own_scenarios()
        ]
        new = Item(lang("edit.new"), self._ask_title, key="n", about=lang("edit.new-about"))
        solo = Item(lang("solo.menu"), self._ask_side, key="b", about=lang("solo.about"))
        # The latest games come first, and a long list of old ones does not bury the scenarios.
        items = [*saves[:3], *own[:3], *scenarios, solo, new, *own[3:], *saves[3:]]
        menu = Menu(self._look, lang("start.title"), items)
        menu.foot_lines = ABOUT_LINES
        return menu

    def _ask_side(self) -> None:
        lang = self._look.lang
        sides = [
            Item(
                lang.name(side),
                partial(self._start, game, partial(Session.against_the_board, path, side.id, None, language=lang.code)),
                about=" ".join(lang.pick(game.text).split()),
                group=lang.pick(game.title) or name,
            )
            for name, path in bundled_scenarios().items()
            for game in [read_game(path)]
            if not game.lessons
            for side in game.sides.values()
            if not side.gm
        ]
        self._asking = Menu(self._look, lang("solo.title"), sides)
        self._asking.foot_lines = ABOUT_LINES

    def _ask_title(self) -> None:
        lang = self._look.lang
        self._asking = Prompt(self._look, lang("edit.new"), lang("edit.ask-title"), "", self._begin)

    def _begin(self, title: str) -> None:
        from core.session.editing import Editing

        self._ask_edition(partial(Editing.new, title or self._look.lang("edit.untitled")))

    def _start(self, scenario: Game, session: Callable[[Edition], Session]) -> None:
        """A tutorial's lessons hold only under its own rules."""
        if scenario.lessons:
            self._enter(partial(session, scenario.rules.edition))
        else:
            self._ask_edition(session, scenario.rules.edition)

    def _ask_edition(self, session: Callable[[Edition], Session], own: Edition | None = None) -> None:
        self._asking = edition_menu(self._look, lambda edition: self._enter(partial(session, edition)), own)

    def _edit(self, path: Path) -> None:
        from core.session.editing import Editing

        self._enter(partial(Editing.edit, str(path)))

    def _open(self, game: str) -> None:
        self._enter(partial(Session.play, game, language=self._look.lang.code))

    def _enter(self, session: Callable[[], Session]) -> None:
        try:
            self._play(session())
        except BadFile as bad:
            self._faults = bad.lines(self._look.lang)


def _genre(game: Game) -> str:
    if game.zones:
        return "start.war"
    return "party.dungeon" if any(ground.fog for ground in game.maps.values()) else "start.battle"


def _centred(dialog: Dialog, room: Box) -> Panel:
    width = min(dialog.width + DIALOG_EDGE, room.width)
    lines = dialog.draw(max(1, width - DIALOG_EDGE), max(1, room.height - FRAME))
    height = len(lines) + FRAME
    box = Box((room.width - width) // 2, room.y + (room.height - height) // 2, width, height)
    return Panel(box, lines, dialog.title, "dialog")
