"""Splitting a line into words."""

import re
from typing import NamedTuple

from core.errors import NotUnderstood
from core.words.controls import require_no_control

LONGEST_LINE = 4000

_QUOTED = re.compile(r""""[^"]*"|“[^”]*”|«[^»]*»|„[^“”]*[“”]|(?<![^\s=,])(?:'[^']*'|‘[^’]*’)(?=[\s,]|\.?$)""")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|[^\s#])+|#.*")


class Token(NamedTuple):
    word: str  # without its quotes
    start: int
    end: int


def tokens(line: str) -> list[Token]:
    """Quotes group words, and `#` starts a comment. A quote that is not closed is a letter like any other."""
    if len(line) > LONGEST_LINE:
        raise NotUnderstood("refused.long-line", most=LONGEST_LINE)
    require_no_control(line)
    found = (match for match in _WORD.finditer(line) if not match[0].startswith("#"))
    return [Token(_QUOTED.sub(lambda quoted: quoted[0][1:-1], match[0]), *match.span()) for match in found]


def unquoted(text: str) -> str:
    """Without its quotes, if they are round the whole of it."""
    words = tokens(text)
    return words[0].word if words and words[0].end == len(text) else text
