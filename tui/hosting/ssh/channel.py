"""One SSH session: a seat's live board, or a single order."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import asyncssh

from core.language.catalogue import LANGUAGES
from core.language.language import Language
from core.model.errors import Refusal
from core.model.jobs import Job, Progress
from core.model.seats import Seat
from tui.board.slicing import finish
from tui.exit_status import Status
from tui.hosting import limits
from tui.hosting.table import Table
from tui.hosting.terminal import Colours, Guest, Screen

DRAIN_SECONDS = 0.1
STOPPING_KEYS = (b"\x1b", b"\x03")
CLEAR_LINE = "\r\x1b[K"
COLOURS: dict[str, Colours] = {"dumb": 0, "vt100": 0, "vt220": 0, "linux": 16, "ansi": 16}


class Channel(asyncssh.SSHServerSession[bytes]):
    """A channel is a session to asyncssh, and a `Terminal` to the board."""

    def __init__(
        self, table: Table, seat: Callable[[], Seat | None], lang: Language, on_closed: Callable[["Channel"], None]
    ) -> None:
        self._table, self._seat, self._usual_lang, self._on_closed = table, seat, lang, on_closed
        self._guest: Guest | None = None
        self._order: Job[tuple[int, str]] | None = None
        self._stalls: set[str] = set()

    @property
    def is_live(self) -> bool:
        return self._guest is not None or bool(self._order and not self._order.is_over)

    @property
    def _has_terminal(self) -> bool:
        return self._channel.get_terminal_type() is not None

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)
        if "socket" not in self._stalls:
            self._check_socket()

    def close(self, parting: str = "") -> None:
        if parting:
            self.write(f"{parting}\r\n".encode())
        self._channel.exit(Status.DONE)
        self._leave_soon()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.UNSENT_BYTES)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._order:
            self._order.abandon()
        self._leave()
        self._on_closed(self)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        lang, line = self._lang(), (self._channel.get_command() or "").strip()
        if not (seat := self._seat()):
            self._answer(Status.REFUSED, lang("hosting.uninvited"))
        elif line:
            self._order = Job(partial(self._table.order, seat, line, lang))
            self._answering = asyncio.create_task(self._answer_when_done(self._order, lang))
        elif not self._has_terminal:
            self._answer(Status.BAD_CALL, lang("hosting.needs-terminal"))
        else:
            try:
                self._guest = self._table.sit(seat, self, self._screen(seat, lang))
            except Refusal as refusal:
                self._answer(Status.REFUSED, lang.refusal(refusal))

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        if self._guest:
            self._guest.feed(data)
        elif self._order and self._has_terminal and data in STOPPING_KEYS:
            self._order.stop()

    def eof_received(self) -> bool:
        return True  # a client with no keyboard can still watch

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._guest:
            self._guest.resize(width, height)

    def pause_writing(self) -> None:
        self._stall("window", True)

    def resume_writing(self) -> None:
        self._stall("window", False)

    def _check_socket(self) -> None:
        """asyncssh pauses only when the client's window is full, and the client may make that gigabytes."""
        socket = self._channel.get_connection()._transport if self._guest and not self._channel.is_closing() else None
        full = socket is not None and socket.get_write_buffer_size() > limits.UNSENT_BYTES
        if full:
            asyncio.get_running_loop().call_later(DRAIN_SECONDS, self._check_socket)
        if full or self._stalls:
            self._stall("socket", full)

    def _stall(self, where: str, full: bool) -> None:
        was_stalled = bool(self._stalls)
        self._stalls = self._stalls | {where} if full else self._stalls - {where}
        if not self._guest or bool(self._stalls) == was_stalled:
            return
        if full:
            self._guest.pause()
        else:
            self._guest.resume()

    async def _answer_when_done(self, order: Job[tuple[int, str]], lang: Language) -> None:
        """Only a terminal is shown the progress, so a program reads what it always did."""
        shown = False

        def report(progress: Progress) -> None:
            nonlocal shown
            if shown := self._has_terminal:
                self.write(f"{CLEAR_LINE}{lang.word(progress.phrase)}".encode())

        await finish(order, report)
        if not self._channel.is_closing():
            if shown:
                self.write(CLEAR_LINE.encode())
            self._answer(*order.result)

    def _answer(self, status: int, text: str) -> None:
        if text:
            ending = "\r\n" if self._has_terminal else "\n"
            data = f"{text.rstrip()}\n".replace("\n", ending).encode(errors="replace")
            with suppress(BrokenPipeError):
                self._channel.write(data, asyncssh.EXTENDED_DATA_STDERR if status else None)
        self._channel.exit(status)

    def _leave(self) -> None:
        guest, self._guest = self._guest, None
        if guest:
            guest.leave()

    def _leave_soon(self) -> None:
        """A frozen client never confirms that the channel has closed, and must not keep its seat."""
        asyncio.get_running_loop().call_soon(self._leave)

    def _lang(self) -> Language:
        sent = self._channel.get_environment_bytes()
        locale = next(filter(None, map(sent.get, (b"LC_ALL", b"LC_MESSAGES", b"LANG"))), b"")
        code = locale[:2].decode(errors="replace")
        return Language(code) if code in LANGUAGES else self._usual_lang

    def _screen(self, seat: Seat, lang: Language) -> Screen:
        sent = self._channel.get_environment_bytes()
        theme = sent.get(b"WARBOARD_THEME", b"").decode(errors="replace") if seat.is_gm else None
        colours = 0 if sent.get(b"NO_COLOR") else COLOURS.get(self._channel.get_terminal_type() or "", 256)
        return Screen(*limits.window(*self._channel.get_terminal_size()[:2]), lang, colours, theme)
