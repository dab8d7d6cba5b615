"""Decoding a file to text, whichever editor saved it."""

from codecs import BOM_UTF8
from contextlib import suppress
from pathlib import Path

from core.check.fault import Fault
from core.language.words import printable
from core.model.phrase import Arg, Phrase, say
from core.store.bad_file import BadFile

MOST_MEGABYTES = 4
MOST_BYTES = MOST_MEGABYTES * 2**20

_UNICODE = {"UTF-8", "UTF-8-SIG", "UTF-16LE", "UTF-16BE"}
_CODE_PAGES = {"windows-1251": "Windows-1251", "windows-1252": "Windows-1252", "KOI8-U": "KOI8", "IBM866": "CP866"}


def read_text(path: Path) -> str:
    return text_of(read_bytes(path), path)


def read_bytes(path: Path) -> bytes:
    """Read a file, but no more of it than it takes to see that it is too large."""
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
    require_legible(data, path)
    return text


def decode_text(data: bytes) -> str:
    """Decode bytes and normalise their line ends. A byte that the encoding lacks becomes U+FFFD."""
    text = data.decode(encoding_of(data), errors="replace")
    return text.lstrip("\N{BYTE ORDER MARK}").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    """Sound UTF-8 is UTF-8, as every save is. So a usual start does without the detector, which is slow to import."""
    with suppress(UnicodeDecodeError):
        data.decode()
        return "UTF-8-SIG" if data.startswith(BOM_UTF8) else "UTF-8"
    # This is Firefox's detector. Unlike chardet, it is not swayed by the English keys round a few Russian words.
    from turbohtml.detect import Detection, detect

    usual = Detection(allowed=frozenset({*_UNICODE, *_CODE_PAGES}), language="Russian", tld="ru")
    untagged = data.replace(b"<", b" ")  # It would obey a `<meta>` that was pasted into a text.
    return detect(untagged, usual).encoding or "UTF-8"


def require_legible(data: bytes, path: Path) -> None:
    """Refuse UTF-8 with a few stray bytes, since all the rest of it would be garbled in any code page."""
    if encoding_of(data) in _CODE_PAGES:
        text, stray = data.decode(errors="replace"), "\N{REPLACEMENT CHARACTER}"
        if 0 < 2 * text.count(stray) < sum(not each.isascii() for each in text):
            raise _bad(path, "file.stray-bytes", n=text.count("\n", 0, text.index(stray)) + 1)


def encoding_notices(data: bytes, path: Path) -> list[Phrase]:
    """An 8-bit file does not name its encoding, so the user is told which was taken. A binary one is refused."""
    name = _CODE_PAGES.get(encoding_of(data))
    return [say("file.eight-bit", file=printable(str(path)), encoding=name)] if name and b"\0" not in data else []


def _bad(path: Path, key: str, **args: Arg) -> BadFile:
    return BadFile(path, [Fault((), say(key, **args))])
