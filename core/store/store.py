"""A game with its history, and the file that they are saved to, if they have one."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec.json import encode
from msgspec.structs import replace

from core.model.errors import Refusal
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.options import Edition
from core.model.phrase import Phrase, say
from core.model.players import GM_SEAT
from core.model.save import Save
from core.store import library
from core.store.changes import State, digest, game_of, state_of
from core.store.decoding import MOST_BYTES, MOST_MEGABYTES
from core.store.editions import under_edition
from core.store.files import WriteConflict, bad_file, cause_of
from core.store.history import DamagedHistory, History, HistoryLine, line_of
from core.store.journal import Journal
from core.store.merging import edit_base, merge
from core.store.opening import LoadedFile, Reconciled, load_file, reconcile, same_save
from core.store.reading import BadFile, parse_game
from core.store.savefile import SaveFile
from core.store.writing import game_text

_MOST_TOML_TO_JSON = 20
"""How many times longer a game may be as TOML than as JSON, which is far quicker to measure."""
_MOST_WRITES = 3
"""How often a save is tried at once, if another program keeps changing its files."""
_MOST_CLASHES_TOLD = 5


def fresh_seed(given: int | str | None) -> str:
    return os.urandom(16).hex() if given is None else str(given)


def edit_entry(step: int) -> Entry:
    return Entry(step=step, seat=GM_SEAT, command="", events=[Event(type="edited", says=say("session.edited"))])


class Store:
    def __init__(self, history: History) -> None:
        self.history = history
        self.game = history.game()
        self.file: SaveFile | None = None
        self.trouble: Phrase | None = None
        self.notices: list[Phrase] = []
        self._last_edit: State | None = None
        self._behind = False  # the files lack something, though no write has failed

    @classmethod
    def afresh(cls, game: Game, seed: int | str | None) -> Self:
        save = replace(game.save or Save(id="", seed=""), id=os.urandom(8).hex(), seed=fresh_seed(seed))
        return cls(History.begin(replace(game, save=save)))

    @classmethod
    def in_memory(cls, found: LoadedFile, seed: int | str | None = None) -> Self:
        """Open a scenario, or a save with its history, without locking or writing any file."""
        if found.game.save:
            store = cls._resumed(reconcile(found), found.data)
        else:
            store = cls.afresh(found.game, seed)
            if found.has_history:
                store.notices.append(say("save.lost-progress", path=str(found.path)))
        return store

    @classmethod
    def in_place(cls, found: LoadedFile) -> Self:
        """Open a save for writing, which locks it and repairs it if need be."""
        if not found.game.save:
            raise bad_file(found.path, say("save.scenario"))
        file = SaveFile(found.path)
        try:
            # Its last writer may have gone on between our reading it and taking the lock.
            found = found if found.data == file.seen else load_file(found.path, writing=True)
            journal = _journal_of(file)
            opened = reconcile(found, journal)
            if journal:
                file.history.compare(journal, opened.history.journal)
            store = cls._resumed(opened, found.data, file)
        except BaseException:
            file.close()
            raise
        if store.notices:
            store.save()
        library.remember(file.path)
        return store

    @classmethod
    def _resumed(cls, opened: Reconciled, data: bytes | None, file: SaveFile | None = None) -> Self:
        store = cls(opened.history)
        store.file = file
        store.notices += opened.notices
        if opened.edit and data:
            store._take_edit(opened.edit, data)
        return store

    @property
    def progress(self) -> Save:
        assert self.game.save is not None
        return self.game.save

    def record(self, line: HistoryLine, game: Game) -> None:
        """Make this game the present one, unless it would not load again. It is not on disk until `save`."""
        state = state_of(game)
        loaded = game_of(state)
        if len(encode(state)) * _MOST_TOML_TO_JSON > MOST_BYTES and len(game_text(loaded).encode()) > MOST_BYTES:
            raise Refusal(say("session.too-large", most=MOST_MEGABYTES))
        self.history.record(line, state)
        self.game = loaded

    def undo(self, seat: str) -> list[HistoryLine]:
        step = self.history.undo(seat)
        self.game = self.history.game()
        return step

    def redo(self, seat: str) -> tuple[list[HistoryLine], list[HistoryLine]]:
        step, talk_since = self.history.redo(seat)
        self.game = self.history.game()
        return step, talk_since

    def save(self) -> list[Entry]:
        """Write the files, and return the steps made from any outside edits that came meanwhile."""
        taken: list[Entry] = []
        if not (file := self.file):
            return taken
        for _ in range(_MOST_WRITES):
            try:
                if aside := file.write(self.history, self.game):
                    self.notices.append(say("edit.save-comments", aside=str(aside)))
                self.trouble, self._behind = None, False
                return taken
            except WriteConflict:
                taken += filter(None, [self._take_outside_changes(file)])
            except OSError as error:
                self._fail(file, error)
                return taken
        self._fail(file, OSError(errno.EBUSY, os.strerror(errno.EBUSY)))
        return taken

    def save_as(self, path: Path) -> None:
        old, self.file = self.file, SaveFile.create(path, self.history, self.game)
        self.trouble = None
        if old:
            old.close()
        library.remember(self.file.path)

    def save_alone(self, path: Path) -> None:
        """Write a copy with no history, for a place that has little room. Raises BadFile."""
        SaveFile.holding(path, game_text(self.game).encode()).close()
        library.remember(path.resolve())

    def take_changes(self) -> Entry | None:
        """Pick up what other programs have done to the files. A valid edit becomes a step, and is saved."""
        if not self.file:
            return None
        history, last = self.history, self.history.last
        entry = self._take_outside_changes(self.file)
        if self.history is history and history.last is not last:
            self.save()
        return entry

    def close(self) -> None:
        if self.file:
            self.settle()
            self.file.close()
            self.file = None

    def settle(self) -> None:
        """Bring the files up to date with the game, if that can be done."""
        self.take_changes()
        if self.trouble or self._behind or (self.file and self.file.needs_rewriting):
            self.save()

    def _take_outside_changes(self, file: SaveFile) -> Entry | None:
        """Take in outside changes.

        Files that are merely behind are not written at once, since a copy may be under way.
        """
        entry, theirs = None, None
        try:
            if found := file.history.change():
                entry, theirs = self._take_history(file, found)
        except OSError as error:
            self._fail(file, error)
        if not (data := file.change()):
            return entry
        with suppress(Exception):  # whatever fails, the edit is copied aside below
            if same_save(edited := parse_game(data, file.path), self.game):
                return self._take_edit(edited, data, whole=edited == theirs) or entry
        self._reject(data, "save.bad-edit")
        return entry

    def _take_history(self, file: SaveFile, found: Journal) -> tuple[Entry | None, Game | None]:
        """Adopt a history that continues ours, and return its entry. For any other, return the game that it ends in."""
        ours, theirs, game = self.history.journal, None, None
        with suppress(DamagedHistory):
            theirs = History.resume(found)
            game = theirs.game()
        if theirs and game and found.end > ours.end and found.starts_with(ours):
            file.history.compare(found, found)
            theirs.toml_hash = self.history.toml_hash
            self.history, self.game, self._behind = theirs, game, True
            self.notices.append(say("save.newer-history", step=self.progress.step))
            return edit_entry(self.progress.step), None
        file.history.compare(found, ours)
        if file.history.is_foreign or found.end < ours.end:
            self._behind = True
        if aside := file.history.set_aside():
            self.notices.append(say("save.other-history", aside=str(aside)))
        return None, game

    def _take_edit(self, edited: Game, data: bytes, *, whole: bool = False) -> Entry | None:
        """Make an outside edit a step. With `whole`, the file came with its own history, and so replaces the game."""
        state, now = state_of(edited), state_of(self.game)
        self.history.toml_hash = digest(state)
        if digest(state) == digest(now):
            return None
        base = now if whole else edit_base(state, now, self.history, self._last_edit)
        self._last_edit = state
        if base is now:
            return self._record_edit(edited, say("save.replaced" if whole else "save.edited"))
        assert edited.save
        merged, step = merge(base, now, state), edited.save.step
        if digest(merged.state) == digest(now):
            self.notices.append(say("save.old-copy", step=step))
            self._behind = True
            return None
        clashes = merged.clashes[:_MOST_CLASHES_TOLD]
        with suppress(Exception):
            game = parse_game(game_text(game_of(merged.state)).encode(), Path())
            return self._record_edit(
                game, say("save.merged-over" if clashes else "save.merged", step=step, keys=clashes)
            )
        self._reject(data, "save.unfit-edit")
        return None

    def _record_edit(self, edited: Game, notice: Phrase) -> Entry:
        assert edited.save is not None
        step = self.progress.step + 1
        entry = edit_entry(step)
        self.record(line_of("edit", entry), replace(edited, save=replace(edited.save, step=step)))
        self.notices.append(notice)
        return entry

    def _reject(self, data: bytes, key: str) -> None:
        if self.file:
            try:
                self.notices.append(say(key, aside=str(self.file.reject(data))))
            except OSError as error:
                self._fail(self.file, error)

    def _fail(self, file: SaveFile, error: OSError) -> None:
        self.trouble = say("save.failing", path=str(file.path), cause=cause_of(error))


def read_latest(path: Path, edition: Edition | None = None, language: str = "en") -> Game:
    """Read a game as `play` would open it, but lock and repair nothing. Raises BadFile."""
    found = under_edition(load_file(path, writing=False, language=language), edition)
    with suppress(BadFile):  # a history that cannot be read does not hide the game
        if found.game.save:
            return Store.in_memory(found).game
    return found.game


def _journal_of(file: SaveFile) -> Journal | None:
    try:
        return file.history.change()
    except OSError as error:
        raise bad_file(file.history.path, say("save.cannot-open", cause=cause_of(error))) from None
