"""The place where a game is saved: its lock, its TOML and its history."""

from pathlib import Path

from core.model.game import Game
from core.model.phrase import say
from core.store.files import bad_file, cause_of, copy_aside, history_path, lock_path, replace_file
from core.store.history import History
from core.store.lock import Lock
from core.store.reading import BadFile
from core.store.writing import game_text


class SaveFile:
    def __init__(self, path: Path) -> None:
        # Through a link too, there is one lock and one history, and the link stays a link.
        self.path = path.resolve()
        try:
            self._lock = Lock(lock_path(self.path))
        except BlockingIOError:
            raise bad_file(path, say("save.locked")) from None
        except OSError as error:
            raise bad_file(path, say("save.cannot-write", cause=cause_of(error))) from None
        self.seen = _contents(self.path)
        self._rejected: bytes | None = None

    @classmethod
    def create(cls, path: Path, history: History, game: Game) -> "SaveFile":
        """A new save. It takes the place of nothing but an empty file."""
        try:
            if _taken(path):
                raise bad_file(path, say("save.exists"))
            file = cls(path)
            try:
                if file.seen:
                    raise bad_file(path, say("save.exists"))
                file.write(history, game)
            except (OSError, BadFile):
                file.close()
                raise
        except OSError as error:
            raise bad_file(path, say("save.cannot-write", cause=cause_of(error))) from None
        return file

    def write(self, history: History, game: Game) -> None:
        """The history first, so that after a crash the TOML can be rolled forward. Raises OSError."""
        data = game_text(game).encode()
        if not self._lock.held:
            # Its folder was taken away and has come back, perhaps to another writer.
            lost, self._lock = self._lock, Lock(lock_path(self.path))
            lost.release()
        if self._rejected:
            copy_aside(self.path, self._rejected)
        history.journal.save(history_path(self.path), then=lambda: replace_file(self.path, [data]))
        history.toml_hash = history.last.hash
        self.seen, self._rejected = data, None

    def change(self) -> bytes | None:
        """What the TOML holds now, if another hand has changed it since it was last seen."""
        data = _contents(self.path)
        if data == self.seen:
            return None
        self.seen, self._rejected = data, None
        return data

    def reject(self, data: bytes) -> Path:
        """Keep an edit that cannot be taken. Until that works, the TOML is not written over. Raises OSError."""
        self._rejected = data
        return copy_aside(self.path, data)

    @property
    def spoiled(self) -> bool:
        return not self.seen or self._rejected is not None

    def close(self) -> None:
        self._lock.release()


def _contents(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() else None
    except OSError:
        return None


def _taken(path: Path) -> bool:
    return path.exists() and (not path.is_file() or path.stat().st_size > 0)
