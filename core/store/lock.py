"""One writer for a save. The system holds the lock, so it ends with the process, however that ends."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from core.store.files import is_same_file

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError as error:
            raise BlockingIOError from error

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Lock:
    def __init__(self, path: Path) -> None:
        """Raises BlockingIOError if another holds it."""
        self._path = path
        while True:
            self._descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
            try:
                _take(self._descriptor)
            except OSError:
                os.close(self._descriptor)
                raise
            if self.held:
                return
            # The last holder removed the file between our opening and locking it.
            os.close(self._descriptor)

    @property
    def held(self) -> bool:
        return is_same_file(self._descriptor, self._path)

    def release(self) -> None:
        if self.held:
            with suppress(OSError):
                self._path.unlink()
        os.close(self._descriptor)
