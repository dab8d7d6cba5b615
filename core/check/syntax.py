"""TOML as text: parsing it as people type it, and finding the line of a key, which tomllib does not keep."""

import re
import tomllib
from collections import Counter
from contextlib import suppress

from core.check.fault import Fault, Faulty, KeyPath, quotable
from core.check.schema import Tables, loosely
from core.check.walk import DEEPEST
from core.model.phrase import say

_STRING = r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|\'\'\'[\s\S]*?\'{3,5}|"(?:[^"\\\n]|\\.)*+"|\'[^\'\n]*\''''
_TOKEN = re.compile(rf"#.*|{_STRING}|[\w+:-]+|\S|\n")
_SLIP = re.compile(rf"#.*|{_STRING}|[“„«](?P<curly>[^\"“”»\n]*+)[”“»\"]|(?P<word>[\w−–-]+)|(?P<space>[^\S\n\t ])")
# tomllib's time and memory grow as the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""(?m)(?:^|[{{,])[ \t\[]*+(?:[\w"' -]++\.){{{2 * DEEPEST}}}[^\n=\]]*+[=\]]""")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_CAUSES = {
    "Invalid value": "file.toml-value",
    "Cannot overwrite": "file.toml-twice",
    "Cannot declare": "file.toml-twice",
    "Duplicate": "file.toml-twice",
    "Unclosed": "file.toml-unclosed",
    "Unterminated": "file.toml-unclosed",
    "Illegal character '\\n'": "file.toml-unclosed",
    "Expected ']": "file.toml-unclosed",
    "Illegal character": "file.toml-control",
    "Found invalid character": "file.toml-control",
    "Unescaped": "file.toml-backslash",
}


def parse_toml(text: str) -> Tables:
    """Raises Faulty."""
    too_deep = Faulty([Fault((), say("check.deep", most=DEEPEST))])
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(mended(text))
    except tomllib.TOMLDecodeError as error:
        raise Faulty([_syntax_fault(str(error), text)]) from None
    except RecursionError:
        raise too_deep from None
    except ValueError:  # Python reads no number of thousands of digits
        raise Faulty([Fault((), say("check.huge"))]) from None


def mended(text: str) -> str:
    """TOML wants quotes round a Cyrillic id, and knows no word processor's quotes, dashes and spaces."""

    def mend(match: re.Match[str]) -> str:
        if match["curly"] is not None:
            return f'"{match["curly"]}"'
        if match["word"]:
            word = match["word"].replace("−", "-").replace("–", "-")
            return word if word.isascii() else f'"{word}"'
        return " " if match["space"] else match[0]

    return _SLIP.sub(mend, text)


def _syntax_fault(message: str, text: str) -> Fault:
    lines = text.rstrip().split("\n")
    place = _PLACE.search(message)
    line = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    key = next((key for start, key in _CAUSES.items() if message.startswith(start)), "file.toml-other")
    return Fault((), say("file.toml", text=quotable(lines[line - 1].strip()), cause=say(key)), line)


def loose_path(path: KeyPath) -> KeyPath:
    return tuple(loosely(key) if isinstance(key, str) else key for key in path)


def key_lines(text: str) -> dict[KeyPath, int]:
    """The first line of every table, key and list item of a text that parses, by its loose path."""
    return _Scan(mended(text)).lines


class _Scan:
    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._tokens = (match[0] for match in _TOKEN.finditer(text) if not match[0].startswith("#"))
        self._token, self._line = "", 1
        self._items = Counter[KeyPath]()
        self._advance()
        table: KeyPath = ()
        while self._token:
            if self._token == "[":
                table = self._header()
            elif self._token == "\n":
                self._advance()
            else:
                self._pair(table)

    def _advance(self) -> str:
        passed = self._token
        self._line += passed.count("\n")
        self._token = next(self._tokens, "")
        return passed

    def _header(self) -> KeyPath:
        self._advance()
        if listed := self._token == "[":
            self._advance()
        path: KeyPath = ()
        while self._token not in ("]", ""):
            if path in self._items:
                path = (*path, self._items[path] - 1)
            path = self._key(path)
        if listed:
            self._items[path] += 1
            path = (*path, self._items[path] - 1)
            self.lines[path] = self._line
        while self._token == "]":
            self._advance()
        return path

    def _key(self, path: KeyPath) -> KeyPath:
        path = (*path, loosely(self._advance().strip("\"'")))
        self.lines.setdefault(path, self._line)
        if self._token == ".":
            self._advance()
        return path

    def _pair(self, path: KeyPath) -> None:
        while self._token not in ("=", ""):
            path = self._key(path)
        self._advance()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        closing = {"[": "]", "{": "}"}.get(self._advance())
        if not closing:
            while self._token not in (",", "]", "}", "\n", ""):  # the rest of a fraction or a date
                self._advance()
            return
        n = 0
        while self._token not in (closing, ""):
            if self._token in (",", "\n"):
                self._advance()
            elif closing == "}":
                self._pair(path)
            else:
                self.lines[(*path, n)] = self._line
                self._value((*path, n))
                n += 1
        self._advance()
