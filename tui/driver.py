"""Textual's driver for this machine's terminal, made to read it with our decoder."""

import os
import select
import sys
from collections.abc import Iterable, Iterator

from textual import constants, events, messages
from textual.message import Message

from tui.kit.decoder import ESCAPE_SECONDS, Decoder, Input, Mode, Mouse, Pasted
from tui.kit.dialog import Key

LONGEST_PASTE = 1 << 22
"""More than anything on the board takes, so whatever is pasted into can name its own limit."""
ERASE = "\x1b[0m\x1b[2J"
"""This is sent on leaving: if its window has grown, tmux would wrap what is left of the board into the shell."""
_SYNCHRONIZED_OUTPUT = 2026
_ALTERNATE_SCREEN = "\x1b[?1049h"
# Of the kitty keyboard protocol: chords and Esc as sequences, each with its key's place in the Latin layout.
_KITTY_FLAGS = "\x1b[=5u"


def as_messages(inputs: Iterable[Input]) -> Iterator[Message]:
    for each in inputs:
        match each:
            case Key(name, text):
                yield events.Key(name, text or None)
            case Pasted(text):
                yield events.Paste(text)
            case Mouse(x, y, wheel):
                scroll = events.MouseScrollDown if wheel > 0 else events.MouseScrollUp
                for kind in (scroll,) if wheel else (events.MouseDown, events.MouseUp):
                    yield kind(None, x, y, 0, 0, button=0 if wheel else 1, shift=False, meta=False, ctrl=False)
            case Mode(number) if number == _SYNCHRONIZED_OUTPUT:
                yield messages.TerminalSupportsSynchronizedOutput()


if sys.platform == "win32":
    from time import monotonic

    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver as LocalDriver

    class _ConsoleParser:
        """Textual's thread for the console makes its own parser, so this one takes that class's place."""

        def __init__(self, debug: bool) -> None:
            self._decoder, self._fed = Decoder(LONGEST_PASTE), 0.0

        def feed(self, text: str) -> Iterator[Message]:
            self._fed = monotonic()
            return as_messages(self._decoder.feed(text.encode()))

        def tick(self) -> Iterator[Message]:
            return as_messages(self._decoder.time_out() if monotonic() - self._fed > ESCAPE_SECONDS else [])

    win32.XTermParser = _ConsoleParser

else:
    from textual.drivers.linux_driver import LinuxDriver

    class LocalDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            super().start_application_mode()  # type: ignore[no-untyped-call]
            if self._writer_thread and not constants.DISABLE_KITTY_KEY:
                self.write(_KITTY_FLAGS)

        def stop_application_mode(self) -> None:
            if self._writer_thread:
                self.write(ERASE)
            super().stop_application_mode()

        def run_input_thread(self) -> None:
            decoder = Decoder(LONGEST_PASTE)
            while not self.exit_event.is_set():
                is_ready = select.select([self.fileno], [], [], ESCAPE_SECONDS)[0]
                data = os.read(self.fileno, 1 << 16) if is_ready else b""
                if is_ready and not data:
                    return
                for message in as_messages(decoder.feed(data) if data else decoder.time_out()):
                    self.process_message(message)


class SecondDriver(LocalDriver):
    """It finds the first frame on the alternate screen, which would go blank if it were entered again."""

    _is_taking_over = True

    def write(self, data: str) -> None:
        if self._is_taking_over and data == _ALTERNATE_SCREEN:
            self._is_taking_over = False
        else:
            super().write(data)


__all__ = ["ERASE", "LONGEST_PASTE", "LocalDriver", "SecondDriver", "as_messages"]
