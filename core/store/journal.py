"""Lines that are only ever appended, and are found again by their byte offset.

Those that are not on disk yet wait in memory. So the same journal serves a game that has no file, one that is only
being read, and one whose disk is full.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import FileIO
from pathlib import Path

from core.store.files import is_same_file, move_aside, replace_file

_CHUNK = 8192


class Journal:
    def __init__(self, path: Path | None = None) -> None:
        # The file stays open, so its lines can still be read if it is moved or deleted.
        self._file = FileIO(path) if path else None
        self._saved = self._size_on_disk()
        self._unsaved = bytearray()

    @property
    def end(self) -> int:
        return self._saved + len(self._unsaved)

    @property
    def cut_short(self) -> bool:
        """Something else has taken saved lines out of the file."""
        return self._size_on_disk() < self._saved

    def append(self, line: bytes) -> None:
        self._unsaved += line + b"\n"

    def line_at(self, offset: int) -> bytes:
        """With its line end, if it has one."""
        line = bytearray()
        while not line.endswith(b"\n") and (chunk := self._read(offset + len(line), _CHUNK)):
            line += chunk[: chunk.find(b"\n") + 1 or None]
        return bytes(line)

    def last_offset(self) -> int:
        stop = self.end - 1
        while stop > 0:
            start = max(0, stop - _CHUNK)
            if (found := self._read(start, stop - start).rfind(b"\n")) >= 0:
                return start + found + 1
            stop = start
        return 0

    def forget_from(self, offset: int) -> None:
        """Drop the end of a journal that has just been opened. The next save cuts it from the file."""
        self._saved = offset

    def save(self, path: Path, then: Callable[[], None]) -> None:
        """Make all lines durable, and do what must follow. If either fails, the file is cut back to what it was."""
        if not (self._file and is_same_file(self._file.fileno(), path)):
            self._move_to(path)
        with FileIO(path, "r+") as file:
            try:
                file.truncate(file.seek(self._saved))
                written = 0
                while written < len(self._unsaved):
                    written += file.write(self._unsaved[written:])
                os.fsync(file.fileno())
                then()
            except OSError:
                with suppress(OSError):
                    file.truncate(self._saved)
                raise
        self._saved, self._unsaved = self.end, bytearray()

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _move_to(self, path: Path) -> None:
        if path.exists() and path.stat().st_size:
            move_aside(path)
        replace_file(path, self._saved_chunks())
        self.close()
        self._file = FileIO(path)

    def _saved_chunks(self) -> Iterator[bytes]:
        return (self._read(offset, _CHUNK) for offset in range(0, self._saved, _CHUNK))

    def _read(self, offset: int, most: int) -> bytes:
        if offset >= self._saved or not self._file:
            return bytes(self._unsaved[offset - self._saved : offset - self._saved + most])
        self._file.seek(offset)
        return self._file.read(min(most, self._saved - offset))

    def _size_on_disk(self) -> int:
        return os.fstat(self._file.fileno()).st_size if self._file else 0
