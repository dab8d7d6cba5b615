"""A history's lines, which are only ever appended and are found again by byte offset, and the file that holds them.

A journal is the game's own copy of its history, because git, a sync tool or another machine may replace the file at any
moment. The same journal serves a game that has no file, one that is only being read, and one whose disk is full.
"""

import codecs
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import FileIO
from pathlib import Path
from typing import IO, Self

from msgspec import DecodeError, Raw, Struct
from msgspec.json import decode

from core.store.files import Stamp, WriteConflict, move_aside, replace_file, stamp_of

MOST_IN_MEMORY = 4 * 2**20
_LINE = 8192
_CHUNK = 2**16


class _Placed(Struct):
    at: int = 0  # the offset at which the line was written


class Journal:
    def __init__(self) -> None:
        self.verbatim = True  # the file that it was read from begins with these very bytes
        self.torn = False  # that file ended in a line that was not whole, as a crash in an append leaves it
        self._spool: IO[bytes] | None = None  # a temporary file with the older lines of a long history
        self._spooled = 0
        self._latest = bytearray()
        self._copying: threading.Thread | None = None
        self._lent: IO[bytes] | None = None  # the history's file itself, which is the spool until it has been copied
        self._seeking = threading.Lock()

    @classmethod
    def read(cls, path: Path) -> Self:
        """Load a history file, whose line ends git or an editor may have changed. Raises OSError."""
        if path.stat().st_size > MOST_IN_MEMORY and (journal := cls())._borrow(path):
            return journal
        journal = cls()
        with path.open("rb") as file:
            if file.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
                file.seek(0)
            for chunk in iter(partial(file.read, _CHUNK), b""):
                journal._extend(chunk.replace(b"\r", b""))
            journal.verbatim = journal.end == file.tell()
        journal._repair_last_line()
        return journal

    @property
    def end(self) -> int:
        return self._spooled + len(self._latest)

    def append(self, line: bytes) -> None:
        self._finish_copying()
        self._extend(line + b"\n")

    def line_at(self, offset: int) -> bytes:
        """Return the line that starts at an offset, with its line end if it has one."""
        line = bytearray()
        while not line.endswith(b"\n") and (chunk := self._read(offset + len(line), _LINE)):
            line += chunk[: chunk.find(b"\n") + 1 or None]
        return bytes(line)

    def offset_before(self, offset: int) -> int:
        """Return the start of the line that ends at an offset."""
        stop = offset - 1
        while stop > 0:
            start = max(0, stop - _LINE)
            if (found := self._read(start, stop - start).rfind(b"\n")) >= 0:
                return start + found + 1
            stop = start
        return 0

    def chunks(self, start: int = 0) -> Iterator[bytes]:
        self._finish_copying()
        return (self._read(offset, _CHUNK) for offset in range(start, self.end, _CHUNK))

    def starts_with(self, other: "Journal") -> bool:
        if other is self:
            return True
        pairs = zip(self.chunks(), other.chunks(), strict=False)
        return other.end <= self.end and all(ours.startswith(theirs) for ours, theirs in pairs)

    def _borrow(self, path: Path) -> bool:
        """Read a long history in place while a thread copies it, so that the board need not wait. A step does wait.

        Say whether that can be done: a last line that is whole and where it was written shows that no line end changed.
        """
        self._spool = self._lent = file = FileIO(path)
        self._close_with_it(file)
        self._spooled = file.seek(0, os.SEEK_END)
        offset = self.offset_before(self.end)
        with suppress(DecodeError, RecursionError):
            if (last := self.line_at(offset)).endswith(b"}\n") and offset and decode(last, type=_Placed).at == offset:
                self._copying = threading.Thread(target=self._copy, args=[file], daemon=True)
                self._copying.start()
        return bool(self._copying)

    def _copy(self, file: IO[bytes]) -> None:
        with suppress(OSError):
            spool = self._new_spool()
            # The chunks are large, since the thread takes the interpreter's lock from the board for each.
            written = sum(spool.write(self._read(at, MOST_IN_MEMORY)) for at in range(0, self.end, MOST_IN_MEMORY))
            if written == self.end:
                with self._seeking:
                    self._spool, self._lent = spool, None
                    file.close()

    def _finish_copying(self) -> None:
        if self._copying:
            self._copying.join()
        if self._lent:  # there was no room on the disk
            self._latest = bytearray().join(self._read(at, _CHUNK) for at in range(0, self.end, _CHUNK))
            self._lent.close()
            self._spool, self._lent, self._spooled = None, None, 0

    def _repair_last_line(self) -> None:
        offset = self.offset_before(self.end)
        if not (text := self.line_at(offset)):
            return
        try:
            decode(text, type=Raw)
        except (DecodeError, RecursionError):
            self.torn = True
            self._spooled = min(self._spooled, offset)
            del self._latest[offset - self._spooled :]
            return
        if not text.endswith(b"\n"):
            self.verbatim = False
            self._extend(b"\n")

    def _extend(self, data: bytes) -> None:
        self._latest += data
        if len(self._latest) > MOST_IN_MEMORY:
            with suppress(OSError):  # with no room on the disk, they stay in memory
                self._spill()

    def _spill(self) -> None:
        self._spool = self._spool or self._new_spool()
        self._spool.seek(self._spooled)
        written = self._spool.write(self._latest)
        self._spooled += written
        del self._latest[:written]

    def _new_spool(self) -> IO[bytes]:
        import tempfile  # not at the top: most histories are too short to need it

        spool = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (it lasts as long as the journal)
        self._close_with_it(spool)
        return spool

    def _close_with_it(self, file: IO[bytes]) -> None:
        weakref.finalize(self, file.close).atexit = False  # At exit the thread may still be copying.

    def _read(self, offset: int, most: int) -> bytes:
        older = b""
        with self._seeking:
            if self._spool and offset < self._spooled:
                self._spool.seek(offset)
                older = self._spool.read(min(most, self._spooled - offset))
        start = max(0, offset - self._spooled)
        return older + self._latest[start : start + most - len(older)]


class HistoryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: Stamp | None = None  # the file as it was last seen
        self._length = 0  # how much of the journal it holds
        self._foreign = False  # it has lines that the journal lacks

    def change(self) -> Journal | None:
        """Return what the file holds if another program has changed it since it was last seen. Raises OSError."""
        if (stamp := stamp_of(self.path)) == self._stamp:
            return None
        found = Journal.read(self.path) if stamp else Journal()
        self._stamp = stamp
        return found

    def compare(self, found: Journal, journal: Journal) -> None:
        """Note what the file was found to hold, so that the next write loses none of it."""
        self._foreign = not journal.starts_with(found) or (found.torn and not found.end)
        self._length = found.end if found.verbatim and not self._foreign else 0

    @property
    def is_foreign(self) -> bool:
        return self._foreign

    def set_aside(self) -> Path | None:
        """Move the file out of the way if it has lines that the journal lacks. Raises OSError."""
        if not self._foreign:
            return None
        aside = move_aside(self.path)
        self._stamp, self._foreign = None, False
        return aside

    def write(self, journal: Journal, then: Callable[[], None]) -> None:
        """Make all lines durable, and do what must follow. If either fails, the lines added are cut off again.

        Raises OSError, or WriteConflict.
        """
        self._require_unchanged()
        if not self._length:
            self.set_aside()
            replace_file(self.path, journal.chunks(), check=self._require_unchanged)
            self._stamp, self._length = stamp_of(self.path), journal.end
        with FileIO(self.path, "r+") as file:
            try:
                file.truncate(file.seek(self._length))
                for chunk in journal.chunks(self._length):
                    written = 0
                    while written < len(chunk):
                        written += file.write(chunk[written:])
                os.fsync(file.fileno())
                self._stamp = stamp_of(file.fileno())
                then()
            except OSError:
                with suppress(OSError):
                    file.truncate(self._length)
                    self._stamp = stamp_of(file.fileno())
                raise
        self._length = journal.end

    def _require_unchanged(self) -> None:
        if stamp_of(self.path) != self._stamp:
            raise WriteConflict
