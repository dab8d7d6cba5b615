"""The real app under a test's fingers: `async with board(path) as gm: await gm.keys("m right enter")`."""

from contextlib import asynccontextmanager

from textual import events

from core.language.language import Language
from core.session.session import Session
from tests.sizes import LONG_RUN
from tui.app import Warboard
from tui.cli.running import start_hosting
from tui.draw.lines import text_of
from tui.hosted import HostedTable


async def settle(pilot):
    """Wait until no message is left. Textual's own pause sleeps until the processor looks idle, which is far longer."""
    app, quiet = pilot.app, 0
    while quiet < 2 and app.is_running:  # A repaint may post messages of its own, and so gets a second round.
        await pilot.pause(0)
        waiting = any(node.message_queue_size for node in (app, *app.screen.walk_children(with_self=True)))
        quiet = 0 if waiting else quiet + 1


class Seat:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.pressed = 0

    async def keys(self, names):
        """Keys by their names, split at spaces. They are all sent at once, as a fast typist's are."""
        for name in names.split():
            self._send(name, " " if name == "space" else name if len(name) == 1 else None)
        await settle(self.pilot)

    async def type(self, text):
        for character in text:
            self._send("space" if character == " " else character, character)
        await settle(self.pilot)

    async def command(self, line):
        """Each letter costs a preview and a frame, so only a long run types more than the last."""
        head = "" if LONG_RUN else line[:-1]
        await self.type(":")
        self.app.board.command_line.editor.set(head)
        self.pressed += len(head)
        await self.type(line[len(head) :])
        await self.keys("enter")

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def prompt(self):
        """The card, if it shows, and the lines over the footer, as one line."""
        panels = self.app.screen.scene.panels
        shown = [panels[name] for name in ("card", "prompt") if name in panels]
        return " ".join(" ".join(text for each in shown for text in (each.title, *map(text_of, each.lines))).split())

    @property
    def footer(self):
        return self.lines[-1].strip()

    @property
    def game(self):
        return self.app.session.game

    def _send(self, name, character):
        self.pressed += 1
        self.app.post_message(events.Key(name, character))


@asynccontextmanager
async def board(game=None, size=(80, 24), lang="en", theme=None, seed=1):
    """`game` is a save, a scenario or a bundled name; with none, it is the start screen."""
    session = game and Session.play(str(game), seed=seed, language=lang)
    app = Warboard(session, Language(lang), theme, HostedTable(start_hosting))
    try:
        async with app.run_test(size=size) as pilot:
            await settle(pilot)
            yield Seat(pilot)
    finally:
        if app.session:
            app.session.close()
