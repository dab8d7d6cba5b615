"""`warboard check`: all that is wrong with a game file."""

from argparse import Namespace

from core.check.fault import printable
from core.model.phrase import say
from core.store.bad_file import fault_line
from core.store.reading import read_warnings
from core.store.shelf import locate
from core.text.language import Language
from tui.cli.arguments import Argument, Subcommand
from tui.cli.console import Status


def check(arguments: Namespace, lang: Language) -> int:
    path = locate(arguments.file)
    doubts = read_warnings(path)
    for doubt in doubts:
        print(fault_line(path, doubt._replace(phrase=say("cli.warning", doubt=doubt.phrase)), lang))
    print(lang("cli.sound-but" if doubts else "cli.sound", file=printable(str(path)), n=len(doubts)))
    return Status.DONE


CHECK = Subcommand("check", check, (Argument("file", "cli.game", metavar="FILE"),), ("warboard check my-dungeon.toml",))
