"""Keys, pastes and clicks from a terminal's bytes, under the names that Textual gives them.

Textual's own parser keeps a paste of any length, and types out a sequence that it does not know.
"""

import codecs
import re
from typing import NamedTuple

from tui.dialogs.dialog import Key
from tui.keyboard import key_of
from tui.table.limits import LINE_LENGTH

ESCAPE_SECONDS = 0.05
"""An Esc that nothing follows for so long is the key."""
LONGEST_SEQUENCE = 32

_ESC, _PASTE, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(r"\x1b(?:\[\[[A-E]|\[(?!\[\Z)[ -?]*[@-~]|O[ -~])")
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[ -?]*|O)?\Z")
_BROKEN = re.compile(r"\x1b\[[ -?]*")
_MOUSE = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)M")
_KEY = re.compile(r"\x1b[\[O](\d*)(?:;(\d+))?([A-Z~])")

_PLAIN = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace", " ": "space"}
_LETTERS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end", "Z": "shift+tab", "M": "enter"}
_LETTERS |= {letter: f"f{n}" for n, letter in enumerate("PQRS", 1)}
_NUMBERS = {1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_NUMBERS |= {code: f"f{n}" for n, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)}
_MODIFIERS = (("alt", 2), ("ctrl", 4), ("shift", 1))
_HELD_KEYS = 4 | 8 | 16  # in a mouse report
_WHEEL = {0: 0, 64: -1, 65: 1}


class Mouse(NamedTuple):
    x: int
    y: int
    wheel: int = 0  # 0 for a click


class Decoder:
    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("ignore")
        self._rest = ""
        self._pasted: str | None = None

    @property
    def waiting(self) -> bool:
        """Whether it holds an Esc that may yet begin a sequence."""
        return self._rest == _ESC and self._pasted is None

    def feed(self, data: bytes) -> list[Key | Mouse]:
        text, at = self._rest + self._utf8.decode(data), 0
        found: list[Key | Mouse | None] = []
        self._rest = ""
        while at < len(text):
            if self._pasted is not None:
                key, at = self._paste(text, at)
                found.append(key)
            elif text[at] != _ESC:
                found.append(_character(text[at]))
                at += 2 if text.startswith("\r\n", at) else 1
            elif match := _SEQUENCE.match(text, at):
                self._pasted = "" if match[0] == _PASTE else None
                found.append(_sequence(match[0]) if len(match[0]) <= LONGEST_SEQUENCE else None)
                at = match.end()
            elif _UNFINISHED.match(text, at):
                self._rest, at = text[at : at + LONGEST_SEQUENCE], len(text)  # enough to know that it is too long
            elif match := _BROKEN.match(text, at):
                at = match.end()
            else:
                found.append(Key("escape"))
                at += 1
        return [each for each in found if each]

    def time_out(self) -> list[Key | Mouse]:
        if not self.waiting:
            return []
        self._rest = ""
        return [Key("escape")]

    def _paste(self, text: str, at: int) -> tuple[Key | None, int]:
        assert self._pasted is not None
        end = text.find(_PASTE_END, at)
        if end < 0:
            kept = max(at, len(text) - len(_PASTE_END) + 1)  # its end may be split between packets
            self._pasted, self._rest = (self._pasted + text[at:kept])[: LINE_LENGTH + 1], text[kept:]
            return None, len(text)
        # One character too many is kept, so that an order is refused for its length rather than cut short.
        pasted, self._pasted = (self._pasted + text[at:end])[: LINE_LENGTH + 1], None
        lines = pasted.replace("\N{ZERO WIDTH SPACE}", "").splitlines()
        plain = ("".join(each if each.isprintable() else " " for each in line) for line in lines)
        # A list that has lost its end is not offered as one: half an order may mean something else.
        words = ("\n" if len(pasted) <= LINE_LENGTH else " ").join(plain).strip()
        return Key("", words) if words else None, end + len(_PASTE_END)


def _character(character: str) -> Key | None:
    if character in _PLAIN or character.isprintable():
        return key_of(_PLAIN.get(character, character), character)
    return Key(f"ctrl+{chr(ord(character) + 96)}") if "\x01" <= character <= "\x1a" else None


def _sequence(sequence: str) -> Key | Mouse | None:
    if match := _MOUSE.fullmatch(sequence):
        button, x, y = map(int, match.groups())
        wheel = _WHEEL.get(button & ~_HELD_KEYS)
        return None if wheel is None else Mouse(x - 1, y - 1, wheel)
    if not (match := _KEY.fullmatch(sequence)):
        return None
    name = _NUMBERS.get(int(match[1] or 0)) if match[3] == "~" else _LETTERS.get(match[3])
    held = max(0, int(match[2] or 1) - 1)
    return Key("+".join([*(word for word, bit in _MODIFIERS if held & bit), name])) if name else None
