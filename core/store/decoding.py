"""From a file to text, whichever editor saved it."""

import codecs
from pathlib import Path

from core.check.fault import Fault
from core.model.phrase import Arg, say
from core.store.bad_file import BadFile

MOST_MEGABYTES = 4
MOST_BYTES = MOST_MEGABYTES * 2**20

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path) -> str:
    return text_of(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    """No more than it takes to see that the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise _bad(path, "file.missing") from None
    except OSError as error:
        key = "file.folder" if isinstance(error, IsADirectoryError) else "file.unreadable"
        raise _bad(path, key, why=error.strerror or "") from None


def text_of(data: bytes, path: Path) -> str:
    if len(data) > MOST_BYTES:
        raise _bad(path, "file.large", most=MOST_MEGABYTES)
    text = decode_text(data)
    if "\0" in text:
        raise _bad(path, "file.binary")
    return text


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1251, with any line ends. A byte that is none of these becomes U+FFFD."""
    text = data.decode(_encoding(data), errors="replace")
    return text.lstrip("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")


def encode_like(text: str, model: bytes) -> bytes | None:
    """With the encoding, mark and line ends of another file; None if it would not read back so."""
    encoding = _encoding(model)
    sample = model.decode(encoding, errors="replace")
    mark = "\N{BYTE ORDER MARK}" if sample.startswith("\N{BYTE ORDER MARK}") else ""
    data = (mark + text.replace("\n", "\r\n" if "\r\n" in sample else "\n")).encode(encoding, errors="replace")
    return data if decode_text(data) == text else None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 with no mark, Latin and Cyrillic letters have 0 or 4 for every other byte.
    for encoding, high, low in (("utf-16-le", data[1::2], data[::2]), ("utf-16-be", data[::2], data[1::2])):
        if 2 * (high.count(0) + high.count(4)) > len(high) and 10 * low.count(0) < len(low):
            return encoding
    # One damaged letter does not make a UTF-8 file a Windows one.
    sound = data.decode("utf-8", errors="ignore")
    letters = len(sound) - len(sound.encode("ascii", errors="ignore"))
    return "utf-8" if len(data) - len(sound.encode()) <= letters else "cp1251"


def _bad(path: Path, key: str, **args: Arg) -> BadFile:
    return BadFile(path, [Fault((), say(key, **args))])
