"""Characters that no user's text may hold."""

import unicodedata

from core.errors import NotUnderstood

_DIRECTION_MARKS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


def first_control(text: str, allowed: str = "\t") -> str:
    """The first character that would command a terminal or turn a line round, if there is one."""
    if text.isprintable():
        return ""
    return next((char for char in text if _is_control(char) and char not in allowed), "")


def require_no_control(line: str) -> None:
    if control := first_control(line):
        raise NotUnderstood("refused.control", code=f"U+{ord(control):04X}")


def _is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_MARKS
