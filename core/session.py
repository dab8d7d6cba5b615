"""A game, its store and its subscribers. Every command, from whatever seat, comes in by `Session.do`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from copy import copy
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Self

import msgspec
from msgspec.structs import replace

from core.commands.meant import meant, open_question
from core.commands.parse import command_of
from core.commands.play import chat, play
from core.commands.rights import LOOKS, Right, right_to
from core.errors import NotUnderstood, Refusal
from core.model.events import Entry, Event
from core.model.game import Game
from core.model.phrase import Phrase, say
from core.referee import Referee
from core.rewind import benny
from core.rewind.past import Past
from core.step import Step
from core.store import shelf
from core.store.history import Damaged, Line, in_steps, line_of
from core.store.opening import find
from core.store.store import Store
from core.table import talk, vetting
from core.table.outlooks import Outlooks
from core.table.seats import GM, Seat, seats
from core.views.log import seen

if TYPE_CHECKING:
    from core.rewind.amend import Amendment

Seed = int | str | None


class Session:
    """Each way to get one may raise BadFile. A seed that is given for a save is set as part of its next step."""

    editing = False  # whether it is a scenario being written, with no rule in the way

    def __init__(self, store: Store, seed: Seed = None) -> None:
        self._store = store
        self._referee = Referee(store, seed)
        self._subscribers: list[Callable[[Entry], object]] = []
        self._outlooks: Outlooks | None = None
        self._past: Past | None = None
        self._log: tuple[Line, Iterator[Entry]] | None = None

    @classmethod
    def open(cls, path: Path, seed: Seed = None) -> Self:
        return cls(Store.in_place(find(path, writing=True)), seed)

    @classmethod
    def start(cls, scenario: Path, save_path: Path | None, seed: Seed = None) -> Self:
        """With no path for the save, the game stays in memory."""
        store = Store.afresh(find(scenario, writing=False).game, seed)
        if save_path:
            store.save_as(save_path)
        return cls(store)

    @classmethod
    def play(cls, game_arg: str, seed: Seed = None) -> Self:
        """Carry on a save, or start a scenario as a new save on the shelf."""
        found = find(shelf.locate(game_arg), writing=True)
        if found.game.save:
            return cls(Store.in_place(found), seed)
        store = Store.in_memory(found, seed)
        store.save_as(shelf.new_save_path(found.path.stem))
        return cls(store)

    @classmethod
    def against_the_board(cls, scenario: Path, side: str, seed: Seed = None) -> Self:
        """A new save on the shelf, in which the autopilot has every other side."""
        game = find(scenario, writing=False).game
        game.table.solo = side
        store = Store.afresh(game, seed)
        store.save_as(shelf.new_save_path(scenario.stem))
        return cls(store)

    @property
    def game(self) -> Game:
        return self._store.game

    @property
    def outlooks(self) -> Outlooks:
        if not self._outlooks or self._outlooks.saved is not self.game:
            self._outlooks = Outlooks(self.game)
        return self._outlooks

    @property
    def travelled(self) -> list[Entry]:
        """What the latest line took out of the log or brought back."""
        return self._referee.travelled

    @property
    def path(self) -> Path | None:
        return self._store.file.path if self._store.file else None

    @property
    def trouble(self) -> Phrase | None:
        """Why saving fails, for as long as it does."""
        return self._store.trouble

    @property
    def notices(self) -> list[Phrase]:
        """Repairs and edits to tell the GM of. Whoever tells him clears the list."""
        return self._store.notices

    @property
    def can_undo(self) -> bool:
        return self._store.history.can_undo or self._store.progress.pending is not None

    @property
    def can_redo(self) -> bool:
        return self._store.history.can_redo

    def do(self, seat: str, line: str, *, asking: bool = False) -> Entry:
        """Play a line, save it, and then tell the subscribers. A Refusal leaves the game as it was.

        Any seat but the GM is held to its rights, and gets the entry or the refusal only as it may know it.
        """
        self._referee.travelled, self._referee.retold = [], []
        self._take_edit()
        before, side, line = self.game, self._seated(seat).side, self.meant(seat, line)
        if side:
            entry = self._serve(seat, side, line, asking)
        else:
            with refusing_on_failure():
                entry = self._referee.obey(seat, line, line, asking)
        if self.game is not before:
            self._store.save()
        if not side or command_of(line).name not in LOOKS:
            self._tell(entry)
        if retold := self._referee.retold:  # the log has them in their places, but a script sees only this entry
            return replace(entry, events=[*entry.events, *(event for each in retold for event in each.events)])
        return (seen(entry, side, seat) or entry) if side else entry

    def meant(self, seat: str, line: str) -> str:
        """The clean line for an order in ordinary words, by what the seat knows."""
        sitter = self._seated(seat)
        if not sitter.side:
            with refusing_on_failure():
                return meant(self.game, line, open_question(self.game))
        asked = open_question(self.game) if vetting.may_answer(self.outlooks, sitter) else None
        if len(line) > vetting.LONGEST_LINE:
            return line
        with vetting.discreetly():
            return meant(self.outlooks.fog(sitter.side).game, line, asked)

    def vet(self, seat: str, line: str) -> vetting.Vetted:
        """For any seat but the GM. Raises the Refusal that `do` would."""
        return vetting.vet(self.outlooks, self._store.history, self._seated(seat), self.meant(seat, line))

    def revise(self, label: str, game: Game, says: Phrase) -> Entry:
        """Go on to a game that no line leads to, as an import does. The history keeps it like an edit by hand."""
        number = self._store.progress.step + 1
        entry = Entry(step=number, seat=GM.id, command=label, events=[Event(type="edited", says=says)])
        with refusing_on_failure():
            self._store.record(line_of("edit", entry), replace(game, save=replace(self._store.progress, step=number)))
        self._store.save()
        self._tell(entry)
        return entry

    def subscribe(self, callback: Callable[[Entry], object]) -> Callable[[], None]:
        """Gives the function that ends the subscription."""

        def unsubscribe() -> None:
            self._subscribers = [other for other in self._subscribers if other is not callback]

        self._subscribers = [*self._subscribers, callback]
        return unsubscribe

    def log(self) -> Iterator[Entry]:
        """The entries that stand, newest first, read as they are asked for."""
        last = self._store.history.last
        if not self._log or self._log[0] is not last:
            self._log = last, tee(self._entries(), 1)[0]  # every seat reads it after each step, and one pass serves all
        return copy(self._log[1])

    def _entries(self) -> Iterator[Entry]:
        with suppress(Damaged):
            yield from map(Line.entry, self._store.history.story())

    def steps(self) -> Iterator[Entry]:
        """The first entry of each step that `amend` would take, newest first."""
        with suppress(Damaged):
            firsts = (step[0] for step in in_steps(self._store.history.story()))
            yield from (line.entry() for line in firsts if line.kind not in ("talk", "amend"))

    def as_it_was(self, step: int) -> Outlooks:
        """After that step. Raises the Refusal."""
        past, history, self._past = self._past, self._store.history, None
        past = past if past and past.last is history.last else Past(history)
        with refusing_on_failure():
            then, self._past = past.after(step), past
        return then

    def foresee_amendment(self, line: str) -> "Amendment":
        """What an `amend` would come to, with nothing kept. Raises the Refusal that `do` would."""
        with refusing_on_failure():
            return self._referee.amendment(line)

    def benny_chances(self, seat: Seat = GM) -> list[tuple[str, str]]:
        """Each WHO and KIND that `benny` would take now."""
        with suppress(Damaged):
            return vetting.benny_chances(self.outlooks, self._store.history, seat)
        return []

    def benny_buys(self, who: str, kind: str) -> Phrase | None:
        """The odds of one of the `benny_chances`."""
        with suppress(Damaged, Refusal):
            return benny.buys(self.game, self._store.history, who, kind)
        return None

    def poll(self) -> None:
        """Take in an edit made by hand, and try again if saving has failed."""
        self._referee.travelled, self._referee.retold = [], []
        self._take_edit()
        if self.trouble:
            self._store.save()

    def save_as(self, path: Path) -> None:
        """Move on to a new save, which gets the whole history; the old one stays as it is. Raises BadFile."""
        self._store.save_as(path)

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

    def _serve(self, seat: str, side: str, words: str, asking: bool) -> Entry:
        """What the real game has against a line is for the GM alone, so such an order waits for him."""
        vetted = self.vet(seat, words)
        if vetted.command.name in LOOKS:
            events = play(self.outlooks.fog(side).game, words).events
            return self._referee.entry(seat, words, *(replace(event, told=[seat]) for event in events))
        is_order, hindrance = right_to(vetted.command) is Right.ORDER, None
        if not is_order or self.game.table.orders == "direct":
            try:
                with refusing_on_failure():
                    return self._referee.obey(seat, words, vetted.line, asking)
            except Refusal as refusal:
                hindrance = refusal

        def propose(step: Step) -> None:
            talk.propose(step, vetted.line, words, hindrance)

        if is_order:
            with suppress(Refusal), refusing_on_failure():
                return self._referee.keep("talk", seat, words, chat(self.game, seat, words, propose))
        raise NotUnderstood("seat.not-done")

    def _take_edit(self) -> None:
        if entry := self._store.take_changes():
            self._tell(entry)

    def _tell(self, entry: Entry) -> None:
        for callback in self._subscribers:
            callback(entry)


@contextmanager
def refusing_on_failure() -> Iterator[None]:
    """A fault of ours must not cost the GM his evening."""
    try:
        yield
    except Refusal:
        raise
    except Damaged as error:
        raise Refusal(say("session.damaged")) from error
    except (msgspec.ValidationError, OverflowError) as error:
        raise Refusal(say("session.past-limits", cause=str(error))) from error
    except Exception as error:
        raise Refusal(say("session.failed", cause=f"{type(error).__name__}: {error}")) from error
