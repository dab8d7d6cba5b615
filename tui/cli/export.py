"""`warboard export`: a post or a picture. The save is neither locked nor changed, so the game may be open meanwhile."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from core.language.language import Language
from core.model.phrase import say
from core.model.players import GM_SEAT, PUBLIC_SEAT, SHORTEST_PART
from core.store.files import bad_file, cause_of, history_path, lock_path, replace_file
from core.store.history import DamagedHistory
from core.store.library import locate
from core.store.opening import load_file
from core.store.sources import guessed_encodings
from core.store.store import Store
from tui.cli.arguments import GAME, Argument, BadCall, Subcommand
from tui.cli.console import complain
from tui.cli.show import side_named
from tui.exit_status import Status

POSTS, PICTURES = ("bbcode", "markdown", "discord"), ("svg", "png")
ENDINGS = {".bbcode": "bbcode", ".md": "markdown", ".discord": "discord", ".svg": "svg", ".png": "png"}
LAST = "last"


def export(arguments: Namespace, lang: Language) -> int:
    from core.store.posted import posted_path, read_mark, write_mark
    from tui.export.formats import picture, post
    from tui.export.markup import with_cuts
    from tui.export.news import news_of

    output = None if arguments.output in (None, "-") else Path(arguments.output)
    form = _format(arguments.format, output)
    limit = _limit(arguments.limit, form)
    if form == "png" and not output and sys.stdout.isatty():
        raise BadCall(say("export.png-to-terminal"))
    found = load_file(locate(arguments.game), writing=False, language=lang.code)
    complain(*map(lang.word, guessed_encodings(found.path)))
    store = Store.in_memory(found)
    path, save, game = found.path, found.game.save, store.game
    if output and _is_one_of(output, path, history_path(path.resolve()), lock_path(path.resolve()), posted_path(path)):
        raise bad_file(output, say("export.over-the-game"))
    side = side_named(game, arguments.side)
    step = _step(arguments.since, game.save.step if game.save else 0)
    if form in PICTURES:
        _write(picture(game, side, lang, form), output)
        return Status.DONE

    try:
        story = [*store.history.entries()]
    except DamagedHistory:
        story = []
    if save and save.step and not story:
        complain(lang("export.no-history", file=history_path(path).name))
    mark = read_mark(path, save.id, side) if save and story else []
    news = news_of(game, story, side, mark if step is None else step)
    _write(with_cuts(post(game, side, news, lang, form, limit)).encode(), output)
    if step is None and save and (story or not save.step):
        try:
            write_mark(path, save.id, side, news.mark)
        except OSError as error:
            complain(lang("export.mark-not-kept", file=str(posted_path(path)), cause=cause_of(error)))
    return Status.DONE


def _format(word: str | None, output: Path | None) -> str:
    form = word.lower() if word else ENDINGS.get(output.suffix.lower(), "") if output else ""
    if form not in POSTS + PICTURES:
        raise BadCall(say("export.no-such-format" if word else "export.no-format", word=form, known=POSTS + PICTURES))
    return form


def _step(word: str, latest: int) -> int | None:
    """None is for the last export."""
    if word.lower() == LAST:
        return None
    digits = word.removeprefix("#")
    if not (digits.isdecimal() and len(digits) <= len(str(sys.maxsize)) and int(digits) <= latest):
        raise BadCall(say("export.no-such-step", word=word, latest=latest))
    return int(digits)


def _limit(word: str | None, form: str) -> int | None:
    if word is None:
        return None
    if form not in ("bbcode", "discord"):
        raise BadCall(say("export.not-in-parts"))
    if not (word.isdecimal() and len(word) < len(str(sys.maxsize)) and int(word) >= SHORTEST_PART):
        raise BadCall(say("export.no-such-limit", word=word, least=SHORTEST_PART))
    return int(word)


def _is_one_of(output: Path, *files: Path) -> bool:
    return os.path.realpath(output) in map(os.path.realpath, files)


def _write(data: bytes, output: Path | None) -> None:
    from tui.export.earlier import may_replace

    if output is None:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return
    try:
        if not may_replace(output):
            raise bad_file(output, say("export.over-another-file"))
        if output.exists() and not output.is_file():  # a pipe or a device must stay what it is
            output.write_bytes(data)
        else:
            replace_file(output.resolve(), [data])
    except OSError as error:
        raise bad_file(output, say("export.cannot-write", cause=cause_of(error))) from None


EXPORT = Subcommand(
    "export",
    export,
    (
        GAME,
        Argument("--format", "export.option-format", metavar="|".join(POSTS + PICTURES)),
        Argument("-o", "export.option-output", dest="output", metavar="FILE"),
        Argument("--as", "export.option-as", dest="side", metavar=f"SIDE|{PUBLIC_SEAT}|{GM_SEAT}", default=PUBLIC_SEAT),
        Argument("--since", "export.option-since", metavar=f"STEP|{LAST}", default="0"),
        Argument("--limit", "export.option-limit", metavar="N"),
    ),
    (
        "warboard export friday.toml --format bbcode --as dwarves --since last",
        "warboard export friday.toml --format discord --since last",
        "warboard export friday.toml --format png -o board.png",
    ),
)
