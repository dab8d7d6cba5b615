"""Finding a game file, and bringing a save and its history back into agreement. The history is never written here."""

import os
import tomllib
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from core.model.game import FORMAT, Game
from core.model.phrase import Phrase, say
from core.store.changes import digest, state_of
from core.store.decoding import MOST_BYTES, read_bytes
from core.store.files import bad_file, cause_of, copy_aside, history_path
from core.store.history import DamagedHistory, History
from core.store.journal import Journal
from core.store.reading import BadFile, parse_game
from core.store.writing import game_text


class LoadedFile(Struct):
    path: Path
    game: Game
    data: bytes | None  # None if the file is gone or empty, and the game comes from its history

    @property
    def has_history(self) -> bool:
        return os.path.lexists(history_path(self.path))


class Reconciled(Struct):
    history: History
    notices: list[Phrase]
    edit: Game | None = None  # what the TOML holds, if that was changed by hand


def load_file(path: Path, *, writing: bool, language: str = "en") -> LoadedFile:
    """Read a game file, or rebuild a missing one from its history.

    A faulty file is refused, and a writer first copies it aside if the history could rebuild it.
    """
    if not os.path.lexists(path) and (rebuilt := last_in_history(path)):
        return LoadedFile(path, rebuilt, None)
    data = read_bytes(path)
    if not data and (rebuilt := last_in_history(path)):
        return LoadedFile(path, rebuilt, None)
    try:
        return LoadedFile(path, parse_game(data, path, language), data)
    except BadFile as bad:
        if writing and len(data) <= MOST_BYTES and not _has_later_format(data) and last_in_history(path):
            with suppress(OSError):
                way_out = bad_file(path, say("save.rebuild", aside=str(copy_aside(path, data))))
                raise BadFile(path, [*bad.faults, *way_out.faults]) from None
        raise


def reconcile(found: LoadedFile, journal: Journal | None = None) -> Reconciled:
    """Match a save with its history, and note any repair. Pass the journal if it has been read already."""
    path = history_path(found.path.resolve())
    try:
        journal = journal or Journal.read(path)
    except FileNotFoundError:
        return Reconciled(History.begin(found.game), [say("save.no-history")])
    except OSError as error:
        raise bad_file(path, say("save.cannot-open", cause=cause_of(error))) from None
    in_toml = state_of(found.game)
    try:
        notices = [say("save.torn")] if journal.torn else []
        history = History.resume(journal, likely=in_toml)
        latest = history.game()
    except DamagedHistory:
        return Reconciled(History.begin(found.game), [say("save.damaged-history", file=path.name)])
    if not same_save(latest, found.game):
        return Reconciled(History.begin(found.game), [say("save.foreign-history", file=path.name)])
    if found.data is None:
        return Reconciled(history, [*notices, say("save.rebuilt")])
    on_disk = digest(in_toml)
    if on_disk == digest(state_of(latest)) or game_text(found.game) == game_text(latest):
        return Reconciled(history, notices)
    history.toml_hash = on_disk
    if history.last.toml in (on_disk, _digest_before_labels(found.game)):
        return Reconciled(history, [*notices, say("save.rolled-forward")])
    return Reconciled(history, notices, edit=found.game)


def _digest_before_labels(game: Game) -> str:
    """Hash a game as the releases did in which figures had no labels."""
    return digest(state_of(replace(game, figures={key: replace(each, label="") for key, each in game.figures.items()})))


def same_save(one: Game, other: Game) -> bool:
    return bool(one.save and other.save and one.save.id == other.save.id)


def last_in_history(path: Path) -> Game | None:
    with suppress(OSError, DamagedHistory):
        return History.resume(Journal.read(history_path(path.resolve()))).game()
    return None


def _has_later_format(data: bytes) -> bool:
    try:
        return bool(tomllib.loads(data.decode("utf-8-sig")).get("format", FORMAT) > FORMAT)
    except (ValueError, TypeError, RecursionError):
        return False
