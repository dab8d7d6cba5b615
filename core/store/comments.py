"""The comments of a TOML text, which Warboard never drops in silence."""

import re
from collections import Counter

# Strings are matched too, since a map's walls are `#`.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{3,5}|\'\'\'[\s\S]*?\'{3,5}|"(?:[^"\\\n]|\\.)*+"|\'[^\'\n]*\'|(#.*)'''
)


def comments(text: str) -> Counter[str]:
    return Counter(found.rstrip() for found in _STRING_OR_COMMENT.findall(text) if found)
