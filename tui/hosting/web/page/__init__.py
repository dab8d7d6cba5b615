"""The browser's page: a fixed table of files, so that no request can name any other."""

import gzip
import json
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from core.language.catalogue import LANGUAGES
from core.language.language import Language

FILES = (
    "/seat.mjs",
    "/line.mjs",
    "/bell.mjs",
    "/buttons.mjs",
    "/fitting.mjs",
    "/touch.mjs",
    "/clipboard.mjs",
    "/seat.css",
    "/xterm/xterm.mjs",
    "/xterm/addon-fit.mjs",
    "/xterm/xterm.css",
)
_TYPES = {".mjs": "text/javascript", ".css": "text/css"}
_WORDS = (
    *("web.connecting", "web.lost", "web.uninvited", "web.wrong", "web.left", "web.return"),
    *("web.closed", "web.not-copied", "web.copy", "web.cancel", "web.board"),
    *("web.keyboard", "web.command", "web.help", "web.zones", "web.roster", "web.grid", "web.log"),
)
_GUARDS = {
    # xterm.js writes its colours and cell sizes into style elements of its own.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
    "Connection": "close",
}


def page_file(request: Request) -> Response | None:
    path = request.path.partition("?")[0]
    if path not in _files():
        return None
    kind, body = _files()[path]
    headers = Headers({**_GUARDS, "Content-Type": f"{kind}; charset=utf-8"})
    if any("gzip" in accepted for accepted in request.headers.get_all("Accept-Encoding")):
        headers["Content-Encoding"] = "gzip"
        body = _packed(path)
    headers["Content-Length"] = str(len(body))
    return Response(HTTPStatus.OK, HTTPStatus.OK.phrase, headers, body)


@cache
def _files() -> dict[str, tuple[str, bytes]]:
    here = Path(__file__).parent
    words = {code: {key.partition(".")[2]: Language(code)(key) for key in _WORDS} for code in LANGUAGES}
    no_script = " ".join(Language(code)("web.no-script") for code in LANGUAGES)
    return {
        "/": ("text/html", (here / "index.html").read_text("utf-8").format(no_script=no_script).encode()),
        "/words.mjs": (_TYPES[".mjs"], f"export default {json.dumps(words)};".encode()),
        **{path: (_TYPES[Path(path).suffix], (here / path[1:]).read_bytes()) for path in FILES},
    }


@cache
def _packed(path: str) -> bytes:
    return gzip.compress(_files()[path][1], compresslevel=6)
