"""What the board remembers from game to game: the theme, the user's own keys, and the lines that he typed."""

import os
import tomllib
from contextlib import suppress

from msgspec import Struct

from core.model.errors import hint
from core.model.phrase import Phrase, say
from core.store.decoding import decode_text
from core.store.files import replace_file
from core.store.library import home
from tui.board.actions import ACTIONS, Action, rebound
from tui.draw.theme import DEFAULT_THEME, theme_names

REMEMBERED_LINES = 500
_PLAIN_TERMINALS = ("linux", "vt100", "vt220", "ansi")


class Settings(Struct):
    theme: str = ""
    actions: tuple[Action, ...] = ACTIONS
    lines: list[str] = []
    faults: list[Phrase] = []
    on_disk: bool = False  # only the host's own are; a guest's last as long as his connection

    @classmethod
    def load(cls) -> "Settings":
        settings = cls(theme=_read("theme.txt").strip(), on_disk=True)
        settings.lines = _latest(typed := _read("lines.txt").splitlines())
        if len(typed) > 2 * REMEMBERED_LINES:
            _write("lines.txt", "\n".join(settings.lines))
        settings._bind(_read("keys.toml"))
        return settings

    @property
    def usual_theme(self) -> str:
        if "NO_COLOR" in os.environ:
            return "ascii"  # in greys, walls and tokens would pass for high ground
        if self.theme in theme_names():
            return self.theme
        return "ascii" if os.environ.get("TERM") in _PLAIN_TERMINALS else DEFAULT_THEME

    def keep_theme(self, name: str) -> None:
        self.theme = name
        if self.on_disk:
            _write("theme.txt", name)

    def keep_line(self, line: str) -> None:
        """The line is only appended, since the table would wait for a file to be replaced."""
        self.lines = _latest([*self.lines, line])
        if self.on_disk:
            _append("lines.txt", line)

    def _bind(self, text: str) -> None:
        path, known = str(home() / "keys.toml"), [action.id for action in ACTIONS]
        try:
            wanted = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            self.faults.append(say("board.keys-unread", path=path, cause=str(error)))
            return
        keys = {}
        for name, value in wanted.items():
            if name not in known:
                self.faults.append(say("board.keys-unknown", path=path, word=name, hint=hint(name, known)))
            elif not isinstance(value, str):
                self.faults.append(say("board.keys-not-text", path=path, word=name))
            else:
                keys[name] = value.split()
        self.actions = rebound(keys)


def _latest(lines: list[str]) -> list[str]:
    """Keep each line once, in the place where it was last typed."""
    return [*dict.fromkeys(reversed(lines))][:REMEMBERED_LINES][::-1]


def _read(name: str) -> str:
    try:
        return decode_text((home() / name).read_bytes())
    except (OSError, ValueError):
        return ""


def _append(name: str, line: str) -> None:
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        with (home() / name).open("ab", buffering=0) as file:
            end, data = file.tell(), f"{line}\n".encode()
            if file.write(data) < len(data):  # The disk is full, and half an order may mean something else.
                file.truncate(end)


def _write(name: str, text: str) -> None:
    # Losing these costs nothing, so a read-only home is not worth a message.
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        replace_file((home() / name).resolve(), [f"{text}\n".encode()])
