"""`warboard serve`: the call, and all that can be found wrong with it before the save is touched."""

import os
import signal
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from core.language.language import Language
from core.model.errors import Refusal
from core.model.phrase import say
from core.session.session import Session
from core.store.editions import under_edition
from core.store.library import locate
from core.store.opening import load_file
from tui.cli.arguments import EDITION, GAME, SEED, Argument, BadCall, Subcommand
from tui.cli.detach import detached
from tui.exit_status import Status
from tui.hosting.running import running_on, started_from

if TYPE_CHECKING:
    from tui.hosting.address import Address

LAST_PORT = 65535
STOP_SECONDS = 15


def serve(arguments: Namespace, lang: Language) -> int:
    path = locate(arguments.game)
    if arguments.stop:
        return _stop(path, lang)
    if running := running_on(path):
        raise BadCall(say("hosting.already", path=running.save, port=str(running.port)))
    scenario = None if under_edition(load_file(path, writing=False), arguments.edition).game.save else path
    address = _address(arguments)

    def host(on_ready: Callable[[], None] = lambda: None) -> int:
        from tui.cli.serving import HeadlessTable

        with Session.play(arguments.game, arguments.seed, arguments.edition, language=lang.code) as session:
            try:
                table = HeadlessTable(session, lang, address, as_json=arguments.json, detached=arguments.detach)
                table.run(scenario, on_ready)
            except Refusal as refusal:
                raise BadCall(refusal.phrase) from None
        return Status.DONE

    if arguments.detach and not hasattr(os, "fork"):
        raise BadCall(say("hosting.no-detach"))
    return detached(host) if arguments.detach else host()


def _address(arguments: Namespace) -> "Address":
    from tui.hosting.address import Address, CannotHost, tls_of

    for option, port in (("--port", arguments.port), ("--web-port", arguments.web_port)):
        if port is not None and not 0 <= port <= LAST_PORT:
            raise BadCall(say("hosting.no-port", option=option, word=str(port)))
    if arguments.tls_key and not arguments.tls_cert:
        raise BadCall(say("cli.missing", what="--tls-cert"))
    given = {name: getattr(arguments, name) for name in ("host", "port", "web_port", "name")}
    try:
        tls = tls_of(arguments.tls_cert, arguments.tls_key) if arguments.tls_cert else None
        return Address(tls=tls, **{name: value for name, value in given.items() if value is not None}).resolved()
    except CannotHost as refusal:
        raise BadCall(refusal.phrase) from None


def _stop(path: Path, lang: Language) -> int:
    found = [running] if (running := running_on(path)) else started_from(path)
    if not found:
        raise BadCall(say("hosting.not-hosted", path=str(path)))
    if len(found) > 1:
        raise BadCall(say("hosting.which", saves=[each.save for each in found]))
    [running] = found
    if running.has_board:
        raise BadCall(say("hosting.has-board", path=running.save))
    with suppress(ProcessLookupError):
        os.kill(running.pid, signal.SIGTERM)
    deadline = time.monotonic() + STOP_SECONDS
    while running.is_alive:
        if time.monotonic() > deadline:
            raise BadCall(say("hosting.will-not-stop", pid=str(running.pid)))
        time.sleep(0.05)
    if loss := running.loss():
        raise BadCall(loss)
    print(lang("hosting.stopped", path=running.save))
    return Status.DONE


SERVE = Subcommand(
    "serve",
    serve,
    (
        GAME,
        Argument("--host", "hosting.option-host", metavar="ADDRESS"),
        Argument("--port", "hosting.option-port", type=int, metavar="N"),
        Argument("--web-port", "hosting.option-web-port", type=int, metavar="N"),
        Argument("--name", "hosting.option-name", metavar="HOST"),
        Argument("--tls-cert", "hosting.option-tls-cert", type=Path, metavar="FILE"),
        Argument("--tls-key", "hosting.option-tls-key", type=Path, metavar="FILE"),
        Argument("--json", "hosting.option-json", action="store_true"),
        Argument("--detach", "hosting.option-detach", action="store_true"),
        Argument("--stop", "hosting.option-stop", action="store_true"),
        SEED,
        EDITION,
    ),
    (
        "warboard serve scarlet-forges",
        "warboard serve friday.toml --host 0.0.0.0 --detach",
        "warboard serve friday.toml --stop",
    ),
)
