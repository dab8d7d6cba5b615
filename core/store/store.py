"""A game with its history, and the file that they are saved to, if they have one."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec.json import encode
from msgspec.structs import replace

from core.errors import Refusal
from core.failures import refusing_on_failure
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.phrase import Phrase, say
from core.model.save import Save
from core.model.table import GM_SEAT
from core.store import shelf
from core.store.changes import digest, game_of, state_of
from core.store.decoding import MOST_BYTES, MOST_MEGABYTES
from core.store.files import bad_file, cause_of
from core.store.history import History, Line, line_of
from core.store.opening import Found, find, reconcile, same_save
from core.store.reading import parse_game
from core.store.savefile import SaveFile
from core.store.writing import game_text

_MOST_TOML_TO_JSON = 20
"""How many times longer a game may be as TOML than as JSON, which is far quicker to measure."""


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

    @classmethod
    def afresh(cls, game: Game, seed: int | str | None) -> Self:
        save = replace(game.save or Save(id="", seed=""), id=os.urandom(8).hex(), seed=fresh_seed(seed))
        return cls(History.begin(replace(game, save=save)))

    @classmethod
    def in_memory(cls, found: Found, seed: int | str | None = None) -> Self:
        """A scenario, or a save with its history. Their files are neither locked nor written to."""
        if found.game.save:
            opened = reconcile(found)
            store = cls(opened.history)
            store.notices += opened.notices
            if opened.edit:
                store._take_edit(opened.edit)
        else:
            store = cls.afresh(found.game, seed)
            if found.has_history:
                store.notices.append(say("save.lost-progress", path=str(found.path)))
        return store

    @classmethod
    def in_place(cls, found: Found) -> Self:
        """A save, locked and repaired."""
        if not found.game.save:
            raise bad_file(found.path, say("save.scenario"))
        file = SaveFile(found.path)
        try:
            # Its last writer may have gone on between our reading it and taking the lock.
            store = cls.in_memory(found if found.data == file.seen else find(found.path, writing=True))
        except BaseException:
            file.close()
            raise
        store.file = file
        if store.notices:
            store.save()
        shelf.remember(file.path)
        return store

    @property
    def progress(self) -> Save:
        assert self.game.save is not None
        return self.game.save

    def record(self, line: Line, game: Game) -> None:
        """Go on to this game, unless it would not load again. It is not on disk until `save`."""
        state = state_of(game)
        loaded = game_of(state)
        if len(encode(state)) * _MOST_TOML_TO_JSON > MOST_BYTES and len(game_text(loaded).encode()) > MOST_BYTES:
            raise Refusal(say("session.too-large", most=MOST_MEGABYTES))
        self.history.record(line, state)
        self.game = loaded

    def undo(self, seat: str) -> list[Line]:
        step = self.history.undo(seat)
        self.game = self.history.game()
        return step

    def redo(self, seat: str) -> tuple[list[Line], list[Line]]:
        step, talk_since = self.history.redo(seat)
        self.game = self.history.game()
        return step, talk_since

    def save(self) -> None:
        if self.file:
            try:
                if aside := self.file.write(self.history, self.game):
                    self.notices.append(say("edit.save-comments", aside=str(aside)))
                self.trouble = None
            except OSError as error:
                self._fail(self.file, error)

    def save_as(self, path: Path) -> None:
        old, self.file = self.file, SaveFile.create(path, self.history, self.game)
        self.trouble = None
        if old:
            old.close()
        shelf.remember(self.file.path)

    def take_changes(self) -> Entry | None:
        """See what other hands have done to the files. A valid edit becomes a step, and is saved."""
        if not self.file:
            return None
        if self.history.journal.cut_short:
            self.history.journal.close()
            self.history = History.begin(self.game)
            self.notices.append(say("save.history-cut"))
        if not (data := self.file.change()):
            return None
        with suppress(Refusal), refusing_on_failure():  # whatever fails, the edit is copied aside below
            if same_save(edited := parse_game(data, self.file.path), self.game):
                if digest(state_of(edited)) == digest(state_of(self.game)):
                    return None
                entry = self._take_edit(edited)
                self.save()
                return entry
        try:
            self.notices.append(say("save.bad-edit", aside=str(self.file.reject(data))))
        except OSError as error:
            self._fail(self.file, error)
        return None

    def close(self) -> None:
        if self.file:
            self.take_changes()
            if self.trouble or self.file.spoiled:
                self.save()
            self.file.close()
            self.file = None
        self.history.journal.close()

    def _take_edit(self, edited: Game) -> Entry:
        assert edited.save is not None
        step = self.progress.step + 1
        entry = edit_entry(step)
        self.history.toml_hash = digest(state_of(edited))
        self.record(line_of("edit", entry), replace(edited, save=replace(edited.save, step=step)))
        self.notices.append(say("save.edited"))
        return entry

    def _fail(self, file: SaveFile, error: OSError) -> None:
        self.trouble = say("save.failing", path=str(file.path), cause=cause_of(error))
