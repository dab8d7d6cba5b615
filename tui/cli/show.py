"""`warboard show`: the board, once. It neither locks a save nor repairs it."""

import os
import shutil
import sys
from argparse import Namespace

from core.store.reading import read_game
from core.store.shelf import locate
from core.text.language import Language
from core.views.view import view
from tui.cli.arguments import GAME, Argument, Subcommand
from tui.cli.console import Status, print_json

SIZE_OF_A_PIPE = (100, 40)


def show(arguments: Namespace, lang: Language) -> int:
    seen = view(read_game(locate(arguments.game)), lang)
    if arguments.json:
        print_json(seen)
        return Status.DONE
    from tui.draw.board import board_text

    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    print(board_text(seen, lang, shutil.get_terminal_size(SIZE_OF_A_PIPE).columns, colour).rstrip("\n"))
    return Status.DONE


SHOW = Subcommand(
    "show",
    show,
    (GAME, Argument("--json", "cli.option-json-view", action="store_true")),
    ("warboard show hangar-breach", "warboard show friday.toml --json"),
)
