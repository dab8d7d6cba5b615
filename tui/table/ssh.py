"""The SSH server. The user name is the invitation; asyncssh refuses every request that is not granted here."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncssh
from asyncssh.constants import MSG_IGNORE

from core.model.phrase import say
from core.store.files import bad_file
from core.table.seats import Seat
from core.text.language import Language
from tui.table import limits
from tui.table.invitations import keep_private, tables
from tui.table.ssh_channel import Channel
from tui.table.table import Table

KEEPALIVE_SECONDS = 15
MOST_CHANNELS = 10  # on one connection, as in OpenSSH
DAWDLING_SECONDS = 3
PARTING_SECONDS = 1
CIPHERS = ("aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr")
"""Clients would choose ChaCha20, which asyncssh sets up anew for each packet, at three times the cost."""


def host_key() -> asyncssh.SSHKey:
    """One for all of a user's games, because `ssh` remembers keys by host and port. Raises BadFile."""
    path = tables() / "host_key"
    if not path.exists():
        keep_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    try:
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError):
        raise bad_file(path, say("hosting.bad-host-key")) from None


class SshServer:
    def __init__(self, table: Table, find_seat: Callable[[str], Seat | None], lang: Language) -> None:
        self.table, self.find_seat, self.lang = table, find_seat, lang
        self.callers: list[Caller] = []  # oldest first

    async def listen(self, host: str, port: int, key: asyncssh.SSHKey) -> int:
        """Gives the port. Raises OSError."""
        self._acceptor = await asyncssh.listen(
            host,
            port,
            server_factory=lambda: Caller(self),
            server_host_keys=[key],
            config=None,
            gss_host=None,
            encryption_algs=CIPHERS,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=KEEPALIVE_SECONDS,
            keepalive_count_max=3,
        )
        return self._acceptor.get_port()

    def make_room(self) -> bool:
        """Whether one more may try to log in. Idle strangers give way, or they could keep the GM out."""
        strangers = [caller for caller in self.callers if not caller.word]
        if len(strangers) < limits.BEFORE_LOGIN:
            return True
        if dawdles := time.monotonic() - strangers[0].since > DAWDLING_SECONDS:
            strangers[0].connection.abort()
        return dawdles

    def drop_uninvited(self) -> None:
        for caller in self.callers:
            if caller.word and not self.find_seat(caller.word):
                asyncio.get_running_loop().call_later(PARTING_SECONDS, caller.connection.abort)

    async def close(self) -> None:
        """Clients hang up by themselves once their boards have closed; the frozen ones are cut off."""
        self._acceptor.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS):
                for caller in [caller for caller in self.callers if caller.word]:
                    await caller.connection.wait_closed()
        for caller in list(self.callers):
            caller.connection.abort()
        await self._acceptor.wait_closed()


class Caller(asyncssh.SSHServer):
    """One connection."""

    def __init__(self, server: SshServer) -> None:
        self._server = server
        self._channels: set[Channel] = set()
        self._idle: asyncio.TimerHandle | None = None
        self.since = time.monotonic()
        self.word = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        _send_no_padding(conn)
        if self._server.make_room():
            self._server.callers.append(self)
        else:
            asyncio.get_running_loop().call_soon(conn.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._idle:
            self._idle.cancel()
        with suppress(ValueError):
            self._server.callers.remove(self)

    def begin_auth(self, username: str) -> bool:
        """False lets him in. Anyone else is cut off, or his `ssh` would go on to ask for a password."""
        server = self._server
        if not (seat := server.find_seat(username)):
            self.connection.disconnect(asyncssh.DISC_ILLEGAL_USER_NAME, server.lang("hosting.uninvited"))
        elif not seat.is_gm and sum(caller.word == username for caller in server.callers) >= _most_callers(seat):
            self.connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, server.lang("hosting.crowded"))
        else:
            self.word = username
            self._mind_idleness()
            return False
        return True

    def session_requested(self) -> Channel | bool:
        server = self._server
        if len(self._channels) >= MOST_CHANNELS or not server.find_seat(self.word):
            return False
        channel = Channel(server.table, lambda: server.find_seat(self.word), server.lang, self._on_closed)
        self._channels.add(channel)
        return channel

    def _on_closed(self, channel: Channel) -> None:
        self._channels.discard(channel)
        self._mind_idleness()

    def _mind_idleness(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(limits.LOGIN_SECONDS, self._hang_up_if_idle)

    def _hang_up_if_idle(self) -> None:
        if not any(channel.is_live for channel in self._channels):
            self.connection.abort()


def _send_no_padding(connection: asyncssh.SSHServerConnection) -> None:
    """asyncssh puts an empty packet before each real one, which doubles the work and guards only CBC ciphers."""
    send = connection.send_packet

    def send_packet(pkttype: int, *args: bytes, **options: Any) -> None:
        if pkttype != MSG_IGNORE:
            send(pkttype, *args, **options)

    connection.send_packet = send_packet  # type: ignore[method-assign]


def _most_callers(seat: Seat) -> int:
    """More than the table seats, so that orders still get through, and it is the table that says no."""
    return MOST_CHANNELS + (limits.SPECTATORS if seat.watches else limits.PER_SEAT)
