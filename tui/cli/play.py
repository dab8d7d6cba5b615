"""`warboard`, `warboard play` and `warboard edit`: the board."""

import sys
from argparse import Namespace

from core.language.language import Language
from core.model.errors import Refusal, hint
from core.model.phrase import say
from core.session.session import Session
from core.store.library import locate
from core.store.opening import load_file
from tui.cli.arguments import EDITION, GAME, SEED, Argument, BadCall, Subcommand
from tui.exit_status import Status
from tui.hosting.running import Running, running_on

THEME = Argument("--theme", "cli.option-theme", metavar="NAME")


def start_screen(arguments: Namespace, lang: Language) -> int:
    _check_theme(arguments.theme)
    if not _has_terminal():
        raise BadCall(say("cli.no-terminal"))
    return _run_board(None, lang, arguments.theme)


def play(arguments: Namespace, lang: Language) -> int:
    _check_theme(arguments.theme)
    if not _has_terminal():
        load_file(locate(arguments.game), writing=False)  # a bad file is the more useful thing to hear of
        raise BadCall(say("cli.no-terminal"))
    if running := running_on(locate(arguments.game)):
        return _join(running, lang, arguments.theme)
    with Session.play(arguments.game, arguments.seed, arguments.edition, language=lang.code) as session:
        return _run_board(session, lang, arguments.theme)


def edit(arguments: Namespace, lang: Language) -> int:
    from core.session.editing import Editing

    _check_theme(arguments.theme)
    if not _has_terminal():
        raise BadCall(say("cli.no-terminal"))
    with Editing.edit(arguments.file) as session:
        return _run_board(session, lang, arguments.theme)


def _join(running: Running, lang: Language, theme: str | None) -> int:
    if sys.platform == "win32":
        raise BadCall(say("hosting.no-join"))
    from tui.hosting.ssh.client import join

    try:
        join(running, lang, theme)
    except Refusal as refusal:
        raise BadCall(refusal.phrase) from None
    return Status.DONE


def _has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _check_theme(name: str | None) -> None:
    from tui.draw.theme import theme_names

    if name is not None and name not in theme_names():
        raise BadCall(say("cli.no-theme", word=name, hint=hint(name, theme_names())))


def _run_board(session: Session | None, lang: Language, theme: str | None) -> int:
    from tui.cli.running import run_board

    return run_board(session, lang, theme)


START_SCREEN = Subcommand(
    "",
    start_screen,
    (THEME,),
    (
        "warboard",
        "warboard play scarlet-forges",
        "warboard show hangar-breach",
        "warboard roll s8+2",
        "warboard run -h",
    ),
)
EDIT = Subcommand(
    "edit",
    edit,
    (Argument("file", "edit.argument", metavar="FILE"), THEME),
    ("warboard edit my-dungeon.toml", "warboard edit hangar-breach"),
)
PLAY = Subcommand(
    "play",
    play,
    (GAME, SEED, EDITION, THEME),
    ("warboard play scarlet-forges", "warboard play scarlet-forges-1", "warboard play friday.toml --theme light"),
)
