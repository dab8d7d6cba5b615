"""A Textual driver whose terminal is at the far end of a connection."""

import asyncio
from collections.abc import Iterable
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tui.driver import ERASE, LONGEST_PASTE, as_messages
from tui.hosting.terminal import Terminal
from tui.kit.decoder import ESCAPE_SECONDS, Decoder

# The other screen, the mouse's buttons and wheel in their long form, and bracketed paste.
MODES = (1049, 1000, 1006, 2004)
ENTER = "".join(f"\x1b[?{mode}h" for mode in MODES) + "\x1b[?25l\x1b[?7l"
LEAVE = "\x1b[?7h\x1b[?25h" + "".join(f"\x1b[?{mode}l" for mode in reversed(MODES))


class RemoteDriver(Driver):
    def __init__(self, app: App[Any], terminal: Terminal, size: tuple[int, int]) -> None:
        super().__init__(app, size=size)
        self._terminal = terminal
        self._decoder = Decoder(LONGEST_PASTE)
        self._tick: asyncio.TimerHandle | None = None
        self._unsent: list[str] = []
        self._paused = False
        self._reading = True

    def start_application_mode(self) -> None:
        self._terminal.write(ENTER.encode())

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._terminal.write((ERASE + LEAVE).encode())

    def disable_input(self) -> None:
        self._reading = False

    def write(self, data: str) -> None:
        if not self._paused:
            if not self._unsent:
                self._loop.call_soon(self.flush)
            self._unsent.append(data)

    def flush(self) -> None:
        text, self._unsent = "".join(self._unsent), []
        if text and self._reading:
            self._terminal.write(text.replace("\n", "\r\n").encode(errors="replace"))  # no tty does it for us

    def feed(self, data: bytes) -> None:
        self._post(as_messages(self._decoder.feed(data)))
        if self._tick:
            self._tick.cancel()
        self._tick = self._loop.call_later(ESCAPE_SECONDS, lambda: self._post(as_messages(self._decoder.time_out())))

    def resize(self, width: int, height: int) -> None:
        self._size = width, height
        self._post([events.Resize(Size(width, height), Size(width, height))])

    def pause(self) -> None:
        """Frames are thrown away until the far end reads again, and it then gets a whole one."""
        self._paused = True

    def resume(self) -> None:
        self._paused = False
        self._app.call_later(self._app.refresh, layout=True)

    def _post(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if self._reading:
                self.process_message(message)
