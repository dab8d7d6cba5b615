"""A game, its store and its subscribers. Every command, from whatever seat, comes in by `Session.do`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from core.commands.order import Order
from core.commands.parse import parse
from core.gm import tutorial
from core.model.errors import NotUnderstood, Refusal
from core.model.events import Entry, Event
from core.model.game import Deed, Game
from core.model.options import Edition
from core.model.phrase import Phrase
from core.model.save import Tape
from core.model.seats import GM, Seat, seats
from core.rules.step import Asking, Step
from core.session import vetting
from core.session.failures import refusing_on_failure
from core.session.outlooks import Outlooks
from core.session.play import Played, as_order
from core.session.player_orders import take_order
from core.session.referee import Referee
from core.session.rewind import benny
from core.session.story import Story
from core.store import library
from core.store.editions import under_edition
from core.store.history import DamagedHistory, line_of
from core.store.opening import LoadedFile, load_file
from core.store.rescue import rescue
from core.store.sources import guessed_encodings
from core.store.store import Store
from core.views.log import seen

if TYPE_CHECKING:
    from core.session.rewind.amend import Amendment

Seed = int | str | None


class Session:
    """Each constructor may raise BadFile. A seed that is given for a save is set as part of its next step."""

    editing = False  # whether it is a scenario being written, with no rule in the way
    asks_edition = False  # the scenario was found blank, so its rules are yet to be chosen

    def __init__(self, store: Store, seed: Seed = None) -> None:
        self._store = store
        self._referee = Referee(store, seed)
        self._subscribers: list[Callable[[Entry], object]] = []
        self._outlooks: Outlooks | None = None
        self._story: Story | None = None

    @classmethod
    def open(cls, path: Path, seed: Seed = None) -> Self:
        return cls._resume(load_file(path, writing=True), seed)

    @classmethod
    def start(cls, scenario: Path, save_path: Path | None, seed: Seed = None, *, language: str = "en") -> Self:
        """With no path for the save, the game stays in memory."""
        store = Store.afresh(load_file(scenario, writing=False, language=language).game, seed)
        store.notices += guessed_encodings(scenario)
        if save_path:
            store.save_as(save_path)
        return cls(store)

    @classmethod
    def play(cls, game_arg: str, seed: Seed = None, edition: Edition | None = None, *, language: str = "en") -> Self:
        """Carry on a save, or start a scenario as a new save in the user's folder."""
        found = under_edition(load_file(library.locate(game_arg), writing=True, language=language), edition)
        if found.game.save:
            return cls._resume(found, seed)
        store = Store.in_memory(found, seed)
        store.notices += guessed_encodings(found.path)
        store.save_as(library.new_save_path(found.path.stem))
        return cls(store)

    @classmethod
    def against_the_board(
        cls, scenario: Path, side: str, seed: Seed = None, edition: Edition | None = None, *, language: str = "en"
    ) -> Self:
        """Start a new save in which the autopilot has every other side."""
        game = under_edition(load_file(scenario, writing=False, language=language), edition).game
        game.table.solo = side
        store = Store.afresh(game, seed)
        store.notices += guessed_encodings(scenario)
        store.save_as(library.new_save_path(scenario.stem))
        return cls(store)

    @classmethod
    def _resume(cls, found: LoadedFile, seed: Seed) -> Self:
        guesses = guessed_encodings(found.path)  # opening may write the save again, in UTF-8
        store = Store.in_place(found)
        store.notices += guesses
        return cls(store, seed)

    @property
    def game(self) -> Game:
        return self._store.game

    @property
    def outlooks(self) -> Outlooks:
        if not self._outlooks or self._outlooks.saved is not self.game:
            self._outlooks = Outlooks(self.game)
        return self._outlooks

    @property
    def story(self) -> Story:
        if not self._story or self._story.last is not self._store.history.last:
            self._story = Story(self._store.history, self._story)
        return self._story

    @property
    def rewound(self) -> list[Entry]:
        """The latest line took these entries out of the log, or brought them back."""
        return self._referee.rewound

    @property
    def path(self) -> Path | None:
        return self._store.file.path if self._store.file else None

    @property
    def trouble(self) -> Phrase | None:
        """This says why saving fails, for as long as it does."""
        return self._store.trouble

    @property
    def notices(self) -> list[Phrase]:
        """The GM is to be told of these repairs and edits. Whoever shows them clears the list."""
        return self._store.notices

    @property
    def can_undo(self) -> bool:
        return self._store.history.can_undo or self._store.progress.pending is not None

    @property
    def can_redo(self) -> bool:
        return self._store.history.can_redo

    def do(self, seat: str, line: Order | str, *, asking: Asking = False) -> Entry:
        """Play a line or an order, save it, and then tell the subscribers. A Refusal leaves the game as it was.

        Any seat but the GM is held to its rights, and gets the entry or the refusal only as it may know it.
        """
        self._take_edit()
        sitter = self._seated(seat)
        if sitter.side:
            return self._do_for_player(sitter, sitter.side, line, bool(asking))
        before = self.game
        with refusing_on_failure():
            order = as_order(before, line)
            entry = self._referee.obey(seat, order.line, order, asking)
        self._publish(entry, before)
        # The log has an amendment's steps in their places, but a script sees only this entry.
        retold = [event for each in self._referee.retold for event in each.events]
        return replace(entry, events=entry.events + retold) if retold else entry

    def vet(self, seat: str, line: Order | str) -> vetting.Vetted:
        """Judge the line of any seat but the GM. Raises the Refusal that `do` would."""
        words = line.line if isinstance(line, Order) else line
        return vetting.vet(self.outlooks, self._store.history, self._seated(seat), words)

    def revise(self, label: str, game: Game, says: Phrase) -> Entry:
        """Go on to a game that no line leads to, as an import does. The history keeps it like an edit by hand."""
        number = self._store.progress.step + 1
        entry = Entry(step=number, seat=GM.id, command=label, events=[Event(type="edited", says=says)])
        with refusing_on_failure():
            self._store.record(line_of("edit", entry), replace(game, save=replace(self._store.progress, step=number)))
        self._tell(entry, *self._store.save())
        return entry

    def learn(self, deed: Deed) -> None:
        """Complete the current lesson, if it waits for this deed."""
        if tutorial.waits_for(self.game, deed):
            self._next_lesson(skipped=False)

    def skip_lesson(self) -> None:
        self._next_lesson(skipped=True)

    def subscribe(self, callback: Callable[[Entry], object]) -> Callable[[], None]:
        """Return the function that ends the subscription."""

        def unsubscribe() -> None:
            self._subscribers = [other for other in self._subscribers if other is not callback]

        self._subscribers = [*self._subscribers, callback]
        return unsubscribe

    def log(self) -> Iterator[Entry]:
        """Yield the entries that stand, newest first, reading them as they are asked for."""
        return self.story.entries()

    def preview_amendment(self, line: str) -> "Amendment":
        """Work out an `amend`, and keep nothing. Raises the Refusal that `do` would."""
        with refusing_on_failure():
            return self._referee.amendment(parse(line))

    def benny_chances(self, seat: Seat = GM) -> list[tuple[str, str]]:
        """List each WHO and KIND that `benny` would take now."""
        with suppress(DamagedHistory):
            return vetting.benny_chances(self.outlooks, self._store.history, seat)
        return []

    def benny_buys(self, who: str, kind: str) -> Phrase | None:
        """Give the odds of one of the `benny_chances`."""
        with suppress(DamagedHistory, Refusal):
            return benny.buys(self.game, self._store.history, who, kind)
        return None

    def poll(self) -> None:
        """Take in an edit made by hand, and try again if saving has failed."""
        self._take_edit()
        if self.trouble:
            self._tell(*self._store.save())

    def save_as(self, path: Path) -> None:
        """Move on to a new save, which gets the whole history; the old one stays as it is. Raises BadFile."""
        self._store.save_as(path)

    def end(self) -> None:
        """Close a game whose steps have been shown. If they are not saved, `trouble` says where else they went."""
        self._store.settle()
        if self.trouble and self.path:
            rescue(self._store, self.path)
        self.close()

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def _seated(self, seat: str) -> Seat:
        if found := seats(self.game).get(seat):
            return found
        raise NotUnderstood("seat.no-seat")

    def _do_for_player(self, seat: Seat, side: str, line: Order | str, asking: bool) -> Entry:
        before, vetted = self.game, self.vet(seat.id, line)
        entry = take_order(self._referee, self.outlooks, seat, vetted, asking=asking)
        if not vetted.own.command.private:
            self._publish(entry, before)
        return seen(entry, side, seat.id) or entry

    def _next_lesson(self, *, skipped: bool) -> None:
        """It is kept as talk, so it leaves undo, redo and a benny as they were."""
        step = Step((before := self.game).copy())
        tutorial.next_lesson(step, skipped=skipped)
        game = replace(before, lessons_done=step.game.lessons_done)
        self._publish(self._referee.keep("talk", GM.id, "", Played(game, step.events, "", Tape())), before)

    def _keep_lessons(self, entry: Entry, before: Game) -> None:
        """What has been learnt stays learnt when the step that taught it is taken back."""
        fell_back = self.game.lessons_done < before.lessons_done
        if fell_back and not any(map(tutorial.jumps_lessons, [entry, *self.rewound])):
            line = replace(line_of("talk", self._referee.entry(GM.id, ""), joins=True), again=True)
            self._store.record(line, replace(self.game, lessons_done=before.lessons_done))

    def _publish(self, entry: Entry, before: Game) -> None:
        self._keep_lessons(entry, before)
        edits = self._store.save() if self.game is not before else []
        self._tell(entry, *edits)

    def _take_edit(self) -> None:
        self._referee.forget_latest()
        if entry := self._store.take_changes():
            self._tell(entry)

    def _tell(self, *entries: Entry) -> None:
        for entry in entries:
            for callback in self._subscribers:
                callback(entry)
