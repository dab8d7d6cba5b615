"""`warboard show`: the board, once. It neither locks a save nor repairs it."""

import os
import shutil
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from core.language.language import Language
from core.language.words import find
from core.model.errors import Refusal, hint
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.phrase import say
from core.model.players import GM_SEAT
from core.store.history import DamagedHistory
from core.store.library import locate
from core.store.opening import load_file
from core.store.reading import BadFile
from core.store.sources import guessed_encodings
from core.store.store import Store, read_latest
from core.views.fog import PUBLIC
from core.views.headlines.passages import passages
from core.views.log import by_step, step_seen
from core.views.view import view, view_json
from tui.cli.arguments import GAME, Argument, BadCall, Subcommand
from tui.cli.console import complain, print_json
from tui.exit_status import Status

SIZE_OF_A_PIPE = (100, 40)


def show(arguments: Namespace, lang: Language) -> int:
    path = locate(arguments.game)
    complain(*map(lang.word, guessed_encodings(path)))
    game = read_latest(path, language=lang.code)
    side = None if arguments.side is None else side_named(game, arguments.side)
    shown = view(game, lang, side)
    if arguments.json:
        print_json(view_json(shown))
        return Status.DONE
    from tui.draw.printout import board_text

    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    width = shutil.get_terminal_size(SIZE_OF_A_PIPE).columns
    print(board_text(shown, lang, width, colour, last_step=_last_step(path, side) if game.save else []).rstrip("\n"))
    return Status.DONE


def _last_step(path: Path, side: str | None) -> list[Entry]:
    """Return the latest step that the side saw anything of, and if that only opened a turn, the one before it too.

    A history that cannot be read does not hide the board.
    """
    told: list[Entry] = []
    with suppress(BadFile, DamagedHistory):
        history = Store.in_memory(load_file(path, writing=False)).history
        for step in by_step(history.entries()):
            if known := [*step_seen(step, side)] if side else step:
                if told or not all(each.form == "heading" for each in passages(_events(known))):
                    return known + told
                told = known
    return told


def _events(step: list[Entry]) -> list[Event]:
    return [event for entry in step for event in entry.standing]


def side_named(game: Game, word: str) -> str | None:
    """None is the GM, who is no side."""
    if word.casefold() == GM_SEAT:
        return None
    if word.casefold() == PUBLIC:
        return PUBLIC
    try:
        return find(word, game.sides, "side").id
    except Refusal:
        raise BadCall(say("cli.no-side", word=word, hint=hint(word, [*game.sides, PUBLIC, GM_SEAT]))) from None


AS = Argument("--as", "cli.option-as", dest="side", metavar="SIDE|public")
SHOW = Subcommand(
    "show",
    show,
    (GAME, AS, Argument("--json", "cli.option-json-view", action="store_true")),
    ("warboard show hangar-breach", "warboard show friday.toml --as dwarves --json"),
)
