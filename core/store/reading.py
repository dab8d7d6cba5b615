"""Reading a scenario or a save."""

from pathlib import Path

from core.check import Fault, Faulty, checked, warnings
from core.check.schema import get_loosely
from core.model.game import Game
from core.model.phrase import say
from core.rules.grid.labels import give_labels
from core.store.bad_file import BadFile
from core.store.decoding import read_bytes, read_text, text_of
from core.store.sources import Sources

__all__ = ["BadFile", "Fault", "parse_game", "read_game", "read_warnings"]


def read_game(path: Path) -> Game:
    """Read and check a game file. Raises BadFile with all its faults."""
    return parse_game(read_bytes(path), path)


def parse_game(data: bytes, path: Path, language: str = "en") -> Game:
    """Parse and check a game. The path names the file in faults, and its folder is searched for includes.

    A scenario is labelled in the language of the GM who starts it, unless it names one. A save keeps its own.
    """
    return _game_of(Sources(text_of(data, path), path), path, language)


def read_warnings(path: Path) -> list[Fault]:
    """List the warnings about a valid file, each with its line. Raises BadFile for an invalid one."""
    sources = Sources(read_text(path), path)
    if not sources.tables:
        raise BadFile(path, [Fault((), say("check.nothing"))])
    return sources.placed(warnings(_game_of(sources, path)))


def _game_of(sources: Sources, path: Path, language: str = "en") -> Game:
    try:
        game = checked(sources.tables, scenario=get_loosely(sources.tables, "save") is None)
        if language == "ru" and not game.save:
            game.table.labels = game.table.labels or "ru"
        return give_labels(game, opening=True)
    except Faulty as faulty:
        raise BadFile(path, sources.placed(faulty.faults)) from None
